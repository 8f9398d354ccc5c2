package org.nifidq.api.table;

import static java.time.format.DateTimeFormatter.ISO_LOCAL_DATE_TIME;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.OutputStream;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.nifi.serialization.AbstractRecordSetWriter;
import org.apache.nifi.serialization.record.Record;
import org.apache.nifi.serialization.record.RecordField;
import org.apache.nifi.serialization.record.RecordSchema;
import org.jspecify.annotations.Nullable;
import org.nifidq.core.model.value.Values;
import org.nifidq.core.table.TableChunk;
import org.nifidq.core.table.TableWriter;

/** Writes records as delimited text. Dates and times are in ISO 8601, and nested values are JSON. */
public final class TableRecordWriter extends AbstractRecordSetWriter {
    private static final ObjectMapper JSON = new ObjectMapper();

    private final TableWriter table;
    private final List<RecordField> fields;
    private final Map<String, String> attributes;
    private final char separator;
    private boolean closed;
    private final TableCells.CellNames own;
    private TableCells.@Nullable CellNames source;

    /** For each field, its position in {@link #source}, or -1. */
    private int[] positions = {};

    /** Whether the fields begin with those of {@link #source}. */
    private boolean copies;

    TableRecordWriter(OutputStream out, RecordSchema schema, TableDialect dialect) throws IOException {
        super(out);
        this.table = new TableWriter(out, dialect.encoding(), dialect.separator(), schema.getFieldNames());
        this.fields = List.copyOf(schema.getFields());
        this.attributes = dialect.attributes();
        this.own = new TableCells.CellNames(schema.getFieldNames());
        this.separator = dialect.separator();
    }

    /** Writes a table's record with some values replaced or added. If it only gains values, its text is copied. */
    public void write(TableCells record, Map<String, ? extends @Nullable Object> changes) throws IOException {
        if (record.names() != source) {
            follow(record.names());
        }
        TableChunk chunk = record.chunk();
        boolean copied = copies
                && chunk != null
                && chunk.separator() == separator
                && keepsItsValues(record, changes)
                && table.copy(chunk, record.row(), addedCells(record, changes));
        if (!copied) {
            table.write(cells(record, changes));
        }
    }

    @Override
    public String getMimeType() {
        return "text/csv";
    }

    @Override
    public void flush() throws IOException {
        table.flush();
    }

    @Override
    public void close() throws IOException {
        // LookupRecord closes its writer twice.
        if (!closed) {
            closed = true;
            table.close();
        }
    }

    @Override
    protected Map<String, String> writeRecord(Record record) throws IOException {
        @Nullable String[] cells = new String[fields.size()];
        for (int i = 0; i < cells.length; i++) {
            cells[i] = cell(record.getValue(fields.get(i)));
        }
        table.write(cells);
        return attributes;
    }

    @Override
    protected Map<String, String> onFinishRecordSet() throws IOException {
        table.flush();
        return attributes;
    }

    private void follow(TableCells.CellNames names) {
        source = names;
        positions = own.names().stream().mapToInt(names::positionOf).toArray();
        copies = own.names().size() >= names.names().size()
                && own.names().subList(0, names.names().size()).equals(names.names());
    }

    private static boolean keepsItsValues(TableCells record, Map<String, ? extends @Nullable Object> changes) {
        for (Map.Entry<String, ? extends @Nullable Object> change : changes.entrySet()) {
            int position = record.names().positionOf(change.getKey());
            if (position >= 0
                    && !Objects.requireNonNullElse(record.at(position), "").equals(change.getValue())) {
                return false;
            }
        }
        return true;
    }

    private @Nullable String[] addedCells(TableCells record, Map<String, ? extends @Nullable Object> changes)
            throws IOException {
        @Nullable String[] cells = new String[positions.length - record.size()];
        for (int i = 0; i < cells.length; i++) {
            cells[i] = cell(changes.get(own.names().get(record.size() + i)));
        }
        return cells;
    }

    private @Nullable String[] cells(TableCells record, Map<String, ? extends @Nullable Object> changes)
            throws IOException {
        @Nullable String[] cells = new String[positions.length];
        for (int field = 0; field < cells.length; field++) {
            cells[field] = positions[field] < 0 ? null : cell(record.at(positions[field]));
        }
        for (Map.Entry<String, ? extends @Nullable Object> change : changes.entrySet()) {
            int field = own.positionOf(change.getKey());
            if (field >= 0) {
                cells[field] = cell(change.getValue());
            }
        }
        return cells;
    }

    private static @Nullable String cell(@Nullable Object value) throws IOException {
        return value instanceof String text ? text : text(plain(value));
    }

    private static @Nullable String text(@Nullable Object plain) throws IOException {
        return plain == null
                ? null
                : plain instanceof Map<?, ?> || plain instanceof List<?>
                        ? JSON.writeValueAsString(plain)
                        : Values.text(plain);
    }

    private static @Nullable Object plain(@Nullable Object value) {
        return NestedValues.plain(value, TableRecordWriter::plainOther);
    }

    private static @Nullable Object plainOther(Object value) {
        return switch (value) {
            case List<?> list -> plain(list.toArray());
            case byte[] bytes -> plain(ArrayUtils.toObject(bytes));
            case Timestamp timestamp ->
                Times.temporal(timestamp) instanceof LocalDateTime local
                        ? ISO_LOCAL_DATE_TIME.format(local)
                        : timestamp.toInstant().toString();
            case Time time -> Values.text(Times.localTime(time));
            default -> Values.text(value);
        };
    }
}
