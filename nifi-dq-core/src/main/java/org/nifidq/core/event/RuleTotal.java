package org.nifidq.core.event;

import org.nifidq.core.rule.Action;
import org.nifidq.core.rule.Category;
import org.nifidq.core.rule.RuleDefinition;

/** One version of a rule with its totals, as the store gives them back. */
public record RuleTotal(
        String ruleId, String version, String check, Category category, Action action, int worstSeverity, Tally tally) {
    public RuleTotal with(Tally other) {
        return new RuleTotal(ruleId, version, check, category, action, worstSeverity, other);
    }

    public static RuleTotal of(RuleDefinition rule, Tally tally) {
        return new RuleTotal(
                rule.id(),
                rule.version(),
                rule.check(),
                rule.category(),
                rule.policy().action(),
                rule.worstSeverity(),
                tally);
    }
}
