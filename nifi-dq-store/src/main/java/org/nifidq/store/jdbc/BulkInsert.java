package org.nifidq.store.jdbc;

import com.google.common.base.Suppliers;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Inserts many rows into one table, a hundred to a statement, since a server's cost for a statement is about that of a row.
 * PostgreSQL's COPY is faster still, but it needs the driver's own classes, and is refused under row-level security.
 */
public final class BulkInsert {
    private static final int ROWS_AT_ONCE = 100;

    private final Sql sql;
    private final String oneRow;
    private final Supplier<String> manyRows;
    private final List<@Nullable Object[]> rows = new ArrayList<>();

    /** The columns are a list with commas. */
    public BulkInsert(Sql sql, String table, String columns) {
        this.sql = sql;
        this.oneRow = Sql.insert(table, columns);
        // Most runs have too few rows to need it.
        this.manyRows = Suppliers.memoize(() -> Sql.insert(table, columns, ROWS_AT_ONCE));
    }

    public void add(@Nullable Object... row) {
        rows.add(row);
        if (rows.size() == ROWS_AT_ONCE) {
            String statement = manyRows.get();
            @Nullable Object[] values = rows.stream().flatMap(Arrays::stream).toArray();
            if (sql.fitsInBatch(statement, values)) {
                sql.update(statement, values);
                rows.clear();
            } else {
                queueRest();
            }
        }
    }

    /** Queues the rows that are still held, each by itself. Call it after the last one. */
    public void queueRest() {
        rows.forEach(row -> sql.queue(oneRow, row));
        rows.clear();
    }
}
