package org.nifidq.core.screen;

import java.util.List;
import java.util.function.BiFunction;
import org.nifidq.core.rule.Category;
import org.nifidq.core.rule.Kind;
import org.nifidq.core.rule.RuleScope;
import org.nifidq.core.settings.Section;

/** A check as the rulebook names it: its default category, the keys that it takes beside every screen's, and its parser. */
public record CheckType(
        String name, Kind kind, Category category, List<String> keys, BiFunction<Section, RuleScope, Check> parser) {}
