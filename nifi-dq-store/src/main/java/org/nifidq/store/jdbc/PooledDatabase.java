package org.nifidq.store.jdbc;

import java.io.PrintWriter;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.logging.Logger;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.nifidq.api.LastingStoreException;
import org.nifidq.api.StoreException;

/** PostgreSQL, MariaDB or MySQL through the user's connection pool, which Flyway wants as a {@link DataSource}. */
final class PooledDatabase implements Database, DataSource {
    /** Letters that no encoding but a Unicode one has together. The last takes four bytes in UTF-8. */
    private static final String UNICODE_SAMPLE = "Łж語😀";

    private final ConnectionSource pool;
    private final Dialect dialect;

    PooledDatabase(ConnectionSource pool) {
        this.pool = pool;
        try (Connection connection = getConnection()) {
            dialect = Dialect.of(connection);
        } catch (SQLException e) {
            throw new StoreException("The database cannot be reached", e);
        }
        if (dialect == Dialect.SQLITE) {
            throw new StoreException(
                    "For SQLite, leave Database Connection Pool empty and set Embedded Database File: two copies of its driver can corrupt a file");
        }
        if (!holdsUnicode()) {
            throw new StoreException("The database cannot hold all of Unicode, so some records could not be stored. "
                    + (dialect == Dialect.POSTGRESQL
                            ? "Give the store a database that was created with ENCODING 'UTF8'"
                            : "Let the pool's connections use the character set utf8mb4"));
        }
    }

    @Override
    public Sql connect(boolean writing) {
        try {
            PreparedStatements statements = new PreparedStatements(getConnection());
            return new Sql(statements, dialect, reusable -> statements.close());
        } catch (SQLException e) {
            throw new StoreException("The database cannot be reached", e);
        }
    }

    /** On MariaDB and MySQL the tables have a character set of their own, so only the connection's matters. */
    private boolean holdsUnicode() {
        String echo = dialect.isMySqlFamily() ? "SELECT CONVERT(? USING utf8mb4)" : "SELECT CAST(? AS TEXT)";
        try (Sql sql = connect(false)) {
            return sql.query(echo, row -> row.getString(1), UNICODE_SAMPLE).contains(UNICODE_SAMPLE);
        } catch (LastingStoreException e) {
            return false;
        }
    }

    @Override
    public DataSource dataSource() {
        return this;
    }

    @Override
    public void close() {
        // The pool is the user's.
    }

    @Override
    public Connection getConnection() throws SQLException {
        return pool.getConnection();
    }

    @Override
    public Connection getConnection(String user, String password) throws SQLException {
        throw new SQLFeatureNotSupportedException();
    }

    @Override
    public @Nullable PrintWriter getLogWriter() {
        return null;
    }

    @Override
    public void setLogWriter(PrintWriter out) throws SQLException {
        throw new SQLFeatureNotSupportedException();
    }

    @Override
    public int getLoginTimeout() {
        return 0;
    }

    @Override
    public void setLoginTimeout(int seconds) throws SQLException {
        throw new SQLFeatureNotSupportedException();
    }

    @Override
    public Logger getParentLogger() throws SQLFeatureNotSupportedException {
        throw new SQLFeatureNotSupportedException();
    }

    @Override
    public <T> T unwrap(Class<T> type) throws SQLException {
        throw new SQLFeatureNotSupportedException();
    }

    @Override
    public boolean isWrapperFor(Class<?> type) {
        return false;
    }
}
