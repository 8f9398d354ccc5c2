package org.nifidq.core.rule;

import java.util.List;
import org.nifidq.core.settings.Section;

/** What a rule's failures do. {@code detail} is how many of them per run are kept as events of their own. */
public record Policy(Action action, int severity, List<Escalation> escalations, int detail) {
    public static final int MAX_SEVERITY = 10;
    public static final Policy DEFAULT = new Policy(Action.TAG, 5, List.of(), 10_000);

    public static Policy parse(Section section) {
        int severity = section.integer("severity", 1, MAX_SEVERITY, DEFAULT.severity);
        int detail = section.text("detail", "").equals("all")
                ? Integer.MAX_VALUE
                : section.integer("detail", 0, Integer.MAX_VALUE, DEFAULT.detail);
        return new Policy(
                section.choice("action", DEFAULT.action),
                severity,
                section.sections("escalate").stream()
                        .map(step -> Escalation.parse(step, severity))
                        .toList(),
                detail);
    }

    /** The highest severity that a failure can reach. */
    public int worstSeverity() {
        return escalations.stream().mapToInt(Escalation::severity).reduce(severity, Math::max);
    }
}
