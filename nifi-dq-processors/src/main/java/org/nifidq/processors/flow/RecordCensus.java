package org.nifidq.processors.flow;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.apache.nifi.serialization.record.MapRecord;
import org.apache.nifi.serialization.record.Record;
import org.apache.nifi.serialization.record.RecordSchema;
import org.jspecify.annotations.Nullable;
import org.nifidq.core.model.value.SensitiveHash;
import org.nifidq.core.rulebook.Source;
import org.nifidq.core.run.KeySample;
import org.nifidq.core.run.RecordsRead;
import org.nifidq.core.run.RejectFingerprint;
import org.nifidq.core.run.RejectSpool;
import org.nifidq.processors.record.RecordFingerprints;
import org.nifidq.processors.record.RecordValues;

/** Notes, during the first reading of a FlowFile, what the store needs in order to tell its records from those of other FlowFiles. */
final class RecordCensus implements AutoCloseable {
    private final Function<RecordSchema, RecordFingerprints> fingerprinter;
    private final SensitiveHash hash;
    private final RecordFingerprints input;
    private final boolean fedBack;
    private final KeySample.Builder keys = new KeySample.Builder();
    private final KeySample.Builder rows = new KeySample.Builder();
    private final List<RejectFingerprint> corrections = new ArrayList<>();
    private final RejectSpool rejects = new RejectSpool();
    private @Nullable RecordFingerprints output;
    private @Nullable KeySample sample;
    private long count;
    private long checksum;
    private long flagged;

    RecordCensus(Attempt attempt, RecordSchema schema, boolean fedBack) {
        Source source = attempt.rules().rulebook().source(attempt.batch().source());
        this.hash = attempt.rules().hash();
        this.fingerprinter = shape -> new RecordFingerprints(
                shape, attempt.dataset(), source, attempt.rules().hash());
        this.input = fingerprinter.apply(schema);
        this.fedBack = fedBack;
    }

    /** Takes the next records, as they came. No records mark the end. */
    void read(List<Record> records) {
        if (records.isEmpty()) {
            KeySample ofKeys = keys.build();
            sample = ofKeys.isEmpty() ? rows.build() : ofKeys;
        }
        IntFunction<OptionalLong> ofKeys = input.ofKeys(records);
        IntFunction<@Nullable Object> earlierFlags = RecordValues.column(records, Fields.FLAGS);
        for (int i = 0; i < records.size(); i++) {
            OptionalLong key = ofKeys.apply(i);
            long identity = key.isPresent() ? key.getAsLong() : input.ofRow(records.get(i));
            (key.isPresent() ? keys : rows).add(identity);
            checksum += identity;
            count++;
            String flags = Objects.toString(earlierFlags.apply(i), "");
            flagged += flags.isEmpty() ? 0 : 1;
            if (fedBack) {
                Record record = records.get(i);
                corrections.add(input.ofReject(record, flags, text(record.toMap(), Fields.REASONS)));
            }
        }
    }

    /** Takes a record that the run rejects, as it is written. */
    void reject(long number, RecordSchema schema, Map<String, Object> values) {
        if (output == null) {
            output = fingerprinter.apply(schema);
        }
        rejects.add(
                number,
                output.ofReject(
                        new MapRecord(schema, values), text(values, Fields.FLAGS), text(values, Fields.REASONS)));
    }

    RecordsRead result() {
        return sample == null
                ? RecordsRead.unread(0)
                : new RecordsRead(
                        count, Optional.of(sample), checksum, flagged, corrections, rejects::entries, hash::toLong);
    }

    @Override
    public void close() {
        rejects.close();
    }

    private static String text(Map<String, Object> values, String field) {
        return Objects.toString(values.get(field), "");
    }
}
