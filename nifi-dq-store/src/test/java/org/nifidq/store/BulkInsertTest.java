package org.nifidq.store;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Instant;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.nifidq.store.TestStore.Kind;
import org.nifidq.store.jdbc.BulkInsert;
import org.nifidq.store.jdbc.Database;

class BulkInsertTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @EnumSource
    void everyRowArrivesWithItsOwnValues(Kind kind) {
        IntFunction<String> note = id -> id % 3 == 0 ? null : "it's ?, " + id;
        try (TestStore store = new TestStore(kind, folder)) {
            insert(store, "TEXT", 1234, note);

            assertThat(store.rows("SELECT id, note FROM notes ORDER BY id"))
                    .isEqualTo(IntStream.range(0, 1234)
                            .mapToObj(id -> id + " | " + note.apply(id))
                            .toList());
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"MARIADB", "MYSQL"})
    void rowsThatAreTooLargeForOnePacketGoOneByOne(Kind kind) {
        try (TestStore store = new TestStore(kind, folder)) {
            String note = "x".repeat(Integer.parseInt(store.row("SELECT @@max_allowed_packet")) / 90);
            insert(store, "LONGTEXT", 100, id -> note);

            assertThat(store.row("SELECT COUNT(*), MIN(LENGTH(note)) FROM notes"))
                    .isEqualTo("100 | " + note.length());
        }
    }

    private static void insert(TestStore store, String textType, int count, IntFunction<String> note) {
        store.execute("CREATE TABLE notes (id INTEGER PRIMARY KEY, note " + textType + ", noted TIMESTAMP NULL)");
        try (Database database = store.database()) {
            database.write(sql -> {
                BulkInsert notes = new BulkInsert(sql, "notes", "id, note, noted");
                IntStream.range(0, count)
                        .forEach(id -> notes.add(id, note.apply(id), Instant.parse("2025-03-01T10:00:00Z")));
                notes.queueRest();
                return count;
            });
        }
    }
}
