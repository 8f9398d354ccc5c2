package org.nifidq.core.deliver.fact;

import com.google.common.collect.Lists;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import org.nifidq.core.conform.library.model.LibraryState;
import org.nifidq.core.deliver.fact.FactTable.FactGroup;
import org.nifidq.core.deliver.fact.FactTable.Move;
import org.nifidq.core.deliver.fact.MemberHistory.Member;
import org.nifidq.core.deliver.fact.RekeyLog.RekeyProgress;
import org.nifidq.core.model.value.BadInputException;
import org.nifidq.core.model.value.Message;
import org.nifidq.core.rulebook.Dataset;
import org.nifidq.core.rulebook.Rulebook;
import org.nifidq.core.support.threads.Termination;

/**
 * One pass over a fact table. It reads the facts of the rows that have changed, and of the Unknown member, and moves each to
 * the row that a lookup gives it now. That is where the re-keys would take it in their order. Unlike replaying them, it
 * does no harm when repeated, so a pass can follow a crash, or a load that committed late.
 */
public final class Rekeyer {
    /** A change is examined again for this long, because a load that was keyed before it may commit after it. */
    private static final Duration LOAD_TIME = Duration.ofHours(1);

    private static final int KEYS_AT_ONCE = 500;
    private static final int MOVES_AT_ONCE = 100_000;
    private static final int CACHED_RECORDS = 100_000;
    private static final int CACHED_SOURCES = 1000;

    /**
     * How a pass works.
     *
     * @param batchRows about how many facts one transaction moves
     * @param fullCheck how often every change that the library has ever had is examined
     */
    public record RekeySettings(int batchRows, Duration fullCheck) {}

    /**
     * The facts that a pass left where they were, or took from their member.
     *
     * @param waiting their new row is not in the warehouse yet
     * @param unrecognized they point to a member, but the library does not know their natural key; or their date is unreadable
     * @param orphaned they went to the Unknown member, since theirs was deleted or withdrawn
     */
    public record RekeyResult(long revision, long waiting, long unrecognized, long orphaned) {}

    private final Members members;
    private final Rulebook rulebook;
    private final Dataset dimension;
    private final FactTable table;
    private final RekeyLog log;
    private final RekeySettings settings;
    private final Map<String, SourceLookup> sources = new HashMap<>();
    private final Set<Long> waitingRows = new TreeSet<>();
    private final Set<Long> undelivered = new TreeSet<>();
    private MemberCache cache;
    private long waiting;
    private long unrecognized;
    private long orphaned;

    public Rekeyer(
            Members members,
            Rulebook rulebook,
            Dataset dimension,
            FactTable table,
            RekeyLog log,
            RekeySettings settings) {
        this.members = members;
        this.cache = new MemberCache(members, members.state(), CACHED_RECORDS);
        this.rulebook = rulebook;
        this.dimension = dimension;
        this.table = table;
        this.log = log;
        this.settings = settings;
    }

    /** {@code loadsBegan} is when the oldest load that is known to have just ended began, or else now. */
    public RekeyResult run(Instant now, Instant loadsBegan) {
        long revision = cache.state().revision();
        Optional<RekeyProgress> recent =
                log.progress().filter(last -> now.isBefore(last.fullCheck().plus(settings.fullCheck())));
        Set<Long> rows = new TreeSet<>(
                members.rowsChanged(recent.map(RekeyProgress::revision).orElse(0L), loadsBegan.minus(LOAD_TIME)));
        recent.ifPresent(last -> rows.addAll(last.waitingRows()));
        rows.remove(Member.UNKNOWN.surrogateKey());
        rekey(List.of(Member.UNKNOWN.surrogateKey()));
        Lists.partition(List.copyOf(rows), KEYS_AT_ONCE).forEach(this::rekey);
        log.advance(new RekeyProgress(
                revision, recent.map(RekeyProgress::fullCheck).orElse(now), List.copyOf(waitingRows)));
        return new RekeyResult(revision, waiting, unrecognized, orphaned);
    }

    /** Reads again as long as there are more moves than fit in memory. Only the last reading counts the facts that stay. */
    private void rekey(List<Long> surrogateKeys) {
        long waitingBefore = waiting;
        long unrecognizedBefore = unrecognized;
        List<Move> moves = new ArrayList<>();
        boolean more;
        do {
            waiting = waitingBefore;
            unrecognized = unrecognizedBefore;
            moves.clear();
            table.read(surrogateKeys, facts -> {
                moveOf(facts).filter(move -> !waits(move)).ifPresent(moves::add);
                return moves.size() < MOVES_AT_ONCE;
            });
            boolean full = moves.size() == MOVES_AT_ONCE;
            List<Move> current = moves;
            if (refresh()) {
                // A fact that was keyed at the new revision must not be moved back by the old one.
                unrecognized = unrecognizedBefore;
                current = moves.stream()
                        .flatMap(move -> moveOf(move.facts()).stream())
                        .toList();
            }
            more = (apply(current) || current.size() < moves.size()) && full;
        } while (more);
    }

    /** Says whether the library has changed since the cache was made. */
    private boolean refresh() {
        LibraryState state = members.state();
        if (state.revision() == cache.state().revision()) {
            return false;
        }
        cache = new MemberCache(members, state, CACHED_RECORDS);
        sources.clear();
        return true;
    }

    private Optional<Move> moveOf(FactGroup facts) {
        SourceLookup lookup = lookup(facts);
        @Nullable Object[] key = facts.naturalKey().toArray();
        boolean wasFound = facts.surrogateKey() != Member.UNKNOWN.surrogateKey();
        Optional<MemberHistory> history = lookup.find(key);
        // A key that the library never had says that a column is wrong, and not that the fact has lost its member.
        if (history.isEmpty() && !(wasFound && lookup.spellings(key).stream().anyMatch(members::hasLeft))) {
            unrecognized += wasFound ? facts.rows() : 0;
            return Optional.empty();
        }
        Optional<LocalDate> day = facts.date() == null
                ? members.firstDayOf(facts.surrogateKey()).or(() -> Optional.of(LocalDate.now(lookup.zone())))
                : lookup.day(facts.date());
        if (day.isEmpty()) {
            unrecognized += facts.rows();
            return Optional.empty();
        }
        Member right = history.map(rows -> rows.on(day.get())).orElse(Member.UNKNOWN);
        return right.surrogateKey() == facts.surrogateKey()
                ? Optional.empty()
                : Optional.of(new Move(facts, day.get(), right));
    }

    private SourceLookup lookup(FactGroup facts) {
        if (sources.size() > CACHED_SOURCES) {
            sources.clear();
        }
        SourceLookup lookup =
                sources.computeIfAbsent(facts.source(), name -> new SourceLookup(cache, rulebook, dimension, name));
        if (lookup.columns().size() != facts.naturalKey().size()) {
            throw new BadInputException(
                    "The key of '{}' is {}. Name as many Natural Key Columns, in that order.",
                    Message.setting(dimension.name()),
                    Message.setting(lookup.columns()));
        }
        return lookup;
    }

    /** Says whether reading again would find fewer moves. */
    private boolean apply(List<Move> moves) {
        Set<Long> targets = new TreeSet<>();
        moves.forEach(move -> targets.add(move.to().surrogateKey()));
        targets.remove(Member.UNKNOWN.surrogateKey());
        targets.removeAll(table.delivered(targets));
        boolean progressed = undelivered.addAll(targets);
        List<Move> batch = new ArrayList<>();
        long rows = 0;
        for (Move move : moves) {
            if (!waits(move)) {
                batch.add(move);
                rows += move.facts().rows();
            }
            if (rows >= settings.batchRows()) {
                progressed |= commit(batch);
                rows = 0;
            }
        }
        boolean movedRest = !batch.isEmpty() && commit(batch);
        return progressed || movedRest;
    }

    /** Counts the move as waiting if its new row is known not to be in the warehouse. */
    private boolean waits(Move move) {
        boolean waits = undelivered.contains(move.to().surrogateKey());
        if (waits) {
            waiting += move.facts().rows();
            waitingRows.add(move.facts().surrogateKey());
        }
        return waits;
    }

    /** The days are logged first, so that no crash can leave moved facts that nobody is told of. */
    private boolean commit(List<Move> batch) {
        Termination.check();
        AtomicBoolean moved = new AtomicBoolean();
        table.move(batch, rowsByDay -> {
            moved.set(!rowsByDay.isEmpty());
            log.moved(rowsByDay);
        });
        orphaned += batch.stream()
                .filter(move -> moved.get() && move.to().surrogateKey() == Member.UNKNOWN.surrogateKey())
                .mapToLong(move -> move.facts().rows())
                .sum();
        batch.clear();
        return moved.get();
    }
}
