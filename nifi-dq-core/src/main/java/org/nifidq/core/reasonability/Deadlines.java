package org.nifidq.core.reasonability;

import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.nifidq.core.event.Account;
import org.nifidq.core.event.Finding;
import org.nifidq.core.event.Ledger;
import org.nifidq.core.forecast.Period;
import org.nifidq.core.rule.Action;
import org.nifidq.core.rule.Batch;

/** The work that time alone brings for one track: periods whose wait is over, and a load that is overdue. */
public final class Deadlines {
    private final Entry entry;
    private final Track track;
    private final MeasurementStore store;
    private final Instant now;

    private Deadlines(Entry entry, Track track, MeasurementStore store, Instant now) {
        this.entry = entry;
        this.track = track;
        this.store = store;
        this.now = now;
    }

    /**
     * The entry's tracks that have such work.
     *
     * @param watched says which of the known tracks are the caller's to watch
     * @param expected the source to expect while none has ever sent a load, unless the entry names its own
     */
    public static List<Deadlines> of(
            Entry entry,
            MeasurementStore store,
            Instant now,
            Predicate<MeasurementStore.Known> watched,
            Optional<String> expected) {
        List<MeasurementStore.Known> known = store.tracks(entry.track("").dataset()).stream()
                .filter(each -> each.track().equals(entry.track(each.track().source())))
                .toList();
        Set<String> sources = new TreeSet<>();
        known.stream().filter(watched).forEach(each -> sources.add(each.track().source()));
        if (expected.isPresent()) {
            List<String> named = !entry.sources.isEmpty()
                    ? entry.sources
                    : known.isEmpty() || !expected.get().equals(Batch.UNKNOWN_SOURCE)
                            ? List.of(expected.get())
                            : List.of();
            named.stream()
                    .filter(source -> known.stream()
                            .noneMatch(each -> each.track().source().equalsIgnoreCase(source)))
                    .forEach(sources::add);
        }
        return sources.stream()
                .filter(source ->
                        entry.sources.isEmpty() || entry.sources.stream().anyMatch(source::equalsIgnoreCase))
                .map(source -> new Deadlines(entry, entry.track(source), store, now))
                .filter(work -> !work.due().isEmpty() || work.overdue().isPresent())
                .toList();
    }

    /** How many periods' measurements fit in memory together. */
    static int periodsAtOnce(Entry entry) {
        return Math.max(
                1,
                Measuring.MAX_CELLS / (entry.groupBy.isEmpty() ? Measuring.MAX_DISTRIBUTION_VALUES : entry.maxGroups));
    }

    public Track track() {
        return track;
    }

    /** The day of the latest period concerned. */
    public LocalDate date() {
        return Stream.concat(due().stream().map(PeriodRecord::period), overdue().stream())
                .max(Long::compare)
                .map(period -> entry.schedule.grain().startOf(period).toLocalDate())
                .orElse(LocalDate.ofInstant(now, entry.schedule.zone()));
    }

    public HistoryChange judge(Ledger ledger, String run) {
        Account account = ledger.open(entry.definition());
        Replay replay = new Replay(entry, track, store);
        NavigableMap<Long, Replay.Task> tasks = new TreeMap<>();
        Map<Long, List<byte[]>> totals = new HashMap<>();
        for (PeriodRecord waited : due()) {
            Instant end = entry.schedule.endOf(waited.period());
            boolean moreWindows = waited.stage() == PeriodRecord.Stage.WINDOW && end.isAfter(now);
            Groups groups = replay.stored(waited.period());
            totals.put(waited.period(), groups.save());
            tasks.put(
                    waited.period(),
                    new Replay.Task(
                            moreWindows ? waited.waiting(PeriodRecord.Stage.WINDOW, end, run) : waited.completed(run),
                            Verdicts.Role.UNATTENDED,
                            () -> groups));
        }
        replay.run(tasks, account);
        List<PeriodRecord> periods =
                new ArrayList<>(tasks.values().stream().map(Replay.Task::record).toList());
        List<Measurement.Sheet> sheets = new ArrayList<>(replay.sheets());
        overdue().ifPresent(index -> {
            Period period = entry.schedule.period(index);
            account.fail(
                    Finding.table(Wording.overdue(
                            entry,
                            track,
                            period,
                            entry.schedule.deadlineOf(index).orElseThrow())),
                    entry.onMissing.atMost(Action.TAG).action(),
                    entry.onMissing.severity());
            periods.add(PeriodRecord.empty(index, run));
            sheets.add(new Measurement.Sheet(
                    period.start(), false, List.of(Measurement.unjudged("", Double.NaN, Measurement.Outcome.MISSING))));
        });
        return new HistoryChange(
                track,
                OptionalLong.of(replay.revision()),
                Optional.empty(),
                List.of(),
                periods,
                totals,
                replay.snapshot(),
                sheets,
                false);
    }

    private List<PeriodRecord> due() {
        return store.due(track, now, periodsAtOnce(entry));
    }

    /** The latest period whose deadline has passed with no load and no event. */
    private Optional<Long> overdue() {
        return entry.schedule
                .latestDue(now)
                .filter(period -> !entry.schedule.isClosed(entry.schedule.period(period)))
                .filter(period -> store.periods(track, period, period).isEmpty());
    }
}
