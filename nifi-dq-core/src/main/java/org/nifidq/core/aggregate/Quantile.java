package org.nifidq.core.aggregate;

import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.nifidq.core.spill.DecimalArray;
import org.nifidq.core.spill.LongArray;
import org.nifidq.core.spill.SortedNumbers;
import org.nifidq.core.spill.Spill;

/** An exact quantile. */
final class Quantile implements Accumulator {
    private final BigDecimal share;
    private final SortedNumbers numbers;
    private final LongArray found;
    private final DecimalArray results;
    private boolean computed;

    Quantile(BigDecimal share, Spill spill) {
        this.share = share;
        numbers = spill.sortedNumbers();
        found = spill.longs();
        results = spill.decimals();
    }

    @Override
    public void add(long group, List<Object> arguments) {
        numbers.add(group, (BigDecimal) arguments.getFirst(), 0);
        found.set(group, 1);
    }

    @Override
    public @Nullable Object result(long group) {
        if (!computed) {
            numbers.forEachGroup(
                    run -> results.set(run.group(), run.quantile(share).stripTrailingZeros()));
            computed = true;
        }
        return found.get(group) == 0 ? null : results.get(group);
    }
}
