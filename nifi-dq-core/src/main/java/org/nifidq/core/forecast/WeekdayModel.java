package org.nifidq.core.forecast;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A mean for each day of the week, or for each hour of the week. */
public final class WeekdayModel implements Model {
    private static final int LEAST_WEEKS = 4;

    private final List<MeanModel> means;

    public WeekdayModel(Grain grain) {
        means = Stream.generate(() -> new MeanModel(LEAST_WEEKS, false))
                .limit(grain.cycle())
                .toList();
    }

    @Override
    public @Nullable Forecast peek(Period period, Observation observation) {
        return named(meanOf(period).peek(period, observation));
    }

    @Override
    public @Nullable Forecast next(Period period, Observation observation) {
        return named(meanOf(period).next(period, observation));
    }

    @Override
    public void transfer(State state) {
        means.forEach(mean -> mean.transfer(state));
    }

    private MeanModel meanOf(Period period) {
        return means.get(Math.floorMod(period.index(), means.size()));
    }

    private static @Nullable Forecast named(@Nullable Forecast forecast) {
        return forecast == null ? null : forecast.named("weekday");
    }
}
