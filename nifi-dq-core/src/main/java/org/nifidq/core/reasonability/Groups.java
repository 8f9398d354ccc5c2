package org.nifidq.core.reasonability;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.nifidq.core.forecast.State;

/** The aggregate of each group in one period. An entry without {@code group_by} has one group, whose name is empty. */
record Groups(Metric metric, Map<String, Aggregate> byName) {
    static Groups none(Metric metric) {
        return new Groups(metric, new LinkedHashMap<>());
    }

    Aggregate get(String name) {
        return byName.computeIfAbsent(name, unused -> metric.newAggregate());
    }

    long records() {
        return byName.values().stream().mapToLong(Aggregate::records).sum();
    }

    List<byte[]> save() {
        return State.save(this::transfer);
    }

    /** Adds saved groups to these. */
    Groups add(List<byte[]> saved) {
        if (byName.isEmpty()) {
            State.restore(saved, this::transfer);
        } else {
            none(metric).add(saved).byName.forEach((name, aggregate) -> byName.merge(name, aggregate, Aggregate::plus));
        }
        return this;
    }

    private void transfer(State state) {
        state.of(byName, metric::newAggregate, Aggregate::transfer);
    }
}
