package org.nifidq.core.dimension;

import java.time.LocalDate;

/** The days from {@code from} up to, but not including, {@code to}. */
public record Period(LocalDate from, LocalDate to) {
    /** The end of a period that has not ended. */
    public static final LocalDate OPEN = LocalDate.of(9999, 12, 31);

    public boolean isEmpty() {
        return !from.isBefore(to);
    }

    public boolean isOpen() {
        return to.equals(OPEN);
    }

    public Period overlap(Period other) {
        return new Period(from.isAfter(other.from) ? from : other.from, to.isBefore(other.to) ? to : other.to);
    }
}
