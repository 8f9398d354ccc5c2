package org.nifidq.core.table;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import de.siegmar.fastcsv.writer.QuoteStrategy;
import java.io.Closeable;
import java.io.FilterWriter;
import java.io.Flushable;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.charset.Charset;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Writes delimited text with a header, quoted so that {@link TableReader} reads the same values from it. */
public final class TableWriter implements Closeable, Flushable {
    @FunctionalInterface
    private interface Step {
        void run() throws IOException;
    }

    /** Quotes that RFC 4180 does not need, but that a reader does which has to find the layout. */
    private final class Quoting implements QuoteStrategy {
        @Override
        public boolean quoteNull(int line, int column) {
            return quoteEmpty(line, column);
        }

        /** A record without values would be taken for an empty row. */
        @Override
        public boolean quoteEmpty(int line, int column) {
            return blank && column == 0;
        }

        /** Another separator in the header, or in the only column, could be taken for the real one. */
        @Override
        public boolean quoteValue(int line, int column, String value) {
            return quoteEmpty(line, column)
                    || ((line == 1 || oneColumn) && StringUtils.containsAny(value, Separators.USUAL));
        }
    }

    private final Writer out;
    private final char separator;
    private final CsvWriter csv;
    private final boolean oneColumn;
    private boolean blank;

    public TableWriter(OutputStream out, Charset encoding, char separator, List<String> header) throws IOException {
        this.out = new EncodedText(out, encoding);
        this.separator = separator;
        this.oneColumn = header.size() == 1;
        this.csv = CsvWriter.builder()
                .fieldSeparator(separator)
                // A '#' starts no comment here, and so needs no quotes.
                .commentCharacter('\0')
                .lineDelimiter(LineDelimiter.LF)
                .quoteStrategy(new Quoting())
                // Copied rows go past the CSV writer, so it must hand over each row at once.
                .autoFlush(true)
                .build(new FilterWriter(this.out) {
                    @Override
                    public void flush() {}
                });
        if (!header.isEmpty()) {
            write(header.toArray(String[]::new));
        }
    }

    public void write(@Nullable String[] values) throws IOException {
        blank = StringUtils.isAllBlank(values);
        unwrapped(() -> csv.writeRecord(values));
    }

    /**
     * Copies a row of a chunk that has this separator, with more values after it, unless something in it needs quotes.
     *
     * @return whether it has
     */
    public boolean copy(TableChunk chunk, int row, @Nullable String[] more) throws IOException {
        if (oneColumn || !chunk.isPlain(row)) {
            return false;
        }
        for (String value : more) {
            if (value != null && Separators.needsQuotes(value, separator)) {
                return false;
            }
        }
        out.write(chunk.text(), chunk.start(row, 0), chunk.length(row));
        for (String value : more) {
            out.write(separator);
            out.write(value == null ? "" : value);
        }
        out.write('\n');
        return true;
    }

    @Override
    public void flush() throws IOException {
        out.flush();
    }

    @Override
    public void close() throws IOException {
        unwrapped(csv::close);
    }

    /** The CSV writer wraps what its output throws. */
    private static void unwrapped(Step step) throws IOException {
        try {
            step.run();
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
    }
}
