package org.nifidq.core.match.cluster;

/** Why two clusters may not be merged, whatever their score. */
public sealed interface Obstacle {
    /** Someone has decided that two of their records are different. */
    record Decision() implements Obstacle {}

    /** Both hold a record of one source, under {@code unique_per_source}. */
    record SameSource() implements Obstacle {}

    /** They hold different values in a {@code never_conflict} column. */
    record Conflict(String column) implements Obstacle {}
}
