package org.nifidq.core.reasonability;

import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.nifidq.core.forecast.Observation;
import org.nifidq.core.forecast.State;

/** One group's records in one period, reduced to what a metric needs. The aggregates of several loads add up to the period's. */
abstract sealed class Aggregate permits NumberAggregate, DistinctAggregate, DistributionAggregate {
    /** The name of a metric's only reading. */
    static final String WHOLE = "";

    private long records;

    /** Counts a record of the group, whether or not its value is added. */
    final void countRecord() {
        records++;
    }

    final long records() {
        return records;
    }

    final Aggregate plus(Aggregate other) {
        records += other.records;
        merge(other);
        return this;
    }

    final void transfer(State state) {
        records = state.of(records);
        transferValues(state);
    }

    /** Adds a number or a text, as the metric reads it, or null for a missing value. */
    abstract void add(@Nullable Object value);

    /** How many different values it is known to hold. */
    int heldValues() {
        return 0;
    }

    /** The metric's value under {@link #WHOLE}, or each value's share of a distribution. Empty where there is nothing to measure. */
    abstract Map<String, Observation> readings();

    abstract void merge(Aggregate other);

    abstract void transferValues(State state);
}
