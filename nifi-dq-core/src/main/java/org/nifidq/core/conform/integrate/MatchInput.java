package org.nifidq.core.conform.integrate;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.nifidq.core.conform.library.model.MatchProblem;
import org.nifidq.core.conform.library.model.MatchRules;
import org.nifidq.core.conform.match.MatchLimits;
import org.nifidq.core.conform.match.MatchRecord;
import org.nifidq.core.conform.survive.MemberRecord;
import org.nifidq.core.conform.survive.Survivorship;
import org.nifidq.core.model.event.RecordFlags;
import org.nifidq.core.model.event.RecordViolation;
import org.nifidq.core.model.rule.LoadContext;
import org.nifidq.core.model.value.BoundColumn;
import org.nifidq.core.model.value.ColumnBinder;
import org.nifidq.core.model.value.ColumnLookup;
import org.nifidq.core.model.value.Keys;
import org.nifidq.core.model.value.Message;
import org.nifidq.core.model.value.Row;
import org.nifidq.core.model.value.Rows;
import org.nifidq.core.model.value.ValueType;
import org.nifidq.core.model.value.Values;
import org.nifidq.core.support.threads.Workers;

/** A load as matching reads it, with the problems that are found in it. */
final class MatchInput {
    private final LoadContext load;
    private final Survivorship survivorship;
    private final Map<String, BoundColumn> attributes = new LinkedHashMap<>();
    private final @Nullable BoundColumn flags;
    private final MatchEvents events;
    private final List<Row> rows = new ArrayList<>();
    private final Map<Long, RecordFlags> marks = new HashMap<>();

    /**
     * @param housekeeping columns, besides the key and the dq_ fields, that describe the record and not the entity
     * @param known columns that the library has, whose spelling is kept
     */
    MatchInput(LoadContext load, MatchRules rules, MatchEvents events, List<String> housekeeping, List<String> known) {
        this.load = load;
        this.events = events;
        ColumnBinder binder = load.binder();
        Set<Integer> skipped = Stream.concat(load.key().stream(), binder.bindAll(housekeeping).stream())
                .map(BoundColumn::position)
                .collect(Collectors.toSet());
        for (int position = 0; position < binder.header().names().size(); position++) {
            String name = binder.conformedName(position);
            if (!skipped.contains(position) && !ColumnLookup.isOurs(name) && !name.isBlank()) {
                // A date that the reader has typed must stay a date, whatever its text would look like.
                ValueType type = binder.columns()
                        .get(name)
                        .typeOr(binder.header().types().get(position));
                attributes.put(ColumnLookup.spelling(name, known), binder.bind(name, type));
            }
        }
        for (String name : rules.columnsNamed()) {
            if (!ColumnLookup.isAmong(name, columns())
                    && (!ColumnLookup.isAmong(name, known) || binder.find(name).isPresent())) {
                attributes.put(ColumnLookup.spelling(name, known), binder.bind(name));
            }
        }
        this.flags = binder.find(MatchFields.FLAGS).isPresent() ? binder.bind(MatchFields.FLAGS, ValueType.TEXT) : null;
        this.survivorship = rules.survive().bind(columns());
    }

    void read(Rows source, Workers workers) {
        AtomicLong characters = new AtomicLong();
        source.forEach(row -> {
            workers.checkCancelled();
            rows.add(row.copy());
            for (BoundColumn column : attributes.values()) {
                characters.addAndGet(column.raw(row) instanceof String text ? text.length() : Long.BYTES);
            }
            MatchLimits.check(rows.size(), characters.get());
            inspect(row);
        });
    }

    /** Flags the values that survivorship cannot read. A caller that does not {@link #read} the load calls this for each record. */
    void inspect(Row row) {
        for (String column : survivorship.unreadable(name -> value(name, row))) {
            BoundColumn bound = requireNonNull(attributes.get(column));
            flag(
                    MatchProblem.UNREADABLE_VALUE,
                    row,
                    RecordViolation.of(
                            bound,
                            row,
                            Message.of("a number or a date to survive by. Declare the column's type and formats")));
        }
    }

    /** Gives the flags that matching has added to the record, and forgets them. */
    RecordFlags takeMarks(Row row) {
        return Objects.requireNonNullElseGet(marks.remove(row.number()), RecordFlags::new);
    }

    List<Row> rows() {
        return rows;
    }

    List<String> columns() {
        return List.copyOf(attributes.keySet());
    }

    Map<String, BoundColumn> attributes() {
        return attributes;
    }

    Survivorship survivorship() {
        return survivorship;
    }

    /** An attribute as the engine takes it: dates in ISO 8601, numbers plain, and null when it is missing. */
    @Nullable
    String value(String column, Row row) {
        BoundColumn bound = attributes.get(column);
        if (bound == null) {
            return null;
        }
        Object typed = bound.type() == ValueType.TEXT ? null : bound.value(row);
        return typed == null ? bound.text(row) : Values.text(typed);
    }

    Map<String, String> values(Row row) {
        Map<String, String> values = HashMap.newHashMap(attributes.size());
        attributes.keySet().forEach(column -> values.compute(column, (name, none) -> value(name, row)));
        return values;
    }

    Optional<String> key(Row row) {
        return Keys.allMissing(load.key(), row) ? Optional.empty() : Optional.of(Keys.of(load.key(), row));
    }

    MatchRecord comparable(Row row, List<String> columns) {
        List<@Nullable String> values = new ArrayList<>(columns.size());
        columns.forEach(column -> values.add(value(column, row)));
        return new MatchRecord(load.sourceOf(row), key(row).orElse(""), values);
    }

    /** The key with its sensitive parts hashed, or else the record's place. */
    String shownKey(Row row) {
        return key(row).isPresent() ? load.recordId(row) : "#" + row.number();
    }

    MemberRecord member(Row row) {
        return new MemberRecord(load.sourceOf(row), shownKey(row), values(row), flagList(row));
    }

    /** The record's {@code dq_flags}, with those that matching has added so far. */
    String flags(Row row) {
        String earlier = flags == null ? "" : Objects.toString(flags.text(row), "");
        return marks.getOrDefault(row.number(), new RecordFlags()).flagsAfter(earlier, events.ruleIds());
    }

    List<String> flagList(Row row) {
        String all = flags(row);
        return all.isEmpty() ? List.of() : List.of(all.split(","));
    }

    void flag(MatchProblem problem, Row row, RecordViolation violation) {
        events.flag(problem, row, violation, marks.computeIfAbsent(row.number(), unused -> new RecordFlags()));
    }

    void flag(MatchProblem problem, Row row, List<String> columns, Message message) {
        List<BoundColumn> bound = columns.isEmpty()
                ? load.key()
                : columns.stream()
                        .flatMap(column -> Stream.ofNullable(attributes.get(column)))
                        .toList();
        flag(problem, row, RecordViolation.of(bound, () -> message));
    }
}
