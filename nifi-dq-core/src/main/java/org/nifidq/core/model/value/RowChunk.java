package org.nifidq.core.model.value;

import java.util.AbstractList;
import java.util.List;
import java.util.RandomAccess;

/** Some consecutive rows of a load, with the {@link ValueCodes} of their columns, so that a screen can run down a column. */
public final class RowChunk extends AbstractList<Row> implements RandomAccess {
    private final Row[] rows;
    private final List<CodedValues> columns;
    private final int[] uncoded;

    /** Gives the rows the typed values of the texts that have codes. */
    public RowChunk(List<Row> rows, List<CodedValues> columns) {
        this.rows = rows.toArray(new Row[0]);
        this.columns = columns;
        this.uncoded = new int[rows.size()];
        columns.forEach(column -> column.fillTyped(this));
    }

    /** The rows as a chunk, which has no codes unless they are one already. */
    public static RowChunk of(List<Row> rows) {
        return rows instanceof RowChunk chunk ? chunk : new RowChunk(rows, List.of());
    }

    @Override
    public Row get(int index) {
        return rows[index];
    }

    @Override
    public int size() {
        return rows.length;
    }

    /** Each row's code at a position. Do not change them. */
    public int[] codes(int position) {
        for (CodedValues column : columns) {
            if (column.position() == position) {
                return column.codes();
            }
        }
        return uncoded;
    }

    /** Takes the codes from the values that have been replaced. */
    public void uncodeChanges() {
        for (int i = 0; i < rows.length; i++) {
            for (int c = 0; rows[i].isChanged() && c < columns.size(); c++) {
                if (rows[i].isChanged(columns.get(c).position())) {
                    columns.get(c).codes()[i] = ValueCodes.NONE;
                }
            }
        }
    }
}
