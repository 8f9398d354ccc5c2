package org.nifidq.store.jdbc;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.SequencedMap;
import java.util.Set;

/** A connection with the statements that have been prepared on it. */
final class PreparedStatements implements AutoCloseable {
    /** Several times what a flow repeats. Statements with lists of values come in many lengths, and must not pile up. */
    private static final int KEPT = 200;

    private final Connection connection;

    /** The one that was used longest ago comes first. */
    private final SequencedMap<String, PreparedStatement> bySql = new LinkedHashMap<>();

    private final Set<PreparedStatement> used = new HashSet<>();

    PreparedStatements(Connection connection) {
        this.connection = connection;
    }

    Connection connection() {
        return connection;
    }

    PreparedStatement of(String sql) throws SQLException {
        PreparedStatement known = bySql.get(sql);
        PreparedStatement statement = known == null ? connection.prepareStatement(sql) : known;
        if (used.add(statement)) {
            bySql.putLast(sql, statement);
        }
        return statement;
    }

    /** Readies it for the next borrower. The last arguments are dropped, since they may be large or sensitive. */
    void trim() throws SQLException {
        for (PreparedStatement statement : used) {
            statement.clearParameters();
        }
        used.clear();
        while (bySql.size() > KEPT) {
            bySql.pollFirstEntry().getValue().close();
        }
    }

    @Override
    public void close() throws SQLException {
        try (connection) {
            for (PreparedStatement statement : bySql.values()) {
                statement.close();
            }
        }
    }
}
