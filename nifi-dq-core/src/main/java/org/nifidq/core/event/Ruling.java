package org.nifidq.core.event;

import org.jspecify.annotations.Nullable;
import org.nifidq.core.rule.Action;
import org.nifidq.core.rule.RuleDefinition;

/**
 * The last word on one rule in one run.
 *
 * @param raisedAction the action that an escalation raised its events to, if it is graver than their own
 * @param raisedSeverity likewise for their severity
 * @param halt why the rule halts the load, if it does
 * @param breakdown why the rule could not run, if it could not
 */
public record Ruling(
        RuleDefinition rule,
        Tally tally,
        Action raisedAction,
        int raisedSeverity,
        @Nullable String halt,
        @Nullable String breakdown) {}
