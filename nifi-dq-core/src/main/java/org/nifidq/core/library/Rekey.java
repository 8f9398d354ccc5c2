package org.nifidq.core.library;

import org.jspecify.annotations.Nullable;
import org.nifidq.core.dimension.Period;

/**
 * Facts of these days that point to the old surrogate key belong to the new one.
 *
 * @param only after a split, the one source record whose facts move
 */
public record Rekey(
        long oldKey, long newKey, Period days, @Nullable LibraryRecord only) {}
