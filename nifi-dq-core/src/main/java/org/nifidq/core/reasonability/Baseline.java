package org.nifidq.core.reasonability;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.nifidq.core.forecast.Forecast;
import org.nifidq.core.forecast.Model;
import org.nifidq.core.forecast.Observation;
import org.nifidq.core.forecast.Period;
import org.nifidq.core.forecast.State;

/** What each group of a track has learned from the periods so far. */
final class Baseline {
    private static final int MAX_REMEMBERED_VALUES = 2 * Measuring.MAX_DISTRIBUTION_VALUES;

    /** A distribution has a model for each value. Its {@code WHOLE} model learns a share of zero, which is any new value's past. */
    private record Group(Attendance attendance, Map<String, Model> models) {}

    private final Entry entry;
    private final Map<String, Group> groups = new LinkedHashMap<>();

    Baseline(Entry entry) {
        this.entry = entry;
    }

    /** Forecasts a complete period, names the groups that it lacks, and learns from it. */
    void learn(Period period, Groups reported, Consumer<Reading> readings) {
        reported.byName().forEach((name, aggregate) -> read(period, name, aggregate, true, readings));
        if (groups.size() > entry.maxGroups) {
            forgetLongestAbsent();
        }
    }

    /** Forecasts a partial period, and learns nothing. */
    void peek(Period period, Groups reported, Consumer<Reading> readings) {
        reported.byName().forEach((name, aggregate) -> read(period, name, aggregate, false, readings));
    }

    /** The groups that usually report in such a period, and are not known to have done so. */
    void absentees(Period period, Consumer<Reading> readings) {
        groups.forEach((name, group) -> {
            if (group.attendance().last() < period.index()
                    && !period.isHoliday()
                    && group.attendance().usuallyReports(period.index())) {
                Model model = entry.metric.isShare() ? null : group.models().get(Aggregate.WHOLE);
                readings.accept(new Reading(
                        name,
                        Aggregate.WHOLE,
                        Double.NaN,
                        model == null ? null : model.peek(period, Observation.of(0))));
            }
        });
    }

    void transfer(State state) {
        state.of(groups, this::newGroup, (group, saved) -> {
            group.attendance().transfer(saved);
            saved.of(group.models(), this::newModel, Model::transfer);
        });
    }

    private void read(Period period, String name, Aggregate aggregate, boolean learn, Consumer<Reading> readings) {
        Map<String, Observation> observations = aggregate.readings();
        if (observations.isEmpty()) {
            return;
        }
        Group group =
                learn ? groups.computeIfAbsent(name, unused -> newGroup()) : groups.getOrDefault(name, newGroup());
        boolean distribution = entry.metric.statistic() == Metric.Statistic.DISTRIBUTION;
        if (distribution) {
            observations = withVanishedValues(group, observations, learn);
        }
        observations.forEach((value, observation) -> {
            Forecast forecast;
            if (entry.expectation.isDeclared()) {
                forecast = entry.expectation.declared(value, observation, aggregate.records());
            } else {
                Model known = group.models().get(value);
                forecast = learn
                        ? group.models()
                                .computeIfAbsent(value, unused -> newModel())
                                .next(period, observation)
                        : known == null ? null : known.peek(period, observation);
            }
            if (!distribution || !value.equals(Aggregate.WHOLE)) {
                readings.accept(new Reading(name, value, observation.value(), forecast));
            }
        });
        if (learn) {
            group.attendance().report(period.index());
        }
    }

    /** Adds a share of zero for each known value that did not come, and gives each new value its past. */
    private Map<String, Observation> withVanishedValues(Group group, Map<String, Observation> shares, boolean learn) {
        Map<String, Model> models = group.models();
        Observation none = new Observation(0, shares.values().iterator().next().trials());
        Map<String, Observation> all = new TreeMap<>(shares);
        if (learn && !entry.expectation.isDeclared()) {
            if (models.size() > MAX_REMEMBERED_VALUES) {
                models.keySet().removeIf(value -> !shares.containsKey(value) && !value.equals(Aggregate.WHOLE));
            }
            Model unseen = models.computeIfAbsent(Aggregate.WHOLE, unused -> newModel());
            shares.keySet().forEach(value -> models.computeIfAbsent(value, unused -> copyOf(unseen)));
        }
        models.keySet().forEach(value -> all.putIfAbsent(value, none));
        entry.expectation.shares().keySet().forEach(value -> all.putIfAbsent(value, none));
        return all;
    }

    private void forgetLongestAbsent() {
        groups.entrySet().stream()
                .sorted(Comparator.comparingLong(
                        group -> group.getValue().attendance().last()))
                .limit(groups.size() - (long) entry.maxGroups)
                .map(Map.Entry::getKey)
                .toList()
                .forEach(groups::remove);
    }

    private Model copyOf(Model model) {
        Model copy = newModel();
        State.restore(State.save(model::transfer), copy::transfer);
        return copy;
    }

    private Group newGroup() {
        return new Group(new Attendance(entry.schedule.grain()), new LinkedHashMap<>(2));
    }

    private Model newModel() {
        return entry.expectation.newModel(entry.schedule.grain());
    }
}
