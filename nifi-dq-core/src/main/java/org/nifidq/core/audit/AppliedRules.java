package org.nifidq.core.audit;

import java.util.List;
import org.nifidq.core.event.RuleTotal;

/** The rules that one run applied, with what they found, and the version of the rulebook that held them. */
public record AppliedRules(String rulebookVersion, List<RuleTotal> rules) {}
