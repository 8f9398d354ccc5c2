package org.nifidq.core.dimension;

import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/**
 * One row of a dimension. A row that a merge or a correction has replaced is kept for the facts that point to it, but is valid on
 * no day.
 *
 * @param mergedInto the entity that took this row's place
 */
public record DimensionRow(
        long surrogateKey,
        long matchKey,
        Period valid,
        Attributes attributes,
        @Nullable Long mergedInto) {
    /** The member that facts point to when the dimension has none for them. */
    public static final DimensionRow UNKNOWN =
            new DimensionRow(-1, -1, new Period(LocalDate.of(1900, 1, 1), Period.OPEN), Attributes.NONE, null);

    public DimensionRow retired(@Nullable Long successor) {
        return new DimensionRow(surrogateKey, matchKey, new Period(valid.from(), valid.from()), attributes, successor);
    }

    public DimensionRow erased() {
        return new DimensionRow(
                surrogateKey, matchKey, new Period(valid.from(), valid.from()), Attributes.NONE, mergedInto);
    }
}
