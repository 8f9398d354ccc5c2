package org.nifidq.processors.record;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.nifi.serialization.record.Record;
import org.apache.nifi.serialization.record.RecordSchema;
import org.jspecify.annotations.Nullable;
import org.nifidq.api.table.TableRecords;
import org.nifidq.core.model.value.CodedValues;
import org.nifidq.core.model.value.ColumnBinder;
import org.nifidq.core.model.value.Columns;
import org.nifidq.core.model.value.Row;
import org.nifidq.core.model.value.RowChunk;
import org.nifidq.core.model.value.ValueCodes;
import org.nifidq.core.table.TableChunk;
import org.nifidq.processors.format.InferredType;

/** Takes from each record the values that rules read. */
final class RowMaker {
    private final ColumnBinder binder;
    private final ReaderDiagnostics diagnostics;
    private final int width;
    private final int[] positions;
    private final String[] names;
    private final @Nullable NestedField[] nested;
    private final @Nullable Object[] cells;
    private final boolean[] inferred;

    /** By position, whether a column is one of the input's own that rules read. */
    private final boolean[] inTable;

    private final ValueCodes codes;
    private int inOrder;
    private long number;

    RowMaker(ColumnBinder binder, RecordSchema schema, ReaderDiagnostics diagnostics, ValueCodes codes) {
        this.binder = binder;
        this.codes = codes;
        this.diagnostics = diagnostics;
        this.names = binder.fields().toArray(String[]::new);
        this.width = names.length;
        this.positions = binder.usedPositions();
        this.cells = new Object[schema.getFieldCount()];
        this.inTable = new boolean[width];
        Arrays.stream(positions).forEach(position -> inTable[position] = position < cells.length);
        this.inferred = new boolean[width];
        for (int position = 0; position < schema.getFieldCount(); position++) {
            inferred[position] = InferredType.isWithin(schema.getField(position).getDataType());
        }
        this.nested = new NestedField[width];
        for (int position = schema.getFieldCount(); position < width; position++) {
            nested[position] = NestedField.find(names[position], schema)
                    .map(NestedField::checked)
                    .orElse(null);
        }
    }

    /**
     * Does the part of the work that belongs on the thread that parsed the records, which still has them in its cache. A table's
     * chunk is far smaller than its rows, so those are made by the thread that asks for them.
     */
    Supplier<RowChunk> prepare(List<Record> records) {
        long before = number;
        if (records instanceof TableRecords table && Stream.of(nested).allMatch(Objects::isNull)) {
            TableChunk chunk = table.chunk();
            number += chunk.size();
            List<CodedValues> coded = chunk.number(codes);
            return () -> RowChunk.joining(rows(chunk, before), coded, cellsOf(chunk));
        }
        List<Row> rows = new ArrayList<>(records.size());
        for (Record record : records) {
            rows.add(row(record));
        }
        RowChunk made = RowChunk.joining(rows, codes.number(rows), RowChunk.NO_CELLS);
        return () -> made;
    }

    /** The rows start without values, and take each from the chunk when a rule reads it. */
    private List<Row> rows(TableChunk chunk, long before) {
        List<Row> rows = new ArrayList<>(chunk.size());
        for (int i = 0; i < chunk.size(); i++) {
            Row row = binder.row(before + i + 1, new Object[width]);
            if (cells.length > 1 && chunk.isBlank(i)) {
                row.markEmpty();
            }
            rows.add(row);
        }
        return rows;
    }

    private RowChunk.Cells cellsOf(TableChunk chunk) {
        return (row, position) -> inTable[position] ? chunk.cell(row, position) : null;
    }

    private Row row(Record record) {
        // The map shows what arrived; getValue would put a schema's default in place of a missing value.
        Map<String, Object> fields = record.toMap();
        diagnostics.check(fields, ++number);
        inOrder = 0;
        fields.forEach(this::take);
        @Nullable Object[] values = new Object[width];
        boolean anyValue = false;
        for (int position : positions) {
            NestedField path = nested[position];
            values[position] = path != null
                    ? path.get(record, binder.columns())
                    : RecordValues.toEngine(position < inOrder ? cells[position] : fields.get(names[position]));
            // Rules get the text that the source wrote, since in a German column 1.234 is no fraction.
            if (inferred[position] && values[position] instanceof Number guessed) {
                values[position] = guessed.toString();
            }
            anyValue |= values[position] != null;
        }
        Row row = binder.row(number, values);
        if (!anyValue && cells.length > 1 && fields.values().stream().allMatch(Columns.NONE::isMissing)) {
            row.markEmpty();
        }
        return row;
    }

    /** Most readers give the fields in the schema's order, and taking them as they come spares a look-up for each. */
    private void take(String name, @Nullable Object value) {
        diagnostics.note(value, number);
        if (inOrder < cells.length && name.equals(names[inOrder])) {
            cells[inOrder++] = value;
        }
    }
}
