package org.nifidq.store.jdbc;

import com.google.common.collect.Lists;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.nifidq.api.LastingStoreException;
import org.nifidq.api.StoreException;
import org.nifidq.core.model.value.Values;

/** One borrowed connection, with statements prepared once and every failure a {@link StoreException}. */
public final class Sql implements SqlAccess, AutoCloseable {
    private static final int BATCH_ROWS = 1000;

    /** MariaDB's driver sends a batch as one packet, so batches stay well below the server's limit. */
    private static final int BATCH_BYTES = 512 << 10;

    private static final int VALUES_AT_ONCE = 1000;
    private static final int NAME_LENGTH = 255;
    private static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss.SSS", Locale.ROOT).withZone(ZoneOffset.UTC);

    /** Turns a row of a result into a value. */
    @FunctionalInterface
    public interface Mapper<T> {
        T map(ResultSet row) throws SQLException;
    }

    /** Gives a connection back. After an error it is not reusable, since a driver may then have closed a statement. */
    @FunctionalInterface
    interface Lender {
        void giveBack(boolean reusable) throws SQLException;
    }

    @FunctionalInterface
    private interface Call<T> {
        T call() throws SQLException;
    }

    private final Connection connection;
    private final Dialect dialect;
    private final Lender lender;
    private final PreparedStatements statements;
    private final Map<String, Integer> queued = new LinkedHashMap<>();
    private final PacketLimit packetLimit;
    private Runnable afterCommit = () -> {};
    private long queuedBytes;
    private boolean inTransaction;
    private boolean failed;
    private Instant lastTime = Instant.MIN;
    private String lastTimeText = "";

    Sql(PreparedStatements statements, Dialect dialect, Lender lender) {
        this.connection = statements.connection();
        this.statements = statements;
        this.dialect = dialect;
        this.lender = lender;
        this.packetLimit = new PacketLimit(connection);
    }

    public Dialect dialect() {
        return dialect;
    }

    @Override
    public <T> T read(Function<Sql, T> work) {
        return work.apply(this);
    }

    /** Starts a transaction, whose reads see what others committed before it got its locks. */
    public void begin() {
        inTransaction = true;
        attempt(() -> {
            connection.setAutoCommit(false);
            return dialect == Dialect.SQLITE ? 0 : update("SET TRANSACTION ISOLATION LEVEL READ COMMITTED");
        });
    }

    public void commit() {
        flush();
        attempt(() -> {
            // On SQLite, commit() takes the write lock again at once; turning auto-commit on just commits.
            if (dialect != Dialect.SQLITE) {
                connection.commit();
            }
            connection.setAutoCommit(true);
            return 0;
        });
        inTransaction = false;
        afterCommit.run();
    }

    /** Sets work that cannot be done in a transaction. If it fails, so does {@link #commit}, though the changes are kept. */
    public void afterCommit(Runnable work) {
        afterCommit = work;
    }

    public int update(String sql, @Nullable Object... arguments) {
        flush();
        return send(size(sql, arguments), () -> bind(sql, arguments).executeUpdate());
    }

    public <T> List<T> query(String sql, Mapper<T> mapper, @Nullable Object... arguments) {
        flush();
        return send(size(sql, arguments), () -> {
            try (ResultSet rows = bind(sql, arguments).executeQuery()) {
                List<T> found = new ArrayList<>();
                while (rows.next()) {
                    found.add(mapper.map(rows));
                }
                return found;
            }
        });
    }

    /** Completes a query that ends with a column by any number of its values, a thousand at a time. */
    public <T> List<T> queryIn(String sql, Collection<?> values, Mapper<T> mapper, Object... before) {
        List<T> found = new ArrayList<>();
        for (List<?> some : Lists.partition(values.stream().distinct().toList(), VALUES_AT_ONCE)) {
            found.addAll(query(
                    sql + " IN (" + marks(some.size()) + ")",
                    mapper,
                    Stream.concat(Stream.of(before), some.stream()).toArray()));
        }
        return found;
    }

    public <T> Optional<T> first(String sql, Mapper<T> mapper, @Nullable Object... arguments) {
        return query(sql, mapper, arguments).stream().findFirst();
    }

    /** Inserts one row, and returns the key that the database gave it. */
    public long insertReturningKey(String insertSql, String keyColumn, @Nullable Object... arguments) {
        if (dialect.lastKey().isEmpty()) {
            return number(insertSql + " RETURNING " + keyColumn, arguments).orElseThrow();
        }
        update(insertSql, arguments);
        return number("SELECT " + dialect.lastKey().get()).orElseThrow();
    }

    /** The number in the first row. */
    public Optional<Long> number(String sql, @Nullable Object... arguments) {
        return first(sql, row -> row.getLong(1), arguments);
    }

    /** Queues a change for a JDBC batch, which is sent before any other statement. Different statements in the queue may run in any order. */
    public void queue(String sql, @Nullable Object... arguments) {
        long size = size(sql, arguments);
        if (queuedBytes + size > BATCH_BYTES) {
            flush();
        }
        queuedBytes += size;
        attempt(() -> {
            bind(sql, arguments).addBatch();
            return 0;
        });
        if (queued.merge(sql, 1, Integer::sum) >= BATCH_ROWS) {
            flush();
        }
    }

    /** Whether a statement is small enough for any server's packet limit. */
    boolean fitsInBatch(String sql, @Nullable Object... arguments) {
        return size(sql, arguments) <= BATCH_BYTES;
    }

    /** "INSERT INTO table (columns) VALUES (?, ...)", from the columns with commas between them. */
    public static String insert(String table, String columns) {
        return insert(table, columns, 1);
    }

    static String insert(String table, String columns, int rows) {
        String row = "(" + marks(columns.split(",", -1).length) + ")";
        return "INSERT INTO " + table + " (" + columns + ") VALUES "
                + String.join(", ", Collections.nCopies(rows, row));
    }

    public static String marks(int count) {
        return String.join(", ", Collections.nCopies(count, "?"));
    }

    /** A name cut to fit its column. */
    public static String name(String name) {
        return Values.abbreviate(name, NAME_LENGTH);
    }

    public static Optional<Long> optionalLong(ResultSet row, String column) throws SQLException {
        long value = row.getLong(column);
        return row.wasNull() ? Optional.empty() : Optional.of(value);
    }

    public static Instant instant(ResultSet row, String column) throws SQLException {
        return LocalDateTime.parse(row.getString(column).replace(' ', 'T')).toInstant(ZoneOffset.UTC);
    }

    public static Optional<Instant> optionalInstant(ResultSet row, String column) throws SQLException {
        return row.getString(column) == null ? Optional.empty() : Optional.of(instant(row, column));
    }

    @Override
    public void close() {
        attempt(() -> {
            boolean reusable = false;
            try {
                for (String unsent : queued.keySet()) {
                    statements.of(unsent).clearBatch();
                }
                if (inTransaction) {
                    connection.rollback();
                    connection.setAutoCommit(true);
                }
                reusable = !failed;
            } finally {
                lender.giveBack(reusable);
            }
            return 0;
        });
    }

    private void flush() {
        for (String sql : queued.keySet()) {
            send(queuedBytes, () -> statements.of(sql).executeBatch());
        }
        queued.clear();
        queuedBytes = 0;
    }

    private PreparedStatement bind(String sql, @Nullable Object... arguments) throws SQLException {
        PreparedStatement statement = statements.of(sql);
        for (int i = 0; i < arguments.length; i++) {
            statement.setObject(i + 1, parameter(arguments[i]));
        }
        return statement;
    }

    private @Nullable Object parameter(@Nullable Object value) {
        return switch (value) {
            case null -> null;
            // PostgreSQL's text cannot hold NUL, and one such value would block its load for ever.
            case String text -> text.replace('\0', '\uFFFD');
            case Boolean truth -> truth ? 1 : 0;
            case Instant time ->
                dialect == Dialect.SQLITE
                        ? text(time)
                        : LocalDateTime.ofInstant(time, ZoneOffset.UTC).truncatedTo(ChronoUnit.MILLIS);
            case LocalDate date -> dialect == Dialect.SQLITE ? date.toString() : date;
            default -> value;
        };
    }

    /** A run's events share their time, so it is formatted once. */
    private String text(Instant time) {
        if (!time.equals(lastTime)) {
            lastTime = time;
            lastTimeText = TIME.format(time);
        }
        return lastTimeText;
    }

    /** Zero on the databases that have no packet limit. */
    private long size(String sql, @Nullable Object... arguments) {
        return dialect.isMySqlFamily() ? PacketLimit.size(sql, arguments) : 0;
    }

    private <T> T send(long size, Call<T> call) {
        return attempt(() -> {
            packetLimit.prepareFor(size);
            try {
                return call.call();
            } catch (SQLException e) {
                throw packetLimit.explain(e, size);
            }
        });
    }

    /** An error that is not known to last is waited out, so that no FlowFile fails for a fault of the database. */
    private <T> T attempt(Call<T> call) {
        try {
            return call.call();
        } catch (SQLException e) {
            failed = true;
            throw SqlErrors.kindOf(e) == SqlErrors.Kind.LASTING
                    ? new LastingStoreException("The store refused the data", SqlErrors.withoutValues(e))
                    : new StoreException("The store cannot be used", SqlErrors.withoutValues(e));
        }
    }
}
