package org.nifidq.core.table;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Untidy tables that are longer than the sample in which the header is looked for, and than a chunk. */
class TableChunkTest {
    private static final String[] ODD_VALUES = {
        "", " ", "\t", "\u00A0", "a,b", "a;b", "5\" nail", "two\nlines", "cr\r", "\0", "é😀", " x "
    };

    @ParameterizedTest
    @CsvSource({"1, ','", "2, ;", "3, ', '", "4, |"})
    void chunksHoldTheValuesOfTheRowsAndAreCopiedAsThoseAreWritten(long seed, String separator) throws IOException {
        Random random = new Random(seed);
        byte[] table = (String.join(separator, "id", "name", "note") + "\n"
                        + IntStream.range(0, 3 * TableChunk.MAX_ROWS)
                                .mapToObj(i -> line(separator, random))
                                .collect(Collectors.joining()))
                .getBytes(UTF_8);

        assertThat(Tables.read(table, "id", "name", "note")).hasSizeGreaterThan(2 * TableChunk.MAX_ROWS);
        assertThat(rewritten(table, true)).isEqualTo(rewritten(table, false));
    }

    private static String rewritten(byte[] table, boolean copying) throws IOException {
        ByteArrayOutputStream written = new ByteArrayOutputStream();
        int copied = 0;
        try (TableReader in = TableReader.open(new ByteArrayInputStream(table), TableOptions.DEFAULT);
                TableWriter out = new TableWriter(written, UTF_8, in.separator(), in.header())) {
            for (TableChunk chunk = in.nextChunk(); chunk.size() > 0; chunk = in.nextChunk()) {
                for (int row = 0; row < chunk.size(); row++) {
                    if (copying && out.copy(chunk, row, new String[0])) {
                        copied++;
                    } else {
                        out.write(new String[] {chunk.cell(row, 0), chunk.cell(row, 1), chunk.cell(row, 2)});
                    }
                }
            }
        }
        assertThat(copied > TableChunk.MAX_ROWS).isEqualTo(copying);
        return written.toString(UTF_8);
    }

    private static String line(String separator, Random random) {
        int cells = random.nextInt(20) == 0 ? random.nextInt(3) : 3;
        int oddEvery = random.nextInt(10) == 0 ? 1 : 20;
        return IntStream.range(0, cells)
                        .mapToObj(i -> random.nextInt(oddEvery) == 0
                                ? ODD_VALUES[random.nextInt(ODD_VALUES.length)]
                                : String.valueOf(random.nextInt(1000)))
                        .map(value -> value.matches("(?s).*[,;\r\n].*") || random.nextInt(8) == 0
                                ? '"' + value.replace("\"", "\"\"") + '"'
                                : value)
                        .collect(Collectors.joining(separator))
                + (random.nextBoolean() ? "\n" : "\r\n");
    }
}
