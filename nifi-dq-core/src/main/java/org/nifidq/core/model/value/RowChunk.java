package org.nifidq.core.model.value;

import java.util.AbstractList;
import java.util.List;
import java.util.RandomAccess;
import org.jspecify.annotations.Nullable;

/** Some consecutive rows of a load, with the {@link ValueCodes} of their columns, so that a screen can run down a column. */
public final class RowChunk extends AbstractList<Row> implements RandomAccess {
    /** For rows that have all their values already. */
    public static final Cells NO_CELLS = (row, position) -> null;

    /** The texts that rows take when a rule first reads them. */
    @FunctionalInterface
    public interface Cells {
        @Nullable
        String text(int row, int position);
    }

    private final Row[] rows;
    private final @Nullable CodedValues[] columns;
    private final Cells cells;
    private final int[] uncoded;

    private RowChunk(List<Row> rows, List<CodedValues> coded, Cells cells) {
        this.rows = rows.toArray(new Row[0]);
        this.columns = new CodedValues
                [coded.stream().mapToInt(CodedValues::position).max().orElse(-1) + 1];
        this.cells = cells;
        this.uncoded = new int[rows.size()];
        coded.forEach(column -> columns[column.position()] = column);
    }

    /** Makes a chunk of new rows, which then take their values and codes from it. */
    public static RowChunk joining(List<Row> rows, List<CodedValues> coded, Cells cells) {
        RowChunk chunk = new RowChunk(rows, coded, cells);
        for (int i = 0; i < chunk.rows.length; i++) {
            chunk.rows[i].join(chunk, i);
        }
        return chunk;
    }

    /** The rows as a chunk, which has no codes unless they are one already. */
    public static RowChunk of(List<Row> rows) {
        return rows instanceof RowChunk chunk ? chunk : new RowChunk(rows, List.of(), NO_CELLS);
    }

    @Override
    public Row get(int index) {
        return rows[index];
    }

    @Override
    public int size() {
        return rows.length;
    }

    /** Each row's code at a position. */
    public int[] codes(int position) {
        CodedValues column = column(position);
        return column == null ? uncoded : column.codes();
    }

    /** For a value that has been replaced. */
    void dropCode(int index, int position) {
        codes(position)[index] = ValueCodes.NONE;
    }

    @Nullable
    CodedValues column(int position) {
        return position >= 0 && position < columns.length ? columns[position] : null;
    }

    @Nullable
    String text(int index, int position) {
        CodedValues column = column(position);
        String shared = column == null ? null : column.text(index);
        return shared == null ? cells.text(index, position) : shared;
    }
}
