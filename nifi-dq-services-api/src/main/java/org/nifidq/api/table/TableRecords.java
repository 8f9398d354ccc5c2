package org.nifidq.api.table;

import java.util.AbstractList;
import java.util.Map;
import java.util.Objects;
import java.util.RandomAccess;
import java.util.function.IntFunction;
import org.apache.nifi.serialization.record.MapRecord;
import org.apache.nifi.serialization.record.Record;
import org.apache.nifi.serialization.record.RecordSchema;
import org.jspecify.annotations.Nullable;
import org.nifidq.core.table.TableChunk;

/** A chunk of a table as NiFi's records, which cannot be changed. Each is made when it is asked for. */
public final class TableRecords extends AbstractList<Record> implements RandomAccess {
    private final RecordSchema schema;
    private final TableCells.CellNames names;
    private final TableChunk chunk;

    TableRecords(RecordSchema schema, TableCells.CellNames names, TableChunk chunk) {
        this.schema = schema;
        this.names = names;
        this.chunk = chunk;
    }

    public TableChunk chunk() {
        return chunk;
    }

    /** Each record's value of a field. */
    public IntFunction<@Nullable Object> column(String name) {
        int position = names.positionOf(name);
        return row -> position < 0 ? null : chunk.cell(row, position);
    }

    @Override
    public Record get(int index) {
        TableCells cells = new TableCells(names, chunk, Objects.checkIndex(index, size()));
        return new MapRecord(schema, cells) {
            @Override
            public Map<String, Object> toMap() {
                return cells;
            }
        };
    }

    @Override
    public int size() {
        return chunk.size();
    }
}
