package org.nifidq.core.table;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.nifidq.core.model.value.CodedValues;
import org.nifidq.core.model.value.Columns;
import org.nifidq.core.model.value.ValueCodes;
import org.nifidq.core.model.value.Values;

/** Some consecutive records of a table, as one text and the places of their values in it. It cannot be changed. */
public final class TableChunk {
    /** A chunk ends at so many rows or characters, which keeps its rows in the processor's cache. */
    public static final int MAX_ROWS = 512;

    public static final int MAX_CHARS = 1 << 18;

    /** Collects one chunk after another in the same buffers. */
    static final class Builder {
        private final int width;
        private final char separator;
        private final BitSet special = new BitSet();
        private char[] text = new char[256];
        private int[] starts = new int[16];
        private int rows;

        Builder(int width, char separator) {
            this.width = width;
            this.separator = separator;
        }

        boolean isFull() {
            return rows == MAX_ROWS || starts[rows * width] >= MAX_CHARS;
        }

        /**
         * Adds a row whose values each have the separator after them.
         *
         * @param ends where each value's separator ends
         * @param needsQuotes whether a value holds a separator or a line break
         */
        void add(char[] row, int[] ends, boolean needsQuotes) {
            int first = rows * width;
            int offset = makeRoom(ends[width - 1]);
            System.arraycopy(row, 0, text, offset, ends[width - 1]);
            for (int column = 0; column < width; column++) {
                starts[first + column + 1] = offset + ends[column];
            }
            special.set(rows++, needsQuotes);
        }

        void add(String[] values) {
            int first = rows * width;
            int end = makeRoom(
                    Stream.of(values).mapToInt(value -> value.length() + 1).sum());
            for (int column = 0; column < width; column++) {
                values[column].getChars(0, values[column].length(), text, end);
                end += values[column].length();
                text[end++] = separator;
                starts[first + column + 1] = end;
            }
            special.set(
                    rows++,
                    StringUtils.isAllBlank(values)
                            || Stream.of(values).anyMatch(value -> Separators.needsQuotes(value, separator)));
        }

        TableChunk build() {
            TableChunk chunk = new TableChunk(this);
            rows = 0;
            return chunk;
        }

        /** Returns where the next row starts. */
        private int makeRoom(int chars) {
            int offset = starts[rows * width];
            if (offset + chars > text.length) {
                text = Arrays.copyOf(text, Math.max(2 * text.length, offset + chars));
            }
            if ((rows + 1) * width >= starts.length) {
                starts = Arrays.copyOf(starts, 2 * (rows + 1) * width);
            }
            return offset;
        }
    }

    /** All the values, without quotes and each with the separator after it. */
    private final String text;

    private final int[] starts;
    /** The rows that cannot be copied as they stand: a value holds a separator or a line break, or all are blank. */
    private final BitSet special;

    private final int width;
    private final int size;
    private final char separator;
    private final boolean anyQuoteOrNul;

    private TableChunk(Builder built) {
        this.width = built.width;
        this.size = built.rows;
        this.separator = built.separator;
        this.starts = Arrays.copyOf(built.starts, size * width + 1);
        this.text = new String(built.text, 0, starts[size * width]);
        this.special = built.special.get(0, size);
        this.anyQuoteOrNul = text.indexOf('"') >= 0 || text.indexOf('\0') >= 0;
    }

    public int size() {
        return size;
    }

    public char separator() {
        return separator;
    }

    /** Null for an empty cell. */
    public @Nullable String cell(int row, int column) {
        int from = start(row, column);
        int to = start(row, column + 1) - 1;
        return from == to ? null : text.substring(from, to);
    }

    /** The codes of its columns. An empty cell has none, nor has a column that the table lacks. */
    public List<CodedValues> number(ValueCodes codes) {
        if (codes.isEmpty()) {
            return List.of();
        }
        char[] chars = text.toCharArray();
        return codes.number(size, (row, column) -> {
            if (column.position() >= width) {
                return ValueCodes.NONE;
            }
            int from = start(row, column.position());
            int to = start(row, column.position() + 1) - 1;
            return from == to ? ValueCodes.NONE : column.codeOf(chars, from, to);
        });
    }

    /** Whether all the row's cells are empty or blank. */
    public boolean isBlank(int row) {
        for (int i = start(row, 0); i < start(row, width); i++) {
            if (text.charAt(i) != separator && !Values.isBlank(text.charAt(i))) {
                return false;
            }
        }
        return !special.get(row)
                || IntStream.range(0, width).allMatch(column -> Columns.NONE.isMissing(cell(row, column)));
    }

    String text() {
        return text;
    }

    int start(int row, int column) {
        return starts[row * width + column];
    }

    /** The length of a row's values with the separators between them. */
    int length(int row) {
        return start(row, width) - start(row, 0) - 1;
    }

    /** Whether a row can be written as it stands in {@link #text}, since nothing in it needs quotes. */
    boolean isPlain(int row) {
        int from = start(row, 0);
        return !special.get(row)
                && (!anyQuoteOrNul || (text.indexOf('"', from, start(row, width)) < 0 && text.charAt(from) != '\0'));
    }
}
