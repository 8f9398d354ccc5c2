package org.nifidq.core.reference;

import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.nifidq.core.value.Binder;
import org.nifidq.core.value.BoundColumn;
import org.nifidq.core.value.Column;
import org.nifidq.core.value.Keys;
import org.nifidq.core.value.Row;
import org.nifidq.core.value.UnavailableException;
import org.nifidq.core.value.ValueReader;
import org.nifidq.core.value.ValueType;
import org.nifidq.core.value.Values;

/** Tells whether a row's values in some columns are among those of a list or a reference. Values compare as their column's type. */
public final class Membership {
    private static final int REMEMBERED_LOOKUPS = 100_000;

    /** Everything that decides which keys a table yields. */
    private record Index(
            List<Integer> positions, List<ValueType> types, List<Column> notations, ZoneId zone, boolean ignoreCase) {}

    private final List<BoundColumn> columns;
    private final boolean ignoreCase;
    private final BiPredicate<String, Row> contains;
    private final Supplier<Collection<String>> firstColumn;

    private Membership(
            List<BoundColumn> columns,
            boolean ignoreCase,
            BiPredicate<String, Row> contains,
            Supplier<Collection<String>> firstColumn) {
        this.columns = columns;
        this.ignoreCase = ignoreCase;
        this.contains = contains;
        this.firstColumn = firstColumn;
    }

    /** Membership in a reference's columns; without any named, in its key. */
    public static Membership of(
            Binder binder,
            List<BoundColumn> columns,
            References references,
            String name,
            List<String> referenceColumns,
            boolean ignoreCase) {
        if (!references.isLookup(name)) {
            return of(binder, columns, references.table(name), referenceColumns, ignoreCase);
        }
        Map<String, Boolean> answers = new HashMap<>();
        return new Membership(
                columns,
                false,
                (key, row) -> {
                    if (answers.size() >= REMEMBERED_LOOKUPS) {
                        answers.clear();
                    }
                    return answers.computeIfAbsent(
                            key,
                            unused -> references
                                    .lookup(
                                            name,
                                            columns.stream()
                                                    .map(column -> Objects.toString(Keys.part(column, row), ""))
                                                    .toList())
                                    .isPresent());
                },
                List::of);
    }

    public static Membership of(
            Binder binder,
            List<BoundColumn> columns,
            ReferenceTable table,
            List<String> referenceColumns,
            boolean ignoreCase) {
        List<String> wanted = referenceColumns.isEmpty() ? table.key() : referenceColumns;
        if (wanted.size() != columns.size()) {
            throw new UnavailableException("it compares " + columns.size() + " columns with the " + wanted.size()
                    + " of " + wanted + " in the reference '" + table.name() + "'; set the reference's 'key'");
        }
        Index index = new Index(
                wanted.stream().map(table::position).toList(),
                columns.stream().map(BoundColumn::type).toList(),
                columns.stream()
                        .map(column -> binder.columns().get(column.name()))
                        .toList(),
                binder.zone(),
                ignoreCase);
        Set<String> keys = table.derive(index, () -> keys(table, index));
        int first = index.positions().getFirst();
        return new Membership(
                columns,
                ignoreCase,
                (key, row) -> keys.contains(key),
                () -> table.derive(
                        first,
                        () -> table.rows().stream()
                                .map(cells -> cells[first])
                                .collect(Collectors.toUnmodifiableSet())));
    }

    public boolean contains(Row row) {
        String key = Keys.of(columns, row);
        return contains.test(ignoreCase ? Values.foldCase(key) : key, row);
    }

    /** The values of the first column as they were written; none for a lookup. */
    public Collection<String> values() {
        return firstColumn.get();
    }

    private static Set<String> keys(ReferenceTable table, Index index) {
        List<Function<String, String>> canonical = IntStream.range(
                        0, index.types().size())
                .mapToObj(i -> canonical(index.types().get(i), index.notations().get(i), index.zone()))
                .toList();
        Set<String> keys = HashSet.newHashSet(table.rows().size());
        for (String[] cells : table.rows()) {
            List<@Nullable String> parts = new ArrayList<>();
            for (int i = 0; i < canonical.size(); i++) {
                String cell = cells[index.positions().get(i)];
                parts.add(cell.isEmpty() ? null : canonical.get(i).apply(cell));
            }
            keys.add(index.ignoreCase() ? Values.foldCase(Keys.join(parts)) : Keys.join(parts));
        }
        return keys;
    }

    /** A reference is read in plain notation, or else in the notation of the column that it is compared with. */
    private static Function<String, String> canonical(ValueType type, Column notation, ZoneId zone) {
        ValueReader plain = ValueReader.plain(type, zone);
        ValueReader own = notation.reader(type, zone);
        return cell -> Optional.ofNullable(plain.read(cell))
                .or(() -> Optional.ofNullable(own.read(cell)))
                .map(Values::canonical)
                .orElse(cell);
    }
}
