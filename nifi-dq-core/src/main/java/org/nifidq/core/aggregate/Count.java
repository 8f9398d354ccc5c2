package org.nifidq.core.aggregate;

import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.nifidq.core.spill.KeyTable;
import org.nifidq.core.spill.LongArray;
import org.nifidq.core.spill.Spill;
import org.nifidq.core.value.Keys;
import org.nifidq.core.value.Values;

/** Counts rows, or their distinct arguments. */
final class Count implements Accumulator {
    private final LongArray counts;
    private final @Nullable KeyTable seen;

    Count(boolean distinct, Spill spill) {
        counts = spill.longs();
        seen = distinct ? spill.keys(0) : null;
    }

    @Override
    public void add(long group, List<Object> arguments) {
        if (seen != null) {
            long before = seen.size();
            seen.add(group + "|"
                    + Keys.join(arguments.stream().map(Values::canonical).toList()));
            if (seen.size() == before) {
                return;
            }
        }
        counts.increment(group);
    }

    @Override
    public Object result(long group) {
        return BigDecimal.valueOf(counts.get(group));
    }
}
