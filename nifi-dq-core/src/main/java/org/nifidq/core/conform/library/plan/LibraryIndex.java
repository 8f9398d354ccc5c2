package org.nifidq.core.conform.library.plan;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.nifidq.core.conform.library.Library;
import org.nifidq.core.conform.library.model.LibraryRecord;
import org.nifidq.core.conform.match.MatchModel;
import org.nifidq.core.conform.match.MatchRecord;
import org.nifidq.core.support.threads.Workers;

/** Finds the library records that a record may match, at a cost that does not grow with the library. */
final class LibraryIndex {
    /** A key that more records share says little, so its block keeps only the first ones. Chosen by hand. */
    static final int BLOCK_SIZE = 50;

    /** How many of each record's likeliest matches are looked at, in two rounds. Chosen by hand. */
    static final int CANDIDATES = 8;

    private static final int ROUNDS = 2;
    private static final long[] EMPTY = {};

    /** By the size of a block, what sharing its key counts. */
    private static final double[] RARITY = IntStream.rangeClosed(0, BLOCK_SIZE)
            .mapToDouble(size -> Math.log((BLOCK_SIZE + 1.0) / Math.max(1, size)))
            .toArray();

    /** A listing is a record's number, followed by the size of its block in so many bits. */
    private static final int SIZE_BITS = 8;

    /** The likeliest comes first, and of equals the oldest. */
    private record Candidate(long number, double shared) implements Comparable<Candidate> {
        @Override
        public int compareTo(Candidate other) {
            return shared == other.shared ? Long.compare(number, other.number) : Double.compare(other.shared, shared);
        }
    }

    private final Library library;
    private final Workers workers;
    private final Optional<Shortlist> shortlist;
    private final Function<MatchRecord, long[]> keys;
    private final Function<MatchRecord, long[]> ruleKeys;

    /** The blocks of the latest search. */
    private Map<Long, long[]> blocks = Map.of();

    /** Without a {@code shortlist}, every candidate is opened. */
    LibraryIndex(PlanContext context, MatchModel model, List<String> columns, Optional<Shortlist> shortlist) {
        this.workers = context.workers();
        this.library = context.library();
        this.shortlist = shortlist;
        this.keys = model.blockingKeys(columns);
        this.ruleKeys = model.ruleKeys(columns);
    }

    static MatchRecord comparable(LibraryRecord record, List<String> columns) {
        List<@Nullable String> values = new ArrayList<>(columns.size());
        columns.forEach(column -> values.add(record.current().values().get(column)));
        return new MatchRecord(record.id().source(), record.id().key(), values);
    }

    /** Gives {@code open} the numbers of the records that agree with one of these on a rule, and of their likeliest matches. */
    void search(List<MatchRecord> records, LongPredicate isOpen, Consumer<Set<Long>> open) {
        List<long[]> own = workers.mapEach(records, keys);
        blocks = stored(own.stream()
                .flatMapToLong(LongStream::of)
                .sorted()
                .distinct()
                .boxed()
                .toList());
        open.accept(records.stream()
                .flatMapToLong(record -> LongStream.of(ruleKeys.apply(record)))
                .flatMap(key -> LongStream.of(block(key)))
                .filter(isOpen.negate())
                .boxed()
                .collect(Collectors.toSet()));
        // The likeliest records may all be of one entity. A second round looks past those that are open.
        List<List<Long>> tried = Collections.nCopies(records.size(), List.of());
        for (int round = 0; round < ROUNDS; round++) {
            List<List<Long>> earlier = tried;
            List<List<Long>> candidates = workers.mapEach(
                    IntStream.range(0, own.size()).boxed().toList(),
                    i -> likeliest(own.get(i), isOpen.or(earlier.get(i)::contains)));
            open.accept(shortlist
                    .map(list -> list.of(records, candidates))
                    .orElseGet(() -> candidates.stream().flatMap(List::stream).collect(Collectors.toSet())));
            tried = candidates;
        }
    }

    /** The stored block of each key, which is empty if there is none. Those of the latest search are not read again. */
    Map<Long, long[]> stored(List<Long> blockingKeys) {
        Map<Long, long[]> found = new HashMap<>(library.blocks(
                blockingKeys.stream().filter(key -> !blocks.containsKey(key)).toList()));
        blockingKeys.forEach(key -> found.putIfAbsent(key, block(key)));
        return found;
    }

    /** The records that share the most and the rarest of these keys. */
    private List<Long> likeliest(long[] own, LongPredicate passedOver) {
        List<Long> numbers = new ArrayList<>();
        Queue<Candidate> ranked = new PriorityQueue<>(candidates(own));
        while (numbers.size() < CANDIDATES / ROUNDS && !ranked.isEmpty()) {
            long number = ranked.remove().number();
            if (!passedOver.test(number)) {
                numbers.add(number);
            }
        }
        return numbers;
    }

    /** Every record that is listed under one of these keys. Sorting brings a record's listings together faster than a map does. */
    private List<Candidate> candidates(long[] own) {
        LongStream.Builder listings = LongStream.builder();
        for (long key : own) {
            long[] block = block(key);
            for (long number : block) {
                listings.add((number << SIZE_BITS) | Math.min(block.length, BLOCK_SIZE));
            }
        }
        long[] sorted = listings.build().toArray();
        Arrays.sort(sorted);
        List<Candidate> candidates = new ArrayList<>();
        double shared = 0;
        for (int i = 0; i < sorted.length; i++) {
            long number = sorted[i] >> SIZE_BITS;
            shared += RARITY[(int) (sorted[i] - (number << SIZE_BITS))];
            if (i + 1 == sorted.length || sorted[i + 1] >> SIZE_BITS != number) {
                candidates.add(new Candidate(number, shared));
                shared = 0;
            }
        }
        return candidates;
    }

    private long[] block(long key) {
        return blocks.getOrDefault(key, EMPTY);
    }
}
