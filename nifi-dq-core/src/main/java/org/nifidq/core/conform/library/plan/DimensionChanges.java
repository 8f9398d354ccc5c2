package org.nifidq.core.conform.library.plan;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.nifidq.core.conform.library.Library;
import org.nifidq.core.conform.library.model.EntityChange;
import org.nifidq.core.conform.library.model.LibraryRecord;
import org.nifidq.core.conform.library.model.Rekey;
import org.nifidq.core.conform.library.model.StewardDecision;
import org.nifidq.core.conform.survive.Survivorship;
import org.nifidq.core.deliver.dimension.DimensionRow;
import org.nifidq.core.deliver.dimension.RowHistoryBuilder;
import org.nifidq.core.deliver.dimension.ValidityPeriod;
import org.nifidq.core.support.threads.Workers;

/** What a draft does to the dimension: the rows that change, and the facts that must be re-keyed. */
final class DimensionChanges {
    private final LibraryDraft draft;
    private final RowHistoryBuilder history;
    private final Survivorship survivorship;
    private final LocalDate factsLoadedThrough;
    private final Map<Long, List<DimensionRow>> before = new HashMap<>();
    private final Map<Long, List<DimensionRow>> after = new HashMap<>();
    private final List<DimensionRow> rows = new ArrayList<>();
    private final Map<Long, EntityChange> changes = new LinkedHashMap<>();
    private final List<Rekey> rekeys = new ArrayList<>();
    private boolean overwritten;

    /** Facts of later days than {@code factsLoadedThrough} cannot be in the warehouse yet, and need no re-keying. */
    DimensionChanges(
            LibraryDraft draft, RowHistoryBuilder history, Survivorship survivorship, LocalDate factsLoadedThrough) {
        this.draft = draft;
        this.history = history;
        this.survivorship = survivorship;
        this.factsLoadedThrough = factsLoadedThrough;
    }

    /** Rebuilds the rows of each entity that one of these records is in or has left. */
    void rebuild(Library library, Collection<LibraryRecord> touched, Map<Long, Long> aliases, Workers workers) {
        Set<Long> entities = new TreeSet<>();
        Map<Long, List<LibraryRecord>> leavers = new HashMap<>();
        Set<Long> restored = new HashSet<>();
        for (LibraryRecord record : touched) {
            entities.add(record.matchKey());
            if (draft.isRestored(record.number())) {
                restored.add(record.matchKey());
            }
            draft.stored(record.number()).map(LibraryRecord::matchKey).ifPresent(was -> {
                entities.add(was);
                if (aliases.getOrDefault(was, was) != record.matchKey()) {
                    leavers.computeIfAbsent(was, unused -> new ArrayList<>()).add(record);
                }
            });
        }
        List<DimensionRow> stored = library.rowsOf(entities);
        Set<Long> known = stored.stream().map(DimensionRow::matchKey).collect(Collectors.toSet());
        before.putAll(stored.stream()
                .filter(row -> !row.valid().isEmpty())
                .sorted(Comparator.comparing(row -> row.valid().from()))
                .collect(Collectors.groupingBy(DimensionRow::matchKey)));
        Map<Long, List<DimensionRow>> retired = stored.stream()
                .filter(row -> row.valid().isEmpty() && restored.contains(row.matchKey()))
                .collect(Collectors.groupingBy(DimensionRow::matchKey));
        Map<Long, List<LibraryRecord>> members =
                draft.records().stream().collect(Collectors.groupingBy(LibraryRecord::matchKey));
        Map<Long, List<StewardDecision>> chosen = draft.inForce().stream()
                .filter(decision -> decision.verdict() == StewardDecision.Answer.VALUE && draft.holds(decision.left()))
                .collect(Collectors.groupingBy(
                        decision -> draft.get(decision.left()).matchKey()));
        Iterator<List<RowHistoryBuilder.Stretch>> timelines = workers.mapEach(
                        List.copyOf(entities),
                        entity -> GoldenTimeline.of(
                                members.getOrDefault(entity, List.of()),
                                chosen.getOrDefault(entity, List.of()),
                                survivorship))
                .iterator();
        for (long entity : entities) {
            workers.checkCancelled();
            boolean split = leavers.containsKey(entity) || restored.contains(entity);
            List<DimensionRow> reusable = retired.getOrDefault(entity, List.of());
            after.put(
                    entity,
                    history.rows(entity, timelines.next(), before(entity), reusable, split, draft::newSurrogateKey));
            compare(entity, aliases.get(entity), known.contains(entity));
        }
        for (long entity : entities) {
            leavers.getOrDefault(entity, List.of()).forEach(leaver -> rekey(entity, leaver.matchKey(), leaver));
            rekey(entity, aliases.getOrDefault(entity, entity), null);
        }
    }

    /** Blanks the rows of these entities and their aliases, and the retired rows that they replaced, which may be another entity's since a split. */
    void erase(Library library, Set<Long> entities) {
        Set<Long> seen = new HashSet<>();
        List<DimensionRow> found = library.rowsOf(Stream.concat(entities.stream(), library.aliases(entities).stream())
                .toList());
        while (!found.isEmpty()) {
            List<Long> keys = found.stream().map(DimensionRow::surrogateKey).toList();
            seen.addAll(keys);
            found.forEach(row -> emit(row.erased(), EntityChange.REMOVED));
            overwritten = true;
            found = library.rows(library.predecessors(keys)).stream()
                    .filter(row -> row.valid().isEmpty() && !seen.contains(row.surrogateKey()))
                    .toList();
        }
    }

    List<DimensionRow> rows() {
        return rows;
    }

    Map<Long, EntityChange> changes() {
        return changes;
    }

    List<Rekey> rekeys() {
        return rekeys;
    }

    boolean overwritten() {
        return overwritten;
    }

    private void compare(long entity, @Nullable Long mergedInto, boolean known) {
        List<DimensionRow> now = after(entity);
        boolean alive = !now.isEmpty() && now.getLast().valid().isOpen();
        EntityChange change = mergedInto != null
                ? EntityChange.MERGED
                : !alive ? EntityChange.REMOVED : known ? EntityChange.UPDATED : EntityChange.NEW;
        Map<Long, DimensionRow> old =
                before(entity).stream().collect(Collectors.toMap(DimensionRow::surrogateKey, row -> row));
        Set<Long> kept = now.stream().map(DimensionRow::surrogateKey).collect(Collectors.toSet());
        before(entity).stream()
                .filter(row -> !kept.contains(row.surrogateKey()))
                .forEach(row -> emit(row.retired(mergedInto), change));
        now.stream().filter(row -> !row.equals(old.get(row.surrogateKey()))).forEach(row -> emit(row, change));
        overwritten |= !now.isEmpty()
                && !old.isEmpty()
                && history.overwrites(before(entity).getLast(), now.getLast());
    }

    private void rekey(long from, long to, @Nullable LibraryRecord only) {
        Set<Long> kept = after(to).stream().map(DimensionRow::surrogateKey).collect(Collectors.toSet());
        for (DimensionRow old : before(from)) {
            for (DimensionRow row : after(to)) {
                ValidityPeriod days = old.valid().overlap(row.valid());
                boolean onTime =
                        kept.contains(old.surrogateKey()) && days.from().isAfter(factsLoadedThrough);
                if (!days.isEmpty() && old.surrogateKey() != row.surrogateKey() && !onTime) {
                    rekeys.add(new Rekey(old.surrogateKey(), row.surrogateKey(), days, only));
                }
            }
        }
    }

    private void emit(DimensionRow row, EntityChange change) {
        rows.add(row);
        changes.put(row.surrogateKey(), change);
    }

    private List<DimensionRow> before(long entity) {
        return before.getOrDefault(entity, List.of());
    }

    private List<DimensionRow> after(long entity) {
        return after.getOrDefault(entity, List.of());
    }
}
