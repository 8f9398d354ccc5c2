package org.nifidq.core.reasonability;

import java.util.Comparator;
import org.nifidq.core.rule.Action;
import org.nifidq.core.rule.Policy;
import org.nifidq.core.settings.Section;

/** What one finding does. */
record Consequence(Action action, int severity) {
    static final Comparator<Consequence> GRAVITY =
            Comparator.comparing(Consequence::action).thenComparingInt(Consequence::severity);

    static Consequence parse(Section section, Consequence fallback) {
        return new Consequence(
                section.choice("action", fallback.action),
                section.integer("severity", 1, Policy.MAX_SEVERITY, fallback.severity));
    }

    Consequence atMost(Action gravest) {
        return action.compareTo(gravest) > 0 ? new Consequence(gravest, severity) : this;
    }
}
