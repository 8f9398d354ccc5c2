package org.nifidq.api.table;

import java.io.IOException;
import java.io.InputStream;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.nifi.serialization.MalformedRecordException;
import org.apache.nifi.serialization.RecordReader;
import org.apache.nifi.serialization.record.MapRecord;
import org.apache.nifi.serialization.record.Record;
import org.apache.nifi.serialization.record.RecordSchema;
import org.jspecify.annotations.Nullable;
import org.nifidq.core.model.value.BadInputException;
import org.nifidq.core.table.TableOptions;
import org.nifidq.core.table.TableReader;

/** A table's rows as records of text. An empty cell is null, as with NiFi's CSVReader. */
public final class TableRecordReader implements RecordReader {
    private final TableReader table;
    private final RecordSchema schema;
    private final TableCells.CellNames names;

    TableRecordReader(InputStream in, TableOptions options) throws IOException, MalformedRecordException {
        try {
            table = TableReader.open(in, options);
        } catch (BadInputException e) {
            throw malformed(e);
        }
        schema = new TableDialect(table.separator(), options.encoding()).schema(table.header());
        names = new TableCells.CellNames(table.header());
    }

    @Override
    public @Nullable Record nextRecord(boolean coerceTypes, boolean dropUnknownFields)
            throws IOException, MalformedRecordException {
        String[] cells;
        try {
            cells = table.next();
        } catch (BadInputException e) {
            throw malformed(e);
        }
        if (cells == null) {
            return null;
        }
        Map<String, @Nullable Object> values = LinkedHashMap.newLinkedHashMap(cells.length);
        for (int i = 0; i < cells.length; i++) {
            values.put(table.header().get(i), cells[i].isEmpty() ? null : cells[i]);
        }
        return new MapRecord(schema, values);
    }

    /** The next records, for a processor that does not change them. They cost no map, and no string for a value that is not read. */
    public TableRecords nextChunk() throws IOException, MalformedRecordException {
        try {
            return new TableRecords(schema, names, table.nextChunk());
        } catch (BadInputException e) {
            throw malformed(e);
        }
    }

    /** How many records have been read. */
    public long records() {
        return table.records();
    }

    @Override
    public RecordSchema getSchema() {
        return schema;
    }

    @Override
    public void close() throws IOException {
        table.close();
    }

    /** NiFi's own processors route to failure on this exception. */
    private static MalformedRecordException malformed(BadInputException e) {
        return new MalformedRecordException(e.getMessage(), e);
    }
}
