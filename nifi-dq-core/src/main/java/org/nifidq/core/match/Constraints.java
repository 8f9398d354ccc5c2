package org.nifidq.core.match;

import java.util.List;

/** Decisions that outrank the model and every rule. Where they contradict each other, {@code different} wins. */
public record Constraints(List<Link> same, List<Link> different) {
    public static final Constraints NONE = new Constraints(List.of(), List.of());
}
