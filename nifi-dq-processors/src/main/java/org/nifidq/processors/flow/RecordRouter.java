package org.nifidq.processors.flow;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.apache.nifi.serialization.record.Record;
import org.apache.nifi.serialization.record.RecordField;
import org.apache.nifi.serialization.record.RecordFieldType;
import org.apache.nifi.serialization.record.RecordSchema;
import org.jspecify.annotations.Nullable;
import org.nifidq.api.RecordCounts;
import org.nifidq.core.model.event.RecordFlags;
import org.nifidq.core.model.value.Row;
import org.nifidq.processors.record.RecordOutput;
import org.nifidq.processors.record.RecordValues;
import org.nifidq.processors.record.Schemas;

/** Sends each record to {@code success} or {@code rejected}, with its changes, flags and reasons. */
public final class RecordRouter {
    private static final RecordField FLAGS = Schemas.field(Fields.FLAGS, RecordFieldType.STRING);
    private static final RecordField REASONS = Schemas.field(Fields.REASONS, RecordFieldType.STRING);
    private static final Map<String, String> NO_FLAGS = Map.of(Fields.FLAGS, "");

    private final Attempt attempt;
    private final RecordSchema schema;
    private final boolean tags;
    private final Set<String> rulesRun;
    private final @Nullable RecordOutput success;
    private @Nullable RecordOutput rejected;
    private long in;
    private long flagged;
    private long flaggedChange;
    private long rejects;

    /** Without {@code tag}, the input passes through unless a record is rejected or changed. */
    public RecordRouter(Attempt attempt, RecordSchema schema, boolean tag) {
        this(attempt, schema, List.of(), tag);
    }

    /** For records with {@code newFields} that the input lacks, and that the writer's schema must have. */
    public RecordRouter(Attempt attempt, RecordSchema schema, List<String> newFields, boolean tag) {
        this.attempt = attempt;
        this.schema = schema;
        this.rulesRun = attempt.runCollector().ruleIds();
        this.tags =
                tag || (attempt.holdsRejects() && schema.getField(Fields.FLAGS).isPresent());
        if (tag || attempt.holdsRejects() || attempt.retryHints().rewrite) {
            List<RecordField> added = tags ? List.of(FLAGS) : List.of();
            success = attempt.outputs()
                    .main(
                            Relationships.SUCCESS,
                            Schemas.extend(schema, added, Set.of(Fields.REASONS)),
                            Stream.concat(newFields.stream(), added.stream().map(RecordField::getFieldName))
                                    .toList());
        } else {
            success = null;
            attempt.outputs().passThrough(Relationships.SUCCESS);
        }
    }

    /** Routes a chunk of the input's records, with the changes that were made to their rows. */
    public void route(List<Record> records, List<Row> rows, List<RecordFlags> marks) {
        IntFunction<@Nullable Object> earlier = RecordValues.column(records, Fields.FLAGS);
        for (int i = 0; i < records.size(); i++) {
            Record record = records.get(i);
            Map<String, @Nullable Object> changes = rows.get(i).isChanged()
                    ? attempt.records().changes(attempt.load().binder(), record, rows.get(i))
                    : null;
            route(record.toMap(), changes, marks.get(i), Objects.toString(earlier.apply(i), ""));
        }
    }

    /** Routes one record. If {@code changes} is given, this method may add entries to it. */
    public void route(
            Map<String, Object> values, @Nullable Map<String, @Nullable Object> changes, RecordFlags recordFlags) {
        route(values, changes, recordFlags, Objects.toString(values.get(Fields.FLAGS), ""));
    }

    private void route(
            Map<String, Object> values,
            @Nullable Map<String, @Nullable Object> changes,
            RecordFlags recordFlags,
            String earlier) {
        in++;
        flagged += recordFlags.isFlagged() && !recordFlags.isRejected() ? 1 : 0;
        String flags = recordFlags.flagsAfter(earlier, rulesRun);
        flaggedChange += (flags.isEmpty() || recordFlags.isRejected() ? 0 : 1) - (earlier.isEmpty() ? 0 : 1);
        if (success == null) {
            if (changes != null || recordFlags.isRejected()) {
                attempt.retryHints().rewrite = true;
                throw new RetryHints.Restart();
            }
            return;
        }
        if (changes == null && flags.isEmpty()) {
            success.write(values, tags ? NO_FLAGS : Map.of());
            return;
        }
        RecordOutput output = recordFlags.isRejected() ? rejected() : success;
        Map<String, @Nullable Object> all = changes == null ? new HashMap<>() : changes;
        all.keySet().stream().filter(name -> schema.getField(name).isEmpty()).forEach(output::require);
        if (tags || recordFlags.isRejected()) {
            all.put(Fields.FLAGS, flags);
        }
        if (recordFlags.isRejected()) {
            rejects++;
            all.put(Fields.REASONS, recordFlags.reasons());
            Map<String, Object> written = new HashMap<>(values);
            written.putAll(all);
            attempt.census().reject(in, schema, written);
        }
        output.write(values, all);
    }

    public RecordCounts counts() {
        return new RecordCounts(in, in - rejects, rejects, flagged, flaggedChange);
    }

    private RecordOutput rejected() {
        if (rejected == null) {
            rejected = attempt.outputs()
                    .secondary(Relationships.REJECTED, Schemas.extend(schema, List.of(FLAGS, REASONS), Set.of()));
        }
        return rejected;
    }
}
