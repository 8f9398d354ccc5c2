package org.nifidq.processors.record;

import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.nifi.serialization.record.Record;
import org.apache.nifi.serialization.record.RecordSchema;
import org.jspecify.annotations.Nullable;
import org.nifidq.core.clean.screen.Screen;
import org.nifidq.core.conform.standardize.StandardizeRule;
import org.nifidq.core.model.event.Flag;
import org.nifidq.core.model.value.ColumnBinder;
import org.nifidq.core.model.value.FieldPath;
import org.nifidq.core.model.value.Header;
import org.nifidq.core.model.value.Keys;
import org.nifidq.core.model.value.SensitiveHash;
import org.nifidq.core.model.value.Values;
import org.nifidq.core.rulebook.Dataset;
import org.nifidq.core.rulebook.Source;
import org.nifidq.core.run.RejectFingerprint;

/** Hashes the records of one schema, so that they can be recognized when they come again. Values count as written, less padding. */
public final class RecordFingerprints {
    private static final String OWN_FIELDS = "dq_";

    @FunctionalInterface
    private interface KeyColumn {
        IntFunction<@Nullable Object> in(List<Record> records);
    }

    private final Dataset dataset;
    private final SensitiveHash hash;
    private final ColumnBinder names;
    private final List<String> fields;
    private final List<KeyColumn> key = new ArrayList<>();
    private final Set<String> keyFields = new HashSet<>();
    private final Map<String, List<String>> othersByFlags = new HashMap<>();

    public RecordFingerprints(RecordSchema schema, Dataset dataset, Source source, SensitiveHash hash) {
        this.dataset = dataset;
        this.hash = hash;
        this.names = new ColumnBinder(
                dataset.columns(),
                Header.of(schema.getFieldNames()),
                source.layout(dataset.name()).rename(),
                ZoneOffset.UTC);
        this.fields = schema.getFieldNames().stream()
                .filter(name -> !name.startsWith(OWN_FIELDS))
                .sorted()
                .toList();
        for (String column : source.key(dataset)) {
            field(column).ifPresent(keyFields::add);
            key.add(field(column)
                    .<KeyColumn>map(name -> records -> RecordValues.column(records, name))
                    .or(() -> NestedField.find(column, schema)
                            .map(path -> records -> index -> path.get(records.get(index), dataset.columns())))
                    .orElse(records -> index -> null));
        }
    }

    /** By index, the hash of each record's key, unless it has none. */
    public IntFunction<OptionalLong> ofKeys(List<Record> records) {
        List<IntFunction<@Nullable Object>> columns =
                key.stream().map(column -> column.in(records)).toList();
        return index -> {
            if (columns.size() == 1) {
                String only = text(columns.getFirst().apply(index));
                return only == null ? OptionalLong.empty() : OptionalLong.of(hash.toLong(Keys.escape(only)));
            }
            List<@Nullable String> parts = new ArrayList<>(columns.size());
            boolean any = false;
            for (IntFunction<@Nullable Object> column : columns) {
                String part = text(column.apply(index));
                any |= part != null;
                parts.add(part);
            }
            return any ? OptionalLong.of(hash.toLong(Keys.join(parts))) : OptionalLong.empty();
        };
    }

    /** The hash of all the record's own values. */
    public long ofRow(Record record) {
        return ofFields(record, fields);
    }

    public RejectFingerprint ofReject(Record record, String flags, String reasons) {
        return new RejectFingerprint(
                ofKeys(List.of(record)).apply(0).orElseGet(() -> ofRow(record)),
                hash.toLong(reasons.strip()),
                ofFields(record, othersByFlags.computeIfAbsent(flags, this::untouchedBy)));
    }

    /** The fields that a steward has no cause to edit. */
    private List<String> untouchedBy(String flags) {
        Set<String> rules = Flag.parseAll(flags).stream().map(Flag::ruleId).collect(Collectors.toSet());
        Set<String> atFault = Stream.concat(
                        dataset.screens().stream().map(Screen::definition),
                        dataset.standardize().stream().map(StandardizeRule::definition))
                .filter(rule -> rules.contains(rule.id()))
                .flatMap(rule -> rule.columns().stream())
                .map(column ->
                        FieldPath.isPerElement(column) ? FieldPath.of(column).root() : column)
                .flatMap(column -> field(column).stream())
                .collect(Collectors.toSet());
        return fields.stream()
                .filter(name -> !keyFields.contains(name) && !atFault.contains(name))
                .toList();
    }

    private long ofFields(Record record, List<String> included) {
        Map<String, Object> values = record.toMap();
        StringBuilder joined = new StringBuilder();
        for (String name : included) {
            joined.append(Objects.toString(text(values.get(name)), "")).append('\0');
        }
        return hash.toLong(joined.toString());
    }

    private Optional<String> field(String column) {
        return names.find(column).stream().mapToObj(names.fields()::get).findFirst();
    }

    private @Nullable String text(@Nullable Object value) {
        Object plain = RecordValues.toEngine(value);
        return plain == null || dataset.columns().isMissing(plain)
                ? null
                : Values.text(plain).strip();
    }
}
