package org.nifidq.core.match.learn;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.nifidq.core.match.block.Sources;

/**
 * Under {@code unique_per_source} a record has at most one partner in each other source, so its candidates there
 * compete. Belief propagation shares the probability out among them.
 */
public final class Rivals {
    private static final int ROUNDS = 8;
    private static final double MAX_LOG_ODDS = 300;

    /** For each end of each pair, the place that it asks for: one record's partner in one source. */
    private final int[] places;

    private final int placeCount;

    /** Takes the two records of each pair, one after the other. */
    public Rivals(int[] ends, Sources sources) {
        Map<Long, Integer> known = new HashMap<>();
        places = new int[ends.length];
        for (int end = 0; end < ends.length; end++) {
            places[end] =
                    known.computeIfAbsent((long) sources.of(ends[end ^ 1]) << 32 | ends[end], place -> known.size());
        }
        placeCount = known.size();
    }

    /** What the competition adds to each pair's log odds: zero or less. */
    public double[] penalties(double[] logOdds) {
        double[] odds = Arrays.stream(logOdds, 0, places.length / 2)
                .map(value -> Math.exp(Math.min(value, MAX_LOG_ODDS)))
                .toArray();
        double[] free = new double[places.length];
        Arrays.fill(free, 1);
        for (int round = 0; round < ROUNDS; round++) {
            free = propagate(odds, free);
        }
        double[] penalties = new double[odds.length];
        for (int pair = 0; pair < odds.length; pair++) {
            penalties[pair] = Math.log(free[2 * pair]) + Math.log(free[2 * pair + 1]);
        }
        return penalties;
    }

    /** The chance that each end's place is not taken by a rival. The best claim is kept apart, or it would swamp the sum. */
    private double[] propagate(double[] odds, double[] free) {
        double[] best = new double[placeCount];
        double[] rest = new double[placeCount];
        for (int end = 0; end < places.length; end++) {
            double claim = odds[end / 2] * free[end ^ 1];
            rest[places[end]] += Math.min(claim, best[places[end]]);
            best[places[end]] = Math.max(claim, best[places[end]]);
        }
        double[] next = new double[places.length];
        for (int end = 0; end < places.length; end++) {
            next[end] = 1 / (1 + rest[places[end]] + (best[places[end]] - odds[end / 2] * free[end ^ 1]));
        }
        return next;
    }
}
