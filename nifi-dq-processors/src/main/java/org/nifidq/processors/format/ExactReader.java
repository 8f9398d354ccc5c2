package org.nifidq.processors.format;

import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.sql.Timestamp;
import java.time.LocalTime;
import java.time.temporal.ChronoField;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.nifi.schema.access.SchemaNotFoundException;
import org.apache.nifi.serialization.MalformedRecordException;
import org.apache.nifi.serialization.RecordReader;
import org.apache.nifi.serialization.record.DataType;
import org.apache.nifi.serialization.record.MapRecord;
import org.apache.nifi.serialization.record.Record;
import org.apache.nifi.serialization.record.RecordField;
import org.apache.nifi.serialization.record.RecordFieldType;
import org.apache.nifi.serialization.record.RecordSchema;
import org.apache.nifi.serialization.record.type.ChoiceDataType;
import org.jspecify.annotations.Nullable;
import org.nifidq.api.table.TableRecordReader;
import org.nifidq.api.table.Times;

/** A Record Reader's records, with their values as the source wrote them. */
public final class ExactReader implements AutoCloseable {
    /** Opens the Record Reader on some content. */
    @FunctionalInterface
    public interface Opener {
        RecordReader open(InputStream content) throws IOException, MalformedRecordException, SchemaNotFoundException;
    }

    private final RecordReader reader;
    private final RecordSchema schema;
    private final ContentHead head;
    private final Optional<AvroStandIn> standIn;
    private final Optional<InferredColumns> inferred;
    private final Map<String, String> byAlias = new HashMap<>();
    private final List<String> timestamps;
    private final Map<String, Boolean> isWallClock = new HashMap<>();

    public ExactReader(ContentHead head, InputStream content, Opener opener)
            throws IOException, MalformedRecordException, SchemaNotFoundException {
        this.head = head;
        if (head.isAvro()) {
            AvroHeader header = new AvroHeader(content);
            standIn = AvroStandIn.forReading(header.schema());
            try (RecordReader ofHeader = opener.open(new ByteArrayInputStream(header.withSchema(header.schema())))) {
                schema = ofHeader.getSchema();
            }
            byte[] start = header.withSchema(standIn.map(AvroStandIn::text).orElse(header.schema()));
            reader = opener.open(
                    new BufferedInputStream(new SequenceInputStream(new ByteArrayInputStream(start), content)));
            inferred = Optional.empty();
        } else {
            standIn = Optional.empty();
            reader = opener.open(content);
            RecordSchema readers = reader.getSchema();
            List<RecordField> fields = List.copyOf(readers.getFields());
            boolean guessed = isInferred(readers)
                    && fields.stream().anyMatch(field -> field.getDataType().getFieldType() != RecordFieldType.STRING);
            inferred = guessed && head.startsWithHeader(readers.getFieldNames())
                    ? Optional.of(new InferredColumns(readers))
                    : Optional.empty();
            // The values of XML, as of delimited text, are only text. JSON's have types of their own.
            schema = inferred.isPresent() || (guessed && head.isXml()) ? InferredType.mark(fields) : readers;
        }
        schema.getFields()
                .forEach(field -> field.getAliases().stream()
                        .filter(alias -> !schema.getFieldNames().contains(alias))
                        .forEach(alias -> byAlias.put(alias, field.getFieldName())));
        timestamps = schema.getFields().stream()
                .filter(field -> head.isText() && mayBeTimestamp(field.getDataType()))
                .map(RecordField::getFieldName)
                .toList();
    }

    /** Whether a reader has guessed the schema from the content. A user's schema has a text or a name. */
    public static boolean isInferred(RecordSchema schema) {
        return schema.getSchemaText().isEmpty()
                && schema.getIdentifier().getName().isEmpty();
    }

    public RecordSchema schema() {
        return schema;
    }

    /** The reader itself, if it is one of tables. Its values need none of this class's care. */
    public Optional<TableRecordReader> table() {
        return reader instanceof TableRecordReader table ? Optional.of(table) : Optional.empty();
    }

    /** The next record, or null at the end. It is not coerced, since the screens must see what the source sent. */
    public @Nullable Record next() throws IOException, MalformedRecordException {
        Record record = reader.nextRecord(false, false);
        if (record == null || (standIn.isEmpty() && inferred.isEmpty() && byAlias.isEmpty() && timestamps.isEmpty())) {
            return record;
        }
        Map<String, @Nullable Object> values =
                standIn.map(avro -> avro.toTimes(record)).orElseGet(() -> new LinkedHashMap<>(record.toMap()));
        inferred.ifPresent(columns -> columns.type(values));
        byAlias.forEach((alias, name) -> {
            if (values.containsKey(alias) && values.get(name) == null) {
                values.put(name, values.remove(alias));
            }
        });
        for (String name : timestamps) {
            if (values.get(name) instanceof Timestamp parsed
                    && isWallClock.computeIfAbsent(name, unused -> isWrittenWithoutOffset(parsed))) {
                values.put(name, Times.wallClock(parsed));
            }
        }
        return new MapRecord(schema, values);
    }

    @Override
    public void close() throws IOException {
        reader.close();
    }

    /**
     * A reader parses a timestamp that has no offset in the JVM's zone, and does not say that it did. So a field's first one is looked
     * for in the text: if that zone's time of day stands there with no offset after it, that is what the source wrote.
     */
    private boolean isWrittenWithoutOffset(Timestamp parsed) {
        LocalTime time = parsed.toLocalDateTime().toLocalTime();
        String pattern = String.format(
                Locale.ROOT,
                "((?<![\\d:+-])0?(%d|%d)[:.]%02d([:.]%02d)?+|\\d{8}\\D?%02d%02d%02d)([.,]\\d+)?+(?! ?(Z|UTC|GMT|[+-]\\d))(?![\\d:])",
                time.getHour(),
                time.get(ChronoField.CLOCK_HOUR_OF_AMPM),
                time.getMinute(),
                time.getSecond(),
                time.getHour(),
                time.getMinute(),
                time.getSecond());
        return Pattern.compile(pattern).matcher(head.ascii()).find();
    }

    private static boolean mayBeTimestamp(DataType type) {
        return type instanceof ChoiceDataType choice
                ? choice.getPossibleSubTypes().stream().anyMatch(ExactReader::mayBeTimestamp)
                : type.getFieldType() == RecordFieldType.TIMESTAMP;
    }
}
