package org.nifidq.store.jdbc;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Collections;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import javax.sql.DataSource;
import org.nifidq.api.StoreException;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteDataSource;

/** SQLite in WAL mode. Connections are kept with their statements and cached pages. Closing the last one would also checkpoint the whole log. */
final class EmbeddedDatabase implements Database {
    private static final int BUSY_MILLIS = 5_000;
    private static final int TURN_SECONDS = 60;
    private static final int WRITER_CACHE_KB = 32_000;

    /** Small runs change the same pages of the indexes again and again, and a checkpoint copies each page once. */
    private static final int CHECKPOINT_PAGES = 10_000;

    private final SQLiteDataSource source;
    private final Queue<PreparedStatements> idleReaders = Collections.asLifoQueue(new ConcurrentLinkedDeque<>());

    /** At most one. A connection drops its cached pages when another has written, so the same one does all the writing. */
    private final Queue<PreparedStatements> idleWriters = new ConcurrentLinkedQueue<>();

    /** SQLite's own wait for the write lock polls, and is not fair. */
    private final Semaphore writer = new Semaphore(1, true);

    private volatile boolean closed;

    EmbeddedDatabase(Path file) {
        try {
            Files.createDirectories(requireNonNull(file.toAbsolutePath().getParent()));
        } catch (IOException e) {
            throw new StoreException("The folder of the Embedded Database File cannot be created", e);
        }
        SQLiteConfig config = new SQLiteConfig();
        config.setJournalMode(SQLiteConfig.JournalMode.WAL);
        config.setSynchronous(SQLiteConfig.SynchronousMode.NORMAL);
        config.setTransactionMode(SQLiteConfig.TransactionMode.IMMEDIATE);
        config.setBusyTimeout(BUSY_MILLIS);
        config.setGetGeneratedKeys(false);
        source = new SQLiteDataSource(config);
        source.setUrl("jdbc:sqlite:" + file.toAbsolutePath().toUri());
    }

    @Override
    public Sql connect(boolean writing) {
        if (writing) {
            awaitTurn();
        }
        try {
            PreparedStatements kept = idle(writing).poll();
            PreparedStatements connection = kept == null ? open(writing) : kept;
            return new Sql(connection, Dialect.SQLITE, reusable -> giveBack(connection, reusable, writing));
        } catch (SQLException e) {
            if (writing) {
                writer.release();
            }
            throw new StoreException("The embedded database cannot be opened", e);
        }
    }

    @Override
    public DataSource dataSource() {
        return source;
    }

    @Override
    public void close() {
        closed = true;
        try {
            for (Queue<PreparedStatements> idle : List.of(idleReaders, idleWriters)) {
                for (PreparedStatements connection; (connection = idle.poll()) != null; ) {
                    connection.close();
                }
            }
        } catch (SQLException e) {
            throw new StoreException("The embedded database cannot be closed", e);
        }
    }

    private Queue<PreparedStatements> idle(boolean writing) {
        return writing ? idleWriters : idleReaders;
    }

    private PreparedStatements open(boolean writing) throws SQLException {
        Connection connection = source.getConnection();
        if (writing) {
            try (Statement settings = connection.createStatement()) {
                settings.execute("PRAGMA cache_size = -" + WRITER_CACHE_KB);
                settings.execute("PRAGMA wal_autocheckpoint = " + CHECKPOINT_PAGES);
            } catch (SQLException e) {
                try (connection) {
                    throw e;
                }
            }
        }
        return new PreparedStatements(connection);
    }

    private void awaitTurn() {
        try {
            if (!writer.tryAcquire(TURN_SECONDS, TimeUnit.SECONDS)) {
                throw new StoreException("The embedded database has been busy for " + TURN_SECONDS + " seconds");
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new StoreException("Interrupted while waiting for the embedded database");
        }
    }

    private void giveBack(PreparedStatements connection, boolean reusable, boolean writing) throws SQLException {
        try {
            if (reusable && isTrimmed(connection)) {
                idle(writing).add(connection);
                // Asked afterwards, since the service may be disabled at this very moment.
                if (closed) {
                    close();
                }
            } else {
                connection.close();
            }
        } finally {
            if (writing) {
                writer.release();
            }
        }
    }

    private static boolean isTrimmed(PreparedStatements connection) {
        try {
            connection.trim();
            return true;
        } catch (SQLException e) {
            // Its work is done, and the next borrower gets a new one.
            return false;
        }
    }
}
