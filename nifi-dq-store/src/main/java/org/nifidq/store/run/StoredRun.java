package org.nifidq.store.run;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.nifidq.core.model.event.RuleCounts;
import org.nifidq.core.run.RunOutcome;
import org.nifidq.store.jdbc.Sql;

/**
 * What is needed of a run's row to take the run back.
 *
 * @param openRejects how many of its rejects have not been fed back
 * @param tallies what it adds to its batch's totals, by screen key
 */
record StoredRun(
        long key,
        long batchKey,
        String flowFileUuid,
        String processorId,
        String step,
        RunOutcome outcome,
        String reason,
        boolean current,
        Optional<Long> haltId,
        long recordsIn,
        long openRejects,
        Map<Long, RuleCounts> tallies) {

    /** The runs that have been written and meet a condition on {@code r}, oldest first. */
    static List<StoredRun> where(Sql sql, String condition, Object... arguments) {
        return sql.query(
                "SELECT r.run_key, r.batch_key, r.flowfile_uuid, r.processor_id, r.step, r.outcome, r.reason, r.superseded_by, r.halt_id,"
                        + " r.records_in, r.open_rejects, r.counted_totals, r.screen_totals, s.screen_keys"
                        + " FROM dq_run_fact r LEFT JOIN dq_screen_set_dim s ON s.screen_set_key = r.screen_set_key"
                        + " WHERE r.outcome IS NOT NULL AND " + condition + " ORDER BY r.run_key",
                StoredRun::read,
                arguments);
    }

    static Optional<StoredRun> find(Sql sql, long key) {
        return where(sql, "r.run_key = ?", key).stream().findFirst();
    }

    /** The runs that have records of a load, current or not. */
    static List<StoredRun> ofLoad(Sql sql, long loadKey) {
        return where(sql, "r.run_key IN (SELECT run_key FROM dq_load_share WHERE load_key = ?)", loadKey);
    }

    /** The current runs on what a run delivered, however far down the flow, but for those that are to be left alone. */
    static List<StoredRun> downstreamOf(Sql sql, long key, Collection<Long> leftAlone) {
        Set<Long> seen = new HashSet<>(leftAlone);
        Deque<Long> open = new ArrayDeque<>(List.of(key));
        List<StoredRun> found = new ArrayList<>();
        while (!open.isEmpty()) {
            for (StoredRun later : where(sql, "r.upstream_run_key = ?", open.remove())) {
                if (seen.add(later.key())) {
                    open.add(later.key());
                    found.add(later);
                }
            }
        }
        return found.stream().filter(StoredRun::current).toList();
    }

    private static StoredRun read(ResultSet row) throws SQLException {
        String counted = row.getString("counted_totals");
        return new StoredRun(
                row.getLong("run_key"),
                row.getLong("batch_key"),
                row.getString("flowfile_uuid"),
                row.getString("processor_id"),
                row.getString("step"),
                RunOutcome.of(row.getString("outcome")),
                Objects.toString(row.getString("reason"), ""),
                row.getObject("superseded_by") == null,
                Sql.optionalLong(row, "halt_id"),
                row.getLong("records_in"),
                row.getLong("open_rejects"),
                ScreenTotals.decode(
                        row.getString("screen_keys"), counted == null ? row.getString("screen_totals") : counted));
    }
}
