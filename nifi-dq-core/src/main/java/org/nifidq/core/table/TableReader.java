package org.nifidq.core.table;

import static org.nifidq.core.model.value.Message.count;
import static org.nifidq.core.model.value.Message.ordinal;
import static org.nifidq.core.model.value.Message.setting;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.nifidq.core.model.value.BadInputException;
import org.nifidq.core.model.value.ColumnLookup;

/**
 * Reads a table's values as text, in one pass over a stream. What is ambiguous or damaged throws a {@link BadInputException}, whose
 * message names places and never values.
 */
public final class TableReader implements Closeable {
    /** Starts and ends a table that was copied from Markdown. */
    private static final String FENCE = "```";

    private final RowSource source;
    private final char separator;
    private final Deque<SourceRow> ahead = new ArrayDeque<>();
    private final List<String> header;
    private final int[] columns;
    private final int[] margins;
    private final Map<Integer, CellNotation> notations = new HashMap<>();
    private final int width;
    private final int titleRows;
    private final boolean fenced;
    private long emptyRows;
    private long records;
    private boolean anyShort;
    private TableChunk.@Nullable Builder chunk;

    private TableReader(RowSource source, char separator, TableOptions options) throws IOException {
        this.source = source;
        this.separator = separator;
        List<SourceRow> sample = new ArrayList<>();
        emptyRows = HeaderSearch.sample(source, sample);
        fenced = !sample.isEmpty() && sample.getFirst().cells().getFirst().startsWith(FENCE);
        if (fenced) {
            sample.removeFirst();
            sample.removeIf(TableReader::isFence);
        }
        HeaderSearch search = sample.isEmpty() ? null : new HeaderSearch(sample, options.columns());
        header = search == null ? List.of() : search.names(options);
        columns = search == null ? new int[0] : search.columns();
        width = search == null ? 0 : search.header().width();
        titleRows = search == null ? 0 : search.titles().size();
        margins = IntStream.range(0, width)
                .filter(i -> Arrays.binarySearch(columns, i) < 0)
                .toArray();
        options.notations()
                .forEach((name, column) -> ColumnLookup.find(name, header)
                        .forEach(i -> notations.put(columns[i], new CellNotation(column))));
        ahead.addAll(search == null ? List.of() : search.records());
    }

    /** Reads as far as the header. The content is closed with the reader, or at once if this throws. */
    public static TableReader open(InputStream content, TableOptions options) throws IOException {
        Closeable opened = content;
        boolean gzip = false;
        try {
            PushbackInputStream in = new PushbackInputStream(content, Signatures.BYTES);
            gzip = Signatures.peek(in).startsWith(Signatures.GZIP);
            if (gzip) {
                in = new PushbackInputStream(UnpackedStream.ofGzip(in), Signatures.BYTES);
                opened = in;
                if (Signatures.peek(in).startsWith(Signatures.ZIP)) {
                    throw new BadInputException(
                            "The file is a workbook or a zip archive inside gzip. Unpack it first.");
                }
            }
            String start = Signatures.peek(in);
            if (start.startsWith(Signatures.ZIP)) {
                RowSource sheet = Workbook.open(in, options);
                opened = sheet;
                return new TableReader(sheet, options.separator().orElse(','), options);
            }
            Signatures.requireText(start, options);
            DelimitedText text = DelimitedText.open(new DecodedText(in, options), options);
            return new TableReader(text, text.separator(), options);
        } catch (IOException | RuntimeException e) {
            opened.close();
            if (gzip && e instanceof OtherFormatException other) {
                throw new BadInputException(
                        "The file is {} inside gzip. Unpack it first.",
                        setting(other.format().label()));
            }
            throw e;
        }
    }

    /** The names of the columns. There are none if the file is empty. */
    public List<String> header() {
        return header;
    }

    /** The separator of the text. For a workbook it is that of the options, or a comma. */
    public char separator() {
        return separator;
    }

    /** The next record's values, one for each column and empty where the row has none; null at the end. */
    public String @Nullable [] next() throws IOException {
        SourceRow row = ahead.isEmpty() ? nextFilled() : ahead.remove();
        if (row == null) {
            return null;
        }
        refuseUnnamedValues(row);
        List<String> cells = row.cells();
        if (cells.size() < width && !anyShort) {
            anyShort = true;
            refuseCut(row);
        }
        records++;
        String[] values = new String[columns.length];
        for (int i = 0; i < values.length; i++) {
            values[i] = columns[i] < cells.size() ? cells.get(columns[i]) : "";
            CellNotation notation = row.numeric().contains(columns[i]) ? notations.get(columns[i]) : null;
            if (notation != null) {
                values[i] = notation.write(values[i]);
            }
        }
        return values;
    }

    /** The next records, with no string for each value; none at the end. */
    public TableChunk nextChunk() throws IOException {
        TableChunk.Builder next = chunk == null ? new TableChunk.Builder(columns.length, separator) : chunk;
        chunk = next;
        while (!next.isFull()) {
            if (ahead.isEmpty() && margins.length == 0 && !fenced && source.moveNext(next, width)) {
                records++;
                continue;
            }
            String[] values = next();
            if (values == null) {
                break;
            }
            next.add(values);
        }
        return next.build();
    }

    /** How many records have been read. */
    public long records() {
        return records;
    }

    /** What was found and left out so far, in phrases for the user. */
    public List<String> remarks() {
        List<String> remarks = new ArrayList<>(source.remarks());
        if (titleRows > 0) {
            remarks.add("left out " + rows(titleRows, "row") + " above the header");
        }
        if (emptyRows > 0) {
            remarks.add("left out " + rows(emptyRows, "empty row"));
        }
        return remarks;
    }

    @Override
    public void close() throws IOException {
        source.close();
    }

    private @Nullable SourceRow nextFilled() throws IOException {
        for (SourceRow row = source.next(); row != null; row = source.next()) {
            if (row.isEmpty()) {
                emptyRows++;
            } else if (!fenced || !isFence(row)) {
                return row;
            }
        }
        return null;
    }

    private void refuseUnnamedValues(SourceRow row) {
        if (row.cells().size() > width && row.width() > width) {
            throw new BadInputException(
                    "Line {} has {} values, but the header has {} names. Name each column, and quote each value that holds a separator.",
                    ordinal(row.line()),
                    count(row.width()),
                    count(width));
        }
        for (int margin : margins) {
            if (row.has(margin)) {
                throw new BadInputException(
                        "Line {} has a value in column {}, which has no name in the header. Give it one.",
                        ordinal(row.line()),
                        ordinal(margin + 1L));
            }
        }
    }

    /** Only the first short row is suspect. Where there are several, the source just leaves out empty cells. */
    private void refuseCut(SourceRow row) throws IOException {
        SourceRow following = ahead.isEmpty() ? nextFilled() : null;
        if (following != null) {
            ahead.add(following);
        } else if (ahead.isEmpty() && source.endsWithin(row)) {
            throw new BadInputException(
                    "The file looks cut off: record {} has fewer cells than all rows before it, and no line break ends it. Have it sent again or, if it is whole, end its last line.",
                    ordinal(records + 1));
        }
    }

    private static boolean isFence(SourceRow row) {
        return row.width() == 1 && row.cells().getFirst().strip().equals(FENCE);
    }

    private static String rows(long count, String noun) {
        return count(count) + " " + noun + (count == 1 ? "" : "s");
    }
}
