package org.nifidq.core.match;

import java.util.List;

/**
 * What is settled before a table is matched. Decisions outrank the model and every rule, and where they contradict each
 * other, {@code different} wins.
 *
 * @param established a record of each entity that already has a durable key
 * @param mergeThreshold the probability above which the model joins two such entities
 */
public record Constraints(List<Link> same, List<Link> different, List<Integer> established, double mergeThreshold) {
    public static final Constraints NONE = new Constraints(List.of(), List.of());

    public Constraints(List<Link> same, List<Link> different) {
        this(same, different, List.of(), 0);
    }
}
