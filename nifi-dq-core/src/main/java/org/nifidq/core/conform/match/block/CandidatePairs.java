package org.nifidq.core.conform.match.block;

import java.util.Arrays;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.nifidq.core.support.threads.Workers;

/**
 * The pairs to compare. Each record keeps a bounded number of partners, those that share the most and the smallest
 * blocks with it, so no input makes the work quadratic.
 */
public final class CandidatePairs {
    private static final int COMPARE_ALL_UP_TO = 100;

    // Chosen by hand on the development sets (see MatchEngine). They trade recall against time.
    private static final int MIN_PARTNERS = 30;
    private static final int PARTNERS_PER_TABLE = 400_000;
    private static final int NEIGHBOURS_EACH_SIDE = 4;
    private static final int SMALL_BLOCK_WEIGHT = 4;
    private static final int PAIRS_PER_THREE_PARTNERS = 2;

    private static final int WEIGHT_BITS = 8;

    private final int[][] partners;

    /** With {@code allIfFew}, a small table is compared in full, whatever its blocks. */
    public CandidatePairs(BlockIndex index, SourceRestriction sources, boolean allIfFew, Workers workers) {
        int records = index.records();
        int limit = sources.unique() || sources.sizes().length > 1
                ? Math.max(MIN_PARTNERS, Math.min(sources.sizes().length, COMPARE_ALL_UP_TO))
                : Math.clamp(PARTNERS_PER_TABLE / Math.max(1, records), MIN_PARTNERS, BlockingPlan.MAX_BLOCK);
        partners = new int[records][];
        workers.forEach(
                records,
                record -> partners[record] = allIfFew && records <= COMPARE_ALL_UP_TO
                        ? IntStream.range(0, records)
                                .filter(other -> sources.mayMatch(record, other))
                                .toArray()
                        : best(shared(record, index, sources), record, sources, limit));
    }

    /** Visits some of the record's partners, chosen so that over all records each pair comes once. */
    public void forEachPartner(int record, IntConsumer visitor) {
        for (int other : partners[record]) {
            if (record < other || !keeps(other, record)) {
                visitor.accept(other);
            }
        }
    }

    public boolean contains(int left, int right) {
        return keeps(left, right) || keeps(right, left);
    }

    /** About how many pairs there are: most are kept by both of their records. */
    public long estimatedPairs() {
        return Arrays.stream(partners).mapToLong(kept -> kept.length).sum() * PAIRS_PER_THREE_PARTNERS / 3;
    }

    private boolean keeps(int keeper, int kept) {
        return Arrays.binarySearch(partners[keeper], kept) >= 0;
    }

    /**
     * One entry for each block that the record shares with another: that record's number, then the block's weight.
     * Sorted.
     */
    private static int[] shared(int record, BlockIndex index, SourceRestriction sources) {
        int[] shared = new int[64];
        int count = 0;
        for (int block : index.blocksOf(record)) {
            int[] members = index.members(block);
            int from = 0;
            int to = members.length;
            int weight = 1;
            if (members.length > BlockingPlan.MAX_BLOCK) {
                // Records are numbered in the order of their values, so neighbours are the most alike.
                int place = Arrays.binarySearch(members, record);
                from = Math.max(0, place - NEIGHBOURS_EACH_SIDE);
                to = Math.min(members.length, place + NEIGHBOURS_EACH_SIDE + 1);
            } else {
                weight += (int) (SMALL_BLOCK_WEIGHT * Math.log(2.0 * BlockingPlan.MAX_BLOCK / members.length));
            }
            shared = count + to - from > shared.length ? Arrays.copyOf(shared, 2 * (count + to - from)) : shared;
            for (int i = from; i < to; i++) {
                if (sources.mayMatch(record, members[i])) {
                    shared[count++] = members[i] << WEIGHT_BITS | weight;
                }
            }
        }
        Arrays.sort(shared, 0, count);
        return Arrays.copyOf(shared, count);
    }

    /**
     * The partners with the most weight, in order: up to the limit from the record's own source, and as many from the
     * others. Ties go to the nearest records, so that a long run of copies stays connected.
     */
    private static int[] best(int[] shared, int record, SourceRestriction sources, int limit) {
        long[] ranked = new long[shared.length];
        int count = 0;
        long weight = 0;
        for (int i = 0; i < shared.length; i++) {
            int other = shared[i] >> WEIGHT_BITS;
            weight += shared[i] & ((1 << WEIGHT_BITS) - 1);
            if (i + 1 == shared.length || shared[i + 1] >> WEIGHT_BITS != other) {
                ranked[count++] = (-weight << (2 * BlockIndex.RECORD_BITS))
                        | (long) Math.abs(other - record) << BlockIndex.RECORD_BITS
                        | other;
                weight = 0;
            }
        }
        if (count > limit) {
            Arrays.sort(ranked, 0, count);
        }
        int[] kept = new int[Math.min(count, 2 * limit)];
        int inOwnSource = 0;
        int taken = 0;
        for (int i = 0; i < count && taken < kept.length; i++) {
            int other = (int) (ranked[i] & ((1 << BlockIndex.RECORD_BITS) - 1));
            boolean own = sources.same(record, other);
            if ((own ? inOwnSource : taken - inOwnSource) < limit) {
                kept[taken++] = other;
                inOwnSource += own ? 1 : 0;
            }
        }
        kept = Arrays.copyOf(kept, taken);
        Arrays.sort(kept);
        return kept;
    }
}
