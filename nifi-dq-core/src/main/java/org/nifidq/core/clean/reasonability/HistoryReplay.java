package org.nifidq.core.clean.reasonability;

import com.google.common.base.Suppliers;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.nifidq.core.clean.forecast.CalendarPeriod;
import org.nifidq.core.clean.forecast.StateCodec;
import org.nifidq.core.clean.reasonability.history.ExpectedChange;
import org.nifidq.core.clean.reasonability.history.HistoryChange;
import org.nifidq.core.clean.reasonability.history.HistoryKey;
import org.nifidq.core.clean.reasonability.history.MeasuredPart;
import org.nifidq.core.clean.reasonability.history.Measurement;
import org.nifidq.core.clean.reasonability.history.MeasurementStore;
import org.nifidq.core.clean.reasonability.history.PeriodState;
import org.nifidq.core.clean.reasonability.metric.GroupAggregates;
import org.nifidq.core.model.event.RuleCollector;
import org.nifidq.core.model.value.Digests;

/**
 * Goes through a history's periods in order from its saved baseline, and judges those that a run has changed, each from
 * earlier ones only. The baseline is saved a few periods behind the latest, so a resend or a late load costs no more
 * than any other. Only a change to an earlier period means learning the whole history again.
 */
final class HistoryReplay {
    /**
     * A period to judge.
     *
     * @param groups all that it now holds
     */
    record Task(PeriodState state, PeriodJudge.Role role, Supplier<GroupAggregates> groups) {}

    private final ReasonabilityRule rule;
    private final HistoryKey historyKey;
    private final MeasurementStore store;
    private final MeasurementStore.HistoryState saved;
    private final Supplier<List<ExpectedChange>> expected;
    private final long learnedUntil;
    private final List<Measurement.OfPeriod> measurements = new ArrayList<>();
    private final Map<Long, Map<String, PeriodJudge.GroupFlag>> marks = new HashMap<>();
    private Optional<HistoryChange.Snapshot> snapshot = Optional.empty();

    HistoryReplay(ReasonabilityRule rule, HistoryKey historyKey, MeasurementStore store) {
        this.rule = rule;
        this.historyKey = historyKey;
        this.store = store;
        this.saved = store.state(historyKey);
        this.expected = Suppliers.memoize(() -> store.expectedChanges(historyKey));
        this.learnedUntil = !saved.baselineVersion().isEmpty()
                        && saved.baselineVersion().equals(baselineVersion(saved.learnedUntil()))
                ? saved.learnedUntil()
                : Long.MIN_VALUE;
    }

    long revision() {
        return saved.revision();
    }

    /** The first period that a change can reach without starting again. */
    long learnedUntil() {
        return learnedUntil;
    }

    /** Whether a steward has said that a period may have no load at all. */
    boolean expectsNoLoad(CalendarPeriod period) {
        return expected.get().stream()
                .anyMatch(change -> change.scope().series().orElse("").isEmpty()
                        && change.fills(period)
                        && change.excuses(Measurement.Outcome.MISSING));
    }

    /** All that a stored period holds. */
    GroupAggregates stored(long period) {
        return store.total(historyKey, period)
                .map(GroupAggregates.none(rule.metric)::add)
                .orElseGet(() -> sumOfParts(period, Optional.empty()));
    }

    GroupAggregates sumOfParts(long period, Optional<MeasuredPart> replacing) {
        GroupAggregates groups = GroupAggregates.none(rule.metric);
        store.parts(historyKey, period, replacing, groups::add);
        return groups;
    }

    void run(NavigableMap<Long, Task> tasks, RuleCollector collector) {
        if (tasks.isEmpty()) {
            return;
        }
        long from = tasks.firstKey() < learnedUntil() ? Long.MIN_VALUE : learnedUntil();
        Baseline baseline = new Baseline(rule, expected.get());
        if (from != Long.MIN_VALUE) {
            StateCodec.restore(store.baseline(historyKey), baseline::transfer);
        }
        NavigableMap<Long, PeriodState> periods = new TreeMap<>();
        store.periods(historyKey, from, Long.MAX_VALUE).forEach(state -> periods.put(state.period(), state));
        tasks.forEach((index, task) -> periods.put(index, task.state()));
        long saveAt = whereToSave(periods, from);
        for (PeriodState state :
                periods.headMap(Math.max(tasks.lastKey(), saveAt), true).values()) {
            CalendarPeriod period = rule.schedule.period(state.period());
            if (state.period() == saveAt) {
                snapshot = Optional.of(new HistoryChange.Snapshot(
                        baselineVersion(saveAt), saveAt, StateCodec.save(baseline::transfer)));
            }
            Task task = tasks.get(state.period());
            if (task != null) {
                judge(task, period, baseline, collector);
            } else if (state.isComplete() && !rule.schedule.isClosed(period)) {
                baseline.learn(period, stored(state.period()), reading -> {});
            }
        }
    }

    List<Measurement.OfPeriod> measurements() {
        return measurements;
    }

    Optional<HistoryChange.Snapshot> snapshot() {
        return snapshot;
    }

    Map<String, PeriodJudge.GroupFlag> marks(long period) {
        return marks.getOrDefault(period, Map.of());
    }

    /**
     * The period before which to save the baseline; {@code Long.MIN_VALUE} for not at all. Saving waits until it gains
     * several periods.
     */
    private long whereToSave(NavigableMap<Long, PeriodState> periods, long from) {
        List<Long> complete = periods.values().stream()
                .filter(PeriodState::isComplete)
                .map(PeriodState::period)
                .toList();
        int recent = rule.schedule.recentPeriods();
        boolean stale = from != learnedUntil();
        return complete.size() >= 2 * recent
                ? complete.get(complete.size() - recent)
                : stale ? periods.firstKey() : Long.MIN_VALUE;
    }

    /** A baseline is learned again when a steward has changed what is expected of the periods that it has learned. */
    private String baselineVersion(long until) {
        LocalDateTime end = rule.schedule.calendar().startOf(until);
        return expected.get().stream()
                .filter(change -> change.from().isBefore(end))
                .map(ExpectedChange::toString)
                .reduce(rule.baselineVersion, (version, change) -> Digests.ofParts(version, change));
    }

    private void judge(Task task, CalendarPeriod period, Baseline baseline, RuleCollector collector) {
        boolean partial = task.state().due().isPresent();
        PeriodJudge judge = new PeriodJudge(rule, collector, period, partial, task.role());
        if (rule.schedule.isClosed(period)) {
            new Baseline(rule, expected.get()).peek(period, task.groups().get(), judge::recordClosed);
        } else if (partial) {
            baseline.peek(period, task.groups().get(), judge::judge);
        } else {
            baseline.learn(period, task.groups().get(), judge::judge);
            baseline.findAbsentGroups(period, judge::judge);
        }
        measurements.add(judge.finish());
        marks.put(period.index(), judge.marks());
    }
}
