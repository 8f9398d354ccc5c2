package org.nifidq.core.aggregate;

import java.math.BigDecimal;
import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.nifidq.core.screen.Axis;
import org.nifidq.core.spill.DecimalArray;
import org.nifidq.core.spill.LongArray;
import org.nifidq.core.spill.Spill;
import org.nifidq.core.value.ValueType;

/** The greatest value or, with a sign of -1, the least. */
final class Extreme implements Accumulator {
    private final Axis axis;
    private final ZoneId zone;
    private final int sign;
    private final LongArray found;
    private final DecimalArray places;

    Extreme(ValueType type, ZoneId zone, int sign, Spill spill) {
        this.axis = Axis.of(type);
        this.zone = zone;
        this.sign = sign;
        this.found = spill.longs();
        this.places = spill.decimals();
    }

    @Override
    public void add(long group, List<Object> arguments) {
        BigDecimal place = axis.place(arguments.getFirst(), zone);
        if (found.get(group) == 0 || place.compareTo(places.get(group)) * sign > 0) {
            found.set(group, 1);
            places.set(group, place);
        }
    }

    @Override
    public @Nullable Object result(long group) {
        return found.get(group) == 0 ? null : axis.value(places.get(group), zone);
    }
}
