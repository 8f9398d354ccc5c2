package org.nifidq.store.star;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.nifidq.api.Run;
import org.nifidq.core.model.event.ErrorEvent;
import org.nifidq.core.model.event.RuleResult;
import org.nifidq.core.model.event.RunResult;
import org.nifidq.core.model.value.Values;
import org.nifidq.store.jdbc.BulkInsert;
import org.nifidq.store.jdbc.Sql;

/** Writes and removes error events with their details. */
public final class EventFacts {
    private static final int NUMBER_BITS = 32;
    private static final int CONDITION_LENGTH = 200;
    private static final List<String> TABLES = List.of("dq_error_event_detail_fact", "dq_error_event_fact");
    private static final String EVENT_COLUMNS =
            "error_event_key, run_key, date_key, batch_key, screen_key, source_key, object_key, event_time, grain, action, severity, record_id, record_number, column_name, observed_value, message, occurrences";
    private static final String DETAIL_COLUMNS =
            "error_event_key, detail_number, column_name, observed_value, expected_condition, is_replaced, replacement";

    private record Screened(long key, String condition) {}

    private EventFacts() {}

    public static void insert(
            Sql sql, Dimensions dimensions, Run run, long runKey, long batchKey, RunResult runResult, Instant time) {
        String dataset = run.batch().dataset();
        long date = dimensions.date(run.batch().businessDate());
        long object = dimensions.object(dataset);
        Map<String, Screened> screens = new HashMap<>();
        runResult.ruleResults().stream()
                .map(RuleResult::rule)
                .forEach(rule -> screens.put(
                        rule.id(),
                        new Screened(
                                dimensions.screen(dataset, rule),
                                Values.abbreviate(rule.expectation(), CONDITION_LENGTH))));
        Map<String, Long> sources = new HashMap<>();
        BulkInsert events = new BulkInsert(sql, "dq_error_event_fact", EVENT_COLUMNS);
        BulkInsert details = new BulkInsert(sql, "dq_error_event_detail_fact", DETAIL_COLUMNS);
        AtomicLong keys = new AtomicLong(firstKey(runKey));
        runResult.events().get().forEach(event -> {
            long key = keys.incrementAndGet();
            Screened screen = requireNonNull(screens.get(event.ruleId()));
            long source = sources.computeIfAbsent(
                    event.source(), name -> dimensions.source(run.rulebook().source(name)));
            events.add(
                    key,
                    runKey,
                    date,
                    batchKey,
                    screen.key(),
                    source,
                    object,
                    time,
                    event.grain().label(),
                    event.action().label(),
                    event.severity(),
                    event.recordId(),
                    event.recordNumber() == 0 ? null : event.recordNumber(),
                    event.columnNames(),
                    event.observedValues(),
                    event.message(),
                    event.occurrences());
            int number = 0;
            for (ErrorEvent.Detail detail : event.details()) {
                details.add(
                        key,
                        ++number,
                        detail.column(),
                        detail.observed(),
                        screen.condition(),
                        detail.replaced(),
                        detail.replacement());
            }
        });
        events.queueRest();
        details.queueRest();
    }

    /** Where the keys of a run's events begin. */
    public static long firstKey(long runKey) {
        return runKey << NUMBER_BITS;
    }

    public static long runOf(long eventKey) {
        return eventKey >> NUMBER_BITS;
    }

    public static void deleteRun(Sql sql, long runKey) {
        TABLES.forEach(table -> sql.update(
                "DELETE FROM " + table + " WHERE error_event_key >= ? AND error_event_key < ?",
                firstKey(runKey),
                firstKey(runKey + 1)));
    }

    /** Removes up to so many of the events from before a time, and says how many there were. */
    public static int deleteOldest(Sql sql, Instant before, int limit) {
        List<Long> keys = sql.query(
                "SELECT error_event_key FROM dq_error_event_fact WHERE event_time < ? ORDER BY event_time LIMIT ?",
                row -> row.getLong(1),
                before,
                limit);
        TABLES.forEach(
                table -> keys.forEach(key -> sql.queue("DELETE FROM " + table + " WHERE error_event_key = ?", key)));
        return keys.size();
    }
}
