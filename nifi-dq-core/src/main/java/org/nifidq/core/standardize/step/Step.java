package org.nifidq.core.standardize.step;

import java.util.List;
import java.util.function.Function;
import org.nifidq.core.standardize.text.DoubtException;
import org.nifidq.core.value.Row;
import org.nifidq.core.value.Values;

/** One entry of {@code steps}. {@code reads} names the other columns that it looks at. */
record Step(List<String> reads, Function<StepContext, Step.Bound> binder) {
    /** A step bound to a load. It is never given a missing value. */
    @FunctionalInterface
    interface Bound {
        Object apply(Object value, Row row) throws DoubtException;
    }

    @FunctionalInterface
    interface OnText {
        Object apply(String text) throws DoubtException;
    }

    static Step of(Function<StepContext, Bound> binder) {
        return new Step(List.of(), binder);
    }

    static Step onText(OnText change) {
        return of(context -> bound(change));
    }

    static Bound bound(OnText change) {
        return (value, row) -> change.apply(Values.text(value));
    }
}
