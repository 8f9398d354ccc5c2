package org.nifidq.processors;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.UUID;
import org.apache.nifi.controller.AbstractControllerService;
import org.apache.nifi.dbcp.DBCPService;
import org.apache.nifi.processor.exception.ProcessException;

/** An empty store of its own for one test, on any of the three databases. */
public final class TestStore implements AutoCloseable {
    /** The servers are named by DQ_TEST_POSTGRESQL_URL and DQ_TEST_MARIADB_URL; without one, its tests are skipped. */
    public enum Kind {
        SQLITE,
        POSTGRESQL,
        MARIADB
    }

    private final Kind kind;
    private final Path file;
    private final String name = "dq_test_" + UUID.randomUUID().toString().replace("-", "");
    private final String serverUrl;
    private final String url;
    private volatile boolean down;

    public TestStore(Kind kind, Path folder) {
        this.kind = kind;
        this.file = folder.resolve("store.db");
        this.serverUrl = System.getenv("DQ_TEST_" + kind + "_URL");
        assumeTrue(kind == Kind.SQLITE || serverUrl != null, "DQ_TEST_" + kind + "_URL is not set");
        this.url =
                kind == Kind.SQLITE ? "jdbc:sqlite:" + file : serverUrl.replaceFirst("(//[^/]+)/[^?]*", "$1/" + name);
        if (kind != Kind.SQLITE) {
            execute(serverUrl, "CREATE DATABASE " + name);
        }
    }

    public Kind kind() {
        return kind;
    }

    public Path file() {
        return file;
    }

    /** A connection pool that leads to this store's database, and fails as NiFi's does while that is {@link #down}. */
    public DBCPService pool() {
        return new Pool();
    }

    public void down(boolean isDown) {
        down = isDown;
    }

    public Connection connect() throws SQLException {
        return DriverManager.getConnection(url);
    }

    /** The rows of a query, each as its values with " | " between them. */
    public List<String> rows(String sql) {
        try (Connection connection = connect();
                Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(sql)) {
            List<String> rows = new ArrayList<>();
            while (result.next()) {
                StringJoiner row = new StringJoiner(" | ");
                for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
                    row.add(
                            result.getObject(i) instanceof Number number
                                    ? new BigDecimal(number.toString())
                                            .stripTrailingZeros()
                                            .toPlainString()
                                    : result.getString(i));
                }
                rows.add(row.toString());
            }
            return rows;
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    /** The only row of a query. */
    public String row(String sql) {
        List<String> rows = rows(sql);
        assertThat(rows).hasSize(1);
        return rows.getFirst();
    }

    public void execute(String sql) {
        execute(url, sql);
    }

    @Override
    public void close() {
        if (kind != Kind.SQLITE) {
            execute(serverUrl, "DROP DATABASE " + name);
        }
    }

    private static void execute(String url, String sql) {
        try (Connection connection = DriverManager.getConnection(url);
                Statement statement = connection.createStatement()) {
            statement.execute(sql);
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    private final class Pool extends AbstractControllerService implements DBCPService {
        @Override
        public Connection getConnection() {
            try {
                if (down) {
                    throw new SQLException("Connection refused", "08001");
                }
                return connect();
            } catch (SQLException e) {
                throw new ProcessException(e);
            }
        }
    }
}
