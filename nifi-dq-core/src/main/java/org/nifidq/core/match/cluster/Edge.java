package org.nifidq.core.match.cluster;

import java.util.Comparator;
import org.nifidq.core.match.learn.Scorer;

/**
 * A pair that may be a match.
 *
 * @param penalty what rival candidates have taken from the log odds: zero or less
 */
public record Edge(int left, int right, double logOdds, double penalty) {
    static final Comparator<Edge> STRONGEST_FIRST = Comparator.comparingDouble(Edge::logOdds)
            .reversed()
            .thenComparingInt(Edge::left)
            .thenComparingInt(Edge::right);

    public double probability() {
        return Scorer.probability(logOdds);
    }
}
