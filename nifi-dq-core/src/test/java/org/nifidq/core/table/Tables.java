package org.nifidq.core.table;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.zip.GZIPOutputStream;
import org.nifidq.core.model.value.BadInputException;

/** Reads whole tables, with the header as their first row. */
final class Tables {
    private Tables() {}

    static List<List<String>> read(String text, String... known) throws IOException {
        return read(text.getBytes(UTF_8), known);
    }

    static List<List<String>> read(byte[] content, String... known) throws IOException {
        return read(content, TableOptions.DEFAULT.expecting(List.of(known)));
    }

    /** Reading in chunks must give the same values, or the same refusal. */
    static List<List<String>> read(byte[] content, TableOptions options) throws IOException {
        List<List<String>> rows;
        try {
            rows = readByRow(content, options);
        } catch (BadInputException refusal) {
            assertThatThrownBy(() -> readInChunks(content, options)).hasMessage(refusal.getMessage());
            throw refusal;
        }
        assertThat(readInChunks(content, options)).isEqualTo(rows);
        return rows;
    }

    private static List<List<String>> readInChunks(byte[] content, TableOptions options) throws IOException {
        try (TableReader reader = TableReader.open(new ByteArrayInputStream(content), options)) {
            List<List<String>> rows = new ArrayList<>(List.of(reader.header()));
            for (TableChunk chunk = reader.nextChunk(); chunk.size() > 0; chunk = reader.nextChunk()) {
                for (int row = 0; row < chunk.size(); row++) {
                    List<String> cells = new ArrayList<>();
                    for (int column = 0; column < reader.header().size(); column++) {
                        cells.add(Objects.toString(chunk.cell(row, column), ""));
                    }
                    rows.add(cells);
                }
            }
            return rows;
        }
    }

    private static List<List<String>> readByRow(byte[] content, TableOptions options) throws IOException {
        try (TableReader reader = TableReader.open(new ByteArrayInputStream(content), options)) {
            List<List<String>> rows = new ArrayList<>(List.of(reader.header()));
            for (String[] row = reader.next(); row != null; row = reader.next()) {
                rows.add(List.of(row));
            }
            return rows;
        }
    }

    static byte[] gzip(byte[] content) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(packed)) {
            out.write(content);
        }
        return packed.toByteArray();
    }
}
