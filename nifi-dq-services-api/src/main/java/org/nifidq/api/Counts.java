package org.nifidq.api;

/** What a run did with its records, unless it is halted. */
public record Counts(long in, long out, long rejected, long flagged) {
    public static final Counts NONE = new Counts(0, 0, 0, 0);
}
