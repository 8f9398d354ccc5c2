package org.nifidq.core.model.value;

import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Resolves the column names of rules to positions in a load, once. Positions follow the header; nested paths, absent optional
 * columns and added columns come after it. All binding precedes the first row.
 */
public final class ColumnBinder {
    private record Use(int position, ValueType type) {}

    private final Columns columns;
    private final Header header;
    private final Map<String, String> rename;
    private final ZoneId zone;
    private final List<String> fields;
    private final BitSet used = new BitSet();
    private final Map<Integer, Integer> codeReaders = new HashMap<>();
    private final List<String> added = new ArrayList<>();
    private final Map<Use, BoundColumn> bound = new HashMap<>();

    /** {@code rename} maps a source's field names to the rulebook's. */
    public ColumnBinder(Columns columns, Header header, Map<String, String> rename, ZoneId zone) {
        this.columns = columns;
        this.header = header;
        this.rename = rename;
        this.zone = zone;
        this.fields = new ArrayList<>(header.names());
    }

    public Columns columns() {
        return columns;
    }

    public Header header() {
        return header;
    }

    public ZoneId zone() {
        return zone;
    }

    /** Binds a column as its declared type, or as text. */
    public BoundColumn bind(String name) {
        return bind(name, columns.get(name).typeOr(ValueType.TEXT));
    }

    public List<BoundColumn> bindAll(List<String> names) {
        return names.stream().map(this::bind).toList();
    }

    /** Binds a column as the given type, whatever its declared one. */
    public BoundColumn bind(String name, ValueType type) {
        Column column = columns.get(name);
        int position = find(name).orElseGet(() -> {
            if (!column.optional() && !header.nested().test(name)) {
                throw new MissingColumnException(name);
            }
            return append(name);
        });
        used.set(position);
        // A rule may call a sensitive field by its name in the source.
        Column declared = column.equals(Column.undeclared(name))
                        && position < header.names().size()
                ? declarationOf(position, column)
                : column;
        return bound.computeIfAbsent(
                new Use(position, type),
                use -> new BoundColumn(declared, columns, type, declared.reader(type, zone), position, bound.size()));
    }

    /** Binds a column that a rule creates, unless the load already has it. */
    public BoundColumn add(String name, ValueType type) {
        if (find(name).isEmpty()) {
            append(name);
            added.add(name);
        }
        return bind(name, type);
    }

    /** Whether the records arrived with the column. */
    public boolean isInInput(String name) {
        return find(name).orElse(Integer.MAX_VALUE) < header.names().size()
                || header.nested().test(name);
    }

    /** Whether {@link #add} has created the column. */
    public boolean isAdded(String name) {
        return ColumnLookup.isAmong(name, added);
    }

    /** The position of the field with this name, after renaming. */
    public OptionalInt find(String name) {
        for (Map.Entry<String, String> renamed : rename.entrySet()) {
            if (ColumnLookup.same(renamed.getValue(), name)) {
                OptionalInt position = findField(renamed.getKey());
                if (position.isPresent()) {
                    return position;
                }
            }
        }
        return findField(name);
    }

    /** The rulebook's name for the field at a position. */
    public String conformedName(int position) {
        String field = fields.get(position);
        return rename.entrySet().stream()
                .filter(renamed -> ColumnLookup.same(renamed.getKey(), field))
                .map(Map.Entry::getValue)
                .findFirst()
                .orElse(field);
    }

    /** The field or path at each position. */
    public List<String> fields() {
        return Collections.unmodifiableList(fields);
    }

    /** The positions that rules read. A row needs no others. */
    public int[] usedPositions() {
        return used.stream().toArray();
    }

    /** Asks the reader for a column's {@link ValueCodes}, and returns the column's position. A reader need not give any. */
    public int askForCodes(String name) {
        int position = find(name).orElseThrow();
        codeReaders.merge(position, 1, Integer::sum);
        return position;
    }

    /** New codes for the columns that were asked for, and for those that are parsed. */
    public ValueCodes valueCodes() {
        List<ValueDictionary> dictionaries = new ArrayList<>();
        bound.values().stream()
                .collect(Collectors.groupingBy(BoundColumn::position, TreeMap::new, Collectors.toList()))
                .forEach((position, readers) -> {
                    long parsers = readers.stream()
                            .filter(reader -> reader.type() != ValueType.TEXT)
                            .count();
                    int uses = codeReaders.getOrDefault(position, 0) + (int) parsers;
                    if (uses > 0) {
                        dictionaries.add(new ValueDictionary(position, readers, uses));
                    }
                });
        return new ValueCodes(dictionaries);
    }

    /** A row of values by position. The array is kept, unless it is too short. */
    public Row row(long number, @Nullable Object[] values) {
        return new Row(
                number, values.length < fields.size() ? Arrays.copyOf(values, fields.size()) : values, bound.size());
    }

    private Column declarationOf(int position, Column fallback) {
        String conformed = conformedName(position);
        return ColumnLookup.same(conformed, fallback.name()) ? fallback : columns.get(conformed);
    }

    private OptionalInt findField(String name) {
        List<Integer> found = ColumnLookup.find(name, fields);
        if (found.size() > 1) {
            throw new BadInputException(
                    "The column '{}' could be any of the fields {}. Write it exactly as one of them.",
                    Message.setting(name),
                    Message.setting(found.stream().map(fields::get).toList()));
        }
        return found.isEmpty() ? OptionalInt.empty() : OptionalInt.of(found.getFirst());
    }

    private int append(String name) {
        fields.add(name);
        return fields.size() - 1;
    }
}
