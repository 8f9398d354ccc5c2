package org.nifidq.core.conform.match;

import java.util.List;

/**
 * What is settled before a table is matched. Decisions outrank the model and every rule, and where they contradict each
 * other, {@code different} wins.
 *
 * @param established a record of each entity that already has a durable key
 * @param mergeThreshold the probability above which the model joins two such entities
 */
public record MatchConstraints(
        List<RecordPair> same, List<RecordPair> different, List<Integer> established, double mergeThreshold) {
    public static final MatchConstraints NONE = new MatchConstraints(List.of(), List.of());

    public MatchConstraints(List<RecordPair> same, List<RecordPair> different) {
        this(same, different, List.of(), 0);
    }
}
