package org.nifidq.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.nifidq.api.LastingStoreException;
import org.nifidq.api.StoreException;
import org.nifidq.store.TestStore.Kind;
import org.nifidq.store.jdbc.Database;
import org.nifidq.store.jdbc.Sql;
import org.nifidq.store.jdbc.SqlErrors;

/** The errors of real databases, as the store passes them on. */
class StoreFaultsTest {
    private static final String INSERT = "INSERT INTO notes (name, note) VALUES (?, ?)";

    @TempDir
    Path folder;

    private TestStore store;
    private Database database;

    @AfterEach
    void close() {
        if (store != null) {
            database.close();
            store.close();
        }
    }

    @ParameterizedTest
    @EnumSource
    void refusedDataIsLastingAndIsNotQuoted(Kind kind) {
        open(kind);
        write(sql -> sql.update(INSERT, "O'Hush", "first"));

        for (Consumer<Sql> refused : List.<Consumer<Sql>>of(
                sql -> sql.update(INSERT, "O'Hush", "again"),
                sql -> sql.queue(INSERT, "O'Hush", "in a batch"),
                sql -> sql.queue(INSERT, "Hush", null),
                sql -> sql.queue(INSERT, "Hush".repeat(10), "too long"),
                sql -> sql.update(INSERT, "Hush", "hush"))) {
            assertThatThrownBy(() -> write(refused))
                    .isInstanceOf(LastingStoreException.class)
                    .satisfies(e -> assertThat(e.getCause()).hasNoCause())
                    .message()
                    .doesNotContainIgnoringCase("hush");
        }
        assertThatThrownBy(() -> write(sql -> sql.update(INSERT, "Hush", "hush")))
                .hasMessageContaining("no_secrets");
        assertThat(store.rows("SELECT note FROM notes")).containsExactly("first");
    }

    @ParameterizedTest
    @EnumSource
    void aMissingTableIsNoFaultOfTheData(Kind kind) {
        open(kind);

        assertThatThrownBy(() -> write(sql -> sql.update("DELETE FROM absent")))
                .isExactlyInstanceOf(StoreException.class);
    }

    @ParameterizedTest
    @EnumSource(names = {"POSTGRESQL", "MARIADB", "MYSQL", "MYSQL_WITH_MARIADB_DRIVER"})
    void aLockTimeoutPasses(Kind kind) throws SQLException {
        open(kind, kind.isPostgreSql() ? "SET lock_timeout = 1" : "SET innodb_lock_wait_timeout = 1");
        write(sql -> sql.update(INSERT, "Ann", "first"));

        try (Connection other = store.connect();
                Statement statement = other.createStatement()) {
            other.setAutoCommit(false);
            statement.execute("UPDATE notes SET note = 'locked'");
            assertThatThrownBy(() -> write(sql -> sql.update("DELETE FROM notes")))
                    .isExactlyInstanceOf(StoreException.class)
                    .satisfies(e -> assertThat(SqlErrors.kindOf((SQLException) e.getCause()))
                            .isEqualTo(SqlErrors.Kind.PASSING));
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"MARIADB", "MYSQL", "MYSQL_WITH_MARIADB_DRIVER"})
    void aStatementPastThePacketSizeIsLasting(Kind kind) {
        open(kind);
        int limit = Integer.parseInt(store.row("SELECT @@max_allowed_packet"));

        // The quotes pass the limit only once they are escaped.
        for (String note : List.of("x".repeat(limit), "語".repeat(limit / 2), "'".repeat(limit * 3 / 4))) {
            assertThatThrownBy(() -> write(sql -> sql.update(INSERT, "Ann", note)))
                    .isInstanceOf(LastingStoreException.class)
                    .hasMessageContaining("max_allowed_packet");
        }
        assertThatThrownBy(() -> write(sql -> sql.queue(INSERT, "Ann", "x".repeat(2 * limit))))
                .isInstanceOf(LastingStoreException.class)
                .hasMessageContaining("max_allowed_packet");

        write(sql -> List.of("a", "b", "c").forEach(name -> sql.queue(INSERT, name, "x".repeat(limit * 2 / 5))));
        assertThat(store.rows("SELECT name FROM notes")).hasSize(3);
    }

    @ParameterizedTest
    @EnumSource(names = {"MARIADB", "MYSQL", "MYSQL_WITH_MARIADB_DRIVER"})
    void aConnectionThatIsLostOnALargeStatementPasses(Kind kind) {
        open(kind);
        String note = "x".repeat(1 << 20);

        assertThatThrownBy(() -> write(sql -> {
                    sql.update(INSERT, "Ann", note);
                    store.execute("KILL " + sql.number("SELECT CONNECTION_ID()").orElseThrow());
                    sql.update(INSERT, "Bob", note);
                }))
                .isExactlyInstanceOf(StoreException.class);
    }

    @Test
    void whatATransactionLeftUnsentIsNotSentByTheNext() {
        open(Kind.SQLITE);
        try (Sql abandoned = database.begin()) {
            abandoned.queue(INSERT, "abandoned", "first");
        }

        write(sql -> sql.queue(INSERT, "kept", "second"));

        assertThat(store.rows("SELECT name FROM notes")).containsExactly("kept");
    }

    @Test
    void aConnectionOutlastsMoreStatementsThanItKeeps() {
        open(Kind.SQLITE);
        for (int i = 0; i < 1000; i++) {
            long number = i % 450;
            Optional<Long> read = database.read(sql -> sql.number("SELECT " + number));

            assertThat(read).contains(number);
        }
    }

    private void open(Kind kind, String... settings) {
        store = new TestStore(kind, folder);

        database = store.database(settings);
        boolean mySql = kind != Kind.SQLITE && !kind.isPostgreSql();
        store.execute("CREATE TABLE notes (name VARCHAR(20) PRIMARY KEY CHECK (LENGTH(name) <= 20), note "
                + (mySql ? "LONGTEXT" : "TEXT") + " NOT NULL, CONSTRAINT no_secrets CHECK (note <> 'hush'))");
    }

    private void write(Consumer<Sql> work) {
        try (Sql sql = database.connect(true)) {
            sql.begin();
            work.accept(sql);
            sql.commit();
        }
    }
}
