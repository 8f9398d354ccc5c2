package org.nifidq.core.reasonability;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.nifidq.core.event.Account;
import org.nifidq.core.forecast.Period;
import org.nifidq.core.forecast.State;

/**
 * Walks a track's periods in order from its saved baseline, and judges those that a run has changed, each from earlier ones only.
 * The baseline is saved a few periods behind the latest, so a resend or a late load costs no more than any other. Only a change
 * to a period before that starts again from the beginning.
 */
final class Replay {
    /**
     * A period to judge.
     *
     * @param groups all that it now holds
     */
    record Task(PeriodRecord record, Verdicts.Role role, Supplier<Groups> groups) {}

    private final Entry entry;
    private final Track track;
    private final MeasurementStore store;
    private final MeasurementStore.Standing standing;
    private final List<Measurement.Sheet> sheets = new ArrayList<>();
    private final Map<Long, Map<String, Verdicts.Mark>> marks = new HashMap<>();
    private Optional<HistoryChange.Snapshot> snapshot = Optional.empty();

    Replay(Entry entry, Track track, MeasurementStore store) {
        this.entry = entry;
        this.track = track;
        this.store = store;
        this.standing = store.standing(track);
    }

    long revision() {
        return standing.revision();
    }

    /** The first period that a change can reach without starting again. */
    long learnedUntil() {
        return standing.baselineVersion().equals(entry.baselineVersion) ? standing.learnedUntil() : Long.MIN_VALUE;
    }

    /** All that a stored period holds. */
    Groups stored(long period) {
        return store.total(track, period)
                .map(Groups.none(entry.metric)::add)
                .orElseGet(() -> sumOfParts(period, Optional.empty()));
    }

    Groups sumOfParts(long period, Optional<Delivery> replacing) {
        Groups groups = Groups.none(entry.metric);
        store.parts(track, period, replacing, groups::add);
        return groups;
    }

    void run(NavigableMap<Long, Task> tasks, Account account) {
        if (tasks.isEmpty()) {
            return;
        }
        long from = tasks.firstKey() < learnedUntil() ? Long.MIN_VALUE : learnedUntil();
        Baseline baseline = new Baseline(entry);
        if (from != Long.MIN_VALUE) {
            State.restore(store.baseline(track), baseline::transfer);
        }
        NavigableMap<Long, PeriodRecord> periods = new TreeMap<>();
        store.periods(track, from, Long.MAX_VALUE).forEach(record -> periods.put(record.period(), record));
        tasks.forEach((index, task) -> periods.put(index, task.record()));
        long saveAt = whereToSave(periods, from);
        for (PeriodRecord record :
                periods.headMap(Math.max(tasks.lastKey(), saveAt), true).values()) {
            Period period = entry.schedule.period(record.period());
            if (record.period() == saveAt) {
                snapshot = Optional.of(
                        new HistoryChange.Snapshot(entry.baselineVersion, saveAt, State.save(baseline::transfer)));
            }
            Task task = tasks.get(record.period());
            if (task != null) {
                judge(task, period, baseline, account);
            } else if (record.isComplete() && !entry.schedule.isClosed(period)) {
                baseline.learn(period, stored(record.period()), reading -> {});
            }
        }
    }

    List<Measurement.Sheet> sheets() {
        return sheets;
    }

    Optional<HistoryChange.Snapshot> snapshot() {
        return snapshot;
    }

    Map<String, Verdicts.Mark> marks(long period) {
        return marks.getOrDefault(period, Map.of());
    }

    /** The period before which to save the baseline; the lowest number for not at all. Saving waits until it gains several periods. */
    private long whereToSave(NavigableMap<Long, PeriodRecord> periods, long from) {
        List<Long> complete = periods.values().stream()
                .filter(PeriodRecord::isComplete)
                .map(PeriodRecord::period)
                .toList();
        int recent = entry.schedule.recentPeriods();
        boolean stale = from != learnedUntil();
        return complete.size() >= 2 * recent
                ? complete.get(complete.size() - recent)
                : stale ? periods.firstKey() : Long.MIN_VALUE;
    }

    private void judge(Task task, Period period, Baseline baseline, Account account) {
        boolean partial = task.record().due().isPresent();
        Verdicts verdicts = new Verdicts(entry, account, period, partial, task.role());
        if (entry.schedule.isClosed(period)) {
            new Baseline(entry).peek(period, task.groups().get(), verdicts::note);
        } else if (partial) {
            baseline.peek(period, task.groups().get(), verdicts::judge);
        } else {
            baseline.learn(period, task.groups().get(), verdicts::judge);
            baseline.absentees(period, verdicts::judge);
        }
        sheets.add(verdicts.finish());
        marks.put(period.index(), verdicts.marks());
    }
}
