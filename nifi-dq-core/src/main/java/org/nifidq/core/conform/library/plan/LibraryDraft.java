package org.nifidq.core.conform.library.plan;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BinaryOperator;
import org.nifidq.core.conform.library.Library;
import org.nifidq.core.conform.library.journal.FormerRecord;
import org.nifidq.core.conform.library.model.IncomingRecord;
import org.nifidq.core.conform.library.model.LibraryRecord;
import org.nifidq.core.conform.library.model.LibraryState;
import org.nifidq.core.conform.library.model.LibraryViolation;
import org.nifidq.core.conform.library.model.RematchMove;
import org.nifidq.core.conform.library.model.StewardDecision;
import org.nifidq.core.conform.match.MatchLimits;

/** A working copy of the entities that an operation concerns, before and after it. It always holds whole entities. */
final class LibraryDraft {
    /** Few, since nothing is known of their sizes until they are read. */
    static final int ENTITIES_AT_ONCE = 500;

    private final Library library;
    private final LibraryState state;
    private final PieceSize size;
    private final Map<Long, LibraryRecord> before = new HashMap<>();
    private final SortedMap<Long, LibraryRecord> after = new TreeMap<>();
    private final Set<Long> entities = new HashSet<>();
    private final Map<StewardDecision.Subject, StewardDecision> latest = new HashMap<>();
    private final List<StewardDecision> decided = new ArrayList<>();
    private final List<LibraryViolation> violations = new ArrayList<>();
    private final SortedSet<Long> removed = new TreeSet<>();
    private final Set<Long> restored = new HashSet<>();
    private long broughtBack;
    private long characters;
    private long weight;
    private long lastRecord;
    private long lastMatchKey;
    private long lastSurrogateKey;

    /** Once its records weigh more than {@code size} allows, the draft throws {@link PieceSize.Overflow}. */
    LibraryDraft(Library library, LibraryState state, PieceSize size) {
        this.size = size;
        this.library = library;
        this.state = state;
        this.lastRecord = state.lastRecord();
        this.lastMatchKey = state.lastMatchKey();
        this.lastSurrogateKey = state.lastSurrogateKey();
    }

    /** Brings in the entities of these records, with the decisions about them. */
    void open(Collection<LibraryRecord> records) {
        openEntities(records.stream().map(LibraryRecord::matchKey).toList());
    }

    void openEntities(Collection<Long> matchKeys) {
        for (List<Long> some :
                Lists.partition(matchKeys.stream().filter(entities::add).toList(), ENTITIES_AT_ONCE)) {
            List<LibraryRecord> members = library.members(some);
            members.forEach(this::admit);
            readDecisions(members.stream().map(LibraryRecord::number).toList());
        }
    }

    boolean isOpen(long matchKey) {
        return entities.contains(matchKey);
    }

    /** Overflows now if so many more records like those that it has would not fit. */
    void expect(long records) {
        size.require(weight + weight / Math.max(1, after.size()) * records);
    }

    void openNumbered(Collection<Long> numbers) {
        List<Long> unread = numbers.stream()
                .filter(number -> !after.containsKey(number))
                .sorted()
                .toList();
        openEntities(library.matchKeysOf(unread));
    }

    void openAll() {
        library.forEachRecord(record -> {
            entities.add(record.matchKey());
            admit(record);
        });
        readDecisions(before.keySet());
    }

    LibraryRecord create(IncomingRecord incoming) {
        return new LibraryRecord(++lastRecord, incoming.id(), incoming.label(), LibraryRecord.UNMATCHED, 1, List.of());
    }

    /** Starts a record under the number and the key that it had before it was removed. */
    LibraryRecord bringBack(IncomingRecord incoming, FormerRecord former) {
        broughtBack++;
        restored.add(former.number());
        return new LibraryRecord(former.number(), incoming.id(), incoming.label(), former.matchKey(), 1, List.of());
    }

    /** Puts a record as it is without the loads that are taken back. One with no version left is removed. */
    void restore(LibraryRecord record) {
        restored.add(record.number());
        if (record.versions().isEmpty()) {
            after.remove(record.number());
            removed.add(record.number());
        } else {
            put(record);
        }
    }

    boolean isRestored(long number) {
        return restored.contains(number);
    }

    /** The removed records, as they were stored. */
    List<LibraryRecord> removed() {
        return removed.stream().map(number -> stored(number).orElseThrow()).toList();
    }

    /** Whether earlier revisions have removed records that may return. */
    boolean hasRemovedRecords() {
        return state.removedRecords() > 0;
    }

    /** Notes how a record is stored, without bringing in its entity. */
    void remember(LibraryRecord stored) {
        before.put(stored.number(), stored);
    }

    /** A stored record as the draft has it. One that is removed has no versions. */
    LibraryRecord now(LibraryRecord stored) {
        return removed.contains(stored.number())
                ? stored.withVersions(List.of())
                : after.getOrDefault(stored.number(), stored);
    }

    void put(LibraryRecord record) {
        removed.remove(record.number());
        if (after.put(record.number(), record) == null) {
            weight += size.weight(record.versions());
            size.require(weight);
            characters += PieceSize.characters(record.versions());
            MatchLimits.check(after.size(), characters);
        }
    }

    LibraryRecord get(long number) {
        return requireNonNull(after.get(number));
    }

    boolean holds(long number) {
        return after.containsKey(number);
    }

    /** Oldest first. */
    Collection<LibraryRecord> records() {
        return after.values();
    }

    Optional<LibraryRecord> stored(long number) {
        return Optional.ofNullable(before.get(number));
    }

    List<LibraryRecord> changed() {
        return after.values().stream()
                .filter(record -> !record.equals(before.get(record.number())))
                .toList();
    }

    /** The records that are in another entity than they are stored in. */
    List<RematchMove> moves(Map<Long, Long> aliases) {
        List<RematchMove> moves = new ArrayList<>();
        for (LibraryRecord record : records()) {
            long was = stored(record.number()).orElseThrow().matchKey();
            if (was != record.matchKey()) {
                boolean merged = aliases.getOrDefault(was, was) == record.matchKey();
                RematchMove.Kind kind = merged ? RematchMove.Kind.MERGE : RematchMove.Kind.SPLIT;
                moves.add(new RematchMove(record.id(), was, record.matchKey(), kind));
            }
        }
        return moves;
    }

    /** Oldest first. */
    List<StewardDecision> inForce() {
        return latest.values().stream()
                .filter(decision -> decision.verdict() != StewardDecision.Answer.REVOKE)
                .sorted(Comparator.comparingLong(StewardDecision::number))
                .toList();
    }

    Optional<StewardDecision> inForce(StewardDecision.Subject subject) {
        return Optional.ofNullable(latest.get(subject))
                .filter(decision -> decision.verdict() != StewardDecision.Answer.REVOKE);
    }

    long nextDecision() {
        return state.lastDecision() + decided.size() + 1;
    }

    void decide(StewardDecision decision) {
        decided.add(decision);
        latest.put(decision.subject(), decision);
    }

    List<StewardDecision> decided() {
        return decided;
    }

    void report(LibraryViolation violation) {
        violations.add(violation);
    }

    List<LibraryViolation> violations() {
        return violations;
    }

    /** By how many records the library has grown. */
    long growth() {
        return counted().size() - state.size();
    }

    long newMatchKey() {
        return ++lastMatchKey;
    }

    long newSurrogateKey() {
        return ++lastSurrogateKey;
    }

    /** The state that the draft began with, but with the numbers and keys that it has used up. */
    LibraryState counted() {
        return new LibraryState(
                state.revision(),
                lastRecord,
                removedRecords(),
                lastMatchKey,
                lastSurrogateKey,
                nextDecision() - 1,
                state.dimensionVersion(),
                state.modelVersion(),
                state.columns(),
                state.latestDay(),
                state.rules());
    }

    private long removedRecords() {
        return state.removedRecords() + removed.size() - broughtBack;
    }

    private void admit(LibraryRecord record) {
        before.put(record.number(), record);
        if (!holds(record.number()) && !removed.contains(record.number())) {
            put(record);
        }
    }

    void readDecisions(Collection<Long> records) {
        if (state.lastDecision() > 0) {
            BinaryOperator<StewardDecision> newer =
                    BinaryOperator.maxBy(Comparator.comparingLong(StewardDecision::number));
            library.decisions(records).forEach(decision -> latest.merge(decision.subject(), decision, newer));
        }
    }
}
