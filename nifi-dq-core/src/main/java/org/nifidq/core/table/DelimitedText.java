package org.nifidq.core.table;

import static org.nifidq.core.model.value.Message.count;
import static org.nifidq.core.model.value.Message.ordinal;
import static org.nifidq.core.model.value.Message.setting;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.nifidq.core.model.value.BadInputException;

/** The rows of CSV and its relatives. The separator is the one that fits the start of the text best. */
final class DelimitedText implements RowSource {
    /** Excel takes the separator from such a first line. */
    private static final Pattern SEP_LINE = Pattern.compile("(?i)\"?sep=([^\"\r\n])\"?[,;\t| ]*+(?=[\r\n]|\\z)");

    /** The spaces that belong to the layout and not to the values, as the header shows. */
    enum Padding {
        NONE,
        ONE_SPACE,
        ALIGNED;

        static Padding of(SourceRow header) {
            List<String> names = header.cells().subList(1, header.width());
            if (names.isEmpty() || !names.stream().allMatch(name -> name.startsWith(" "))) {
                return NONE;
            }
            return names.stream().allMatch(name -> name.strip().length() == name.length() - 1) ? ONE_SPACE : ALIGNED;
        }

        /** Where an unquoted value starts, after its padding. */
        int start(int column, char[] text, int from, int to) {
            int start = this == ONE_SPACE && column > 0 && from < to && text[from] == ' ' ? from + 1 : from;
            while (this == ALIGNED && start < to && Character.isWhitespace(text[start])) {
                start++;
            }
            return start;
        }

        /** Where it ends. */
        int end(char[] text, int from, int to) {
            int end = to;
            while (this == ALIGNED && end > from && Character.isWhitespace(text[end - 1])) {
                end--;
            }
            return end;
        }
    }

    private final Reader text;
    private final char separator;
    private final Padding padding;
    private final RowAssembler row;
    private final Iterator<RowAssembler> records;
    /** Whether {@link #row} has been parsed and not yet handed on. */
    private boolean waiting;

    private long line;

    private DelimitedText(Reader text, char separator, Padding padding) {
        this.text = text;
        this.separator = separator;
        this.padding = padding;
        this.row = new RowAssembler(separator, padding);
        this.records = CsvReader.builder()
                .fieldSeparator(separator)
                .skipEmptyLines(false)
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                .allowUnclosedQuote(false)
                .trimWhitespacesAroundQuotes(padding != Padding.NONE)
                .maxBufferSize(RowAssembler.MAX_ROW_CHARS)
                .build(row, text)
                .iterator();
    }

    static DelimitedText open(DecodedText text, TableOptions options) throws IOException {
        Matcher sepLine = SEP_LINE.matcher(text.start());
        boolean declared = sepLine.lookingAt();
        String start = text.start().substring(declared ? sepLine.end() : 0);
        Optional<Character> named = options.separator()
                .or(() -> declared ? Optional.of(sepLine.group(1).charAt(0)) : Optional.empty());

        Map<Character, HeaderSearch> readings = new LinkedHashMap<>();
        Map<Character, Padding> paddings = new LinkedHashMap<>();
        boolean triedAbsent = false;
        for (char separator :
                named.map(String::valueOf).orElse(Separators.USUAL).toCharArray()) {
            // All separators that the text lacks read it alike, as one column.
            boolean absent = start.indexOf(separator) < 0;
            if (!absent || !triedAbsent) {
                Padding padding = options.trim() ? Padding.ALIGNED : padding(start, separator, options);
                paddings.put(separator, padding);
                search(start, separator, padding, options).ifPresent(found -> readings.put(separator, found));
            }
            triedAbsent |= absent;
        }
        char separator = best(readings, options).or(() -> named).orElse(',');
        text.skip(declared ? sepLine.end() : 0);
        DelimitedText rows = new DelimitedText(text, separator, paddings.getOrDefault(separator, Padding.NONE));
        if (declared) {
            rows.next();
        }
        return rows;
    }

    char separator() {
        return separator;
    }

    @Override
    public @Nullable SourceRow next() throws IOException {
        if (!parse()) {
            return null;
        }
        waiting = false;
        return row.toSourceRow();
    }

    @Override
    public boolean moveNext(TableChunk.Builder chunk, int cells) throws IOException {
        if (!parse() || !row.isFilledRowOf(cells)) {
            return false;
        }
        waiting = false;
        row.addTo(chunk);
        return true;
    }

    /** Parses a row unless one is waiting, and says whether there is one. */
    private boolean parse() throws IOException {
        try {
            if (!waiting && records.hasNext()) {
                line = records.next().line();
                waiting = true;
            }
            return waiting;
        } catch (UncheckedIOException e) {
            throw e.getCause();
        } catch (CsvParseException e) {
            // The parser wraps whatever its input throws, and its own messages quote the text.
            if (e.getCause() instanceof RuntimeException cause && !(cause instanceof CsvParseException)) {
                throw cause;
            }
            throw new BadInputException(
                    "The row after line {} has a quote that is out of place or never closed, or more than {} characters or {} values. A quote inside a quoted value is written twice.",
                    ordinal(line),
                    count(RowAssembler.MAX_ROW_CHARS),
                    count(RowAssembler.MAX_COLUMNS));
        }
    }

    @Override
    public boolean endsWithin(SourceRow row) {
        return row.line() == line && text instanceof DecodedText whole && !whole.endsWithLineBreak();
    }

    @Override
    public List<String> remarks() {
        List<String> remarks = new ArrayList<>();
        if (separator != ',') {
            remarks.add("separated by " + Separators.spoken(separator));
        }
        if (padding != Padding.NONE) {
            remarks.add("left out the spaces around values that the header has too");
        }
        return remarks;
    }

    @Override
    public void close() throws IOException {
        text.close();
    }

    private static Optional<Character> best(Map<Character, HeaderSearch> readings, TableOptions options) {
        Optional<Map.Entry<Character, HeaderSearch>> best =
                readings.entrySet().stream().max(Map.Entry.comparingByValue(HeaderSearch.LIKELIHOOD));
        best.map(Map.Entry::getValue).ifPresent(winner -> {
            if (winner.header().width() > 1
                    && readings.values().stream()
                            .anyMatch(
                                    other -> other != winner && HeaderSearch.LIKELIHOOD.compare(winner, other) == 0)) {
                throw new BadInputException(
                        "More than one separator fits the file. Name the right one with {}.",
                        setting(options.names().separator()));
            }
        });
        // Any text can be read as one column, so only a known name speaks for that.
        return best.filter(reading -> reading.getValue().known() > 0
                        || reading.getValue().header().width() > 1)
                .map(Map.Entry::getKey);
    }

    /** The header is looked for as if there were padding, since a quote after a space would not be seen otherwise. */
    private static Padding padding(String start, char separator, TableOptions options) {
        if (!start.contains(separator + " ")) {
            return Padding.NONE;
        }
        return search(start, separator, Padding.ALIGNED, options)
                .flatMap(found -> sample(start, separator, Padding.NONE).stream()
                        .filter(row -> row.line() == found.header().line())
                        .findFirst())
                .map(Padding::of)
                .orElse(Padding.NONE);
    }

    private static Optional<HeaderSearch> search(String start, char separator, Padding padding, TableOptions options) {
        List<SourceRow> sample = sample(start, separator, padding);
        return sample.isEmpty() ? Optional.empty() : Optional.of(new HeaderSearch(sample, options.columns()));
    }

    /** The first rows, as far as their quotes fit this separator. */
    private static List<SourceRow> sample(String start, char separator, Padding padding) {
        List<SourceRow> sample = new ArrayList<>();
        try {
            HeaderSearch.sample(new DelimitedText(new StringReader(start), separator, padding), sample);
            return sample;
        } catch (BadInputException | IOException e) {
            // If this separator is the best all the same, the real reading reports the quote.
            return sample;
        }
    }
}
