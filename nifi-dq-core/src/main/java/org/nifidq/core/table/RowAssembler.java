package org.nifidq.core.table;

import de.siegmar.fastcsv.reader.AbstractBaseCsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;

/** Holds the row that the CSV parser found last. It makes no string until one is asked for. */
final class RowAssembler extends AbstractBaseCsvCallbackHandler<RowAssembler> {
    static final int MAX_ROW_CHARS = 16 << 20;
    static final int MAX_COLUMNS = 16_384;

    private final char separator;
    private final DelimitedText.Padding padding;

    /** The values, each with the separator after it. */
    private char[] text = new char[256];

    private int[] ends = new int[16];
    private int count;
    private int chars;
    private boolean needsQuotes;
    private boolean onlyFirstQuoted;
    private boolean anyValue;

    RowAssembler(char separator, DelimitedText.Padding padding) {
        this.separator = separator;
        this.padding = padding;
    }

    long line() {
        return getStartingLineNumber();
    }

    /** Whether the row has just so many cells, and one of them starts with a character that is not white space. */
    boolean isFilledRowOf(int cells) {
        for (int column = 0; count == cells && column < count; column++) {
            if (start(column) < ends[column] - 1 && !Character.isWhitespace(text[start(column)])) {
                return true;
            }
        }
        return false;
    }

    void addTo(TableChunk.Builder chunk) {
        chunk.add(text, ends, needsQuotes);
    }

    SourceRow toSourceRow() {
        List<String> cells = new ArrayList<>(count);
        for (int column = 0; column < count; column++) {
            cells.add(new String(text, start(column), ends[column] - 1 - start(column)));
        }
        // A quoted first cell is how TableWriter, like Python's csv module, tells a record without values from an empty
        // row.
        SourceRow row = new SourceRow(line(), cells, anyValue && onlyFirstQuoted, Set.of());
        anyValue = anyValue || !row.isEmpty();
        return row;
    }

    @Override
    protected void handleBegin(long line) {
        count = 0;
        chars = 0;
        needsQuotes = false;
        onlyFirstQuoted = false;
    }

    @Override
    protected void handleField(int column, char[] buffer, int offset, int length, boolean quoted) {
        if (count == MAX_COLUMNS || chars - count + length > MAX_ROW_CHARS) {
            throw new CsvParseException("The row is too large");
        }
        onlyFirstQuoted = column == 0 ? quoted : onlyFirstQuoted && !quoted;
        for (int i = offset; quoted && i < offset + length; i++) {
            needsQuotes |= Separators.needsQuotes(buffer[i], separator);
        }
        if (quoted || padding == DelimitedText.Padding.NONE) {
            add(buffer, offset, length);
        } else {
            int from = padding.start(column, buffer, offset, offset + length);
            add(buffer, from, padding.end(buffer, from, offset + length) - from);
        }
    }

    @Override
    protected void handleEmpty() {
        add(text, 0, 0);
    }

    @Override
    protected RowAssembler buildRecord() {
        return this;
    }

    private int start(int column) {
        return column == 0 ? 0 : ends[column - 1];
    }

    private void add(char[] buffer, int offset, int length) {
        if (chars + length >= text.length) {
            text = Arrays.copyOf(text, Math.max(2 * text.length, chars + length + 1));
        }
        if (count == ends.length) {
            ends = Arrays.copyOf(ends, 2 * count);
        }
        System.arraycopy(buffer, offset, text, chars, length);
        chars += length;
        text[chars++] = separator;
        ends[count++] = chars;
    }
}
