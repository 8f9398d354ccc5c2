package org.nifidq.core.standardize.step;

import static java.util.Objects.requireNonNull;

import java.util.Collection;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.nifidq.core.rule.RuleScope;
import org.nifidq.core.settings.Section;
import org.nifidq.core.settings.Setting;
import org.nifidq.core.settings.Spelling;
import org.nifidq.core.standardize.party.Emails;
import org.nifidq.core.standardize.text.Texts;
import org.nifidq.core.value.ValueType;

/** Every step, by its name in a rulebook. */
final class Steps {
    private static final Map<String, BiFunction<Setting, RuleScope, Step>> PARSERS = Map.ofEntries(
            plain("trim", Texts::trim),
            plain("collapse_spaces", Texts::collapseSpaces),
            plain("remove_accents", Texts::removeAccents),
            plain("remove_controls", Texts::removeControls),
            plain("email", Emails::normalize),
            step("upper", TextSteps::upper),
            step("lower", TextSteps::lower),
            step("proper_case", TextSteps::properCase),
            step("normalize", TextSteps::normalize),
            step("pad_left", settings -> TextSteps.pad(settings, true)),
            step("pad_right", settings -> TextSteps.pad(settings, false)),
            step("replace", TextSteps::replace),
            step("date", settings -> TemporalStep.parse(settings, ValueType.DATE)),
            step("time", settings -> TemporalStep.parse(settings, ValueType.TIME)),
            step("timestamp", settings -> TemporalStep.parse(settings, ValueType.TIMESTAMP)),
            step("number", settings -> NumberStep.parse(settings, ValueType.DECIMAL)),
            step("integer", settings -> NumberStep.parse(settings, ValueType.INTEGER)),
            step("boolean", TextSteps::truth),
            scoped("words", TextSteps::words),
            scoped("company", ContactSteps::company),
            scoped("country", ContactSteps::country),
            scoped("state", ContactSteps::state),
            scoped("street", ContactSteps::street),
            step("postcode", ContactSteps::postcode),
            step("phone", ContactSteps::phone));

    private Steps() {}

    /** The step's settings under its name, from either {@code trim} or <code>{pad_left: {length: 5}}</code>. */
    static Setting named(Setting item, Collection<String> names) {
        Setting step = Setting.of(item.isSection() ? "" : item.text(), item.position(), Map.of());
        if (item.isSection()) {
            if (item.section().entries().size() != 1) {
                throw item.error(
                        "write each entry of '" + item.name() + "' as a name, or as {name: {setting: value}}.");
            }
            step = item.section().entries().values().iterator().next();
        }
        if (!names.contains(step.name())) {
            throw item.error(
                    "'" + item.name() + "' has no '" + step.name() + "'. " + Spelling.advice(step.name(), names));
        }
        return step;
    }

    static Set<String> names() {
        return PARSERS.keySet();
    }

    static Step parse(Setting step, RuleScope scope) {
        return requireNonNull(PARSERS.get(step.name())).apply(step, scope);
    }

    private static Map.Entry<String, BiFunction<Setting, RuleScope, Step>> plain(String name, Step.OnText change) {
        return step(name, settings -> {
            settings.allowOnly();
            return Step.onText(change);
        });
    }

    private static Map.Entry<String, BiFunction<Setting, RuleScope, Step>> step(
            String name, Function<Section, Step> parser) {
        return scoped(name, (setting, scope) -> parser.apply(setting.section()));
    }

    private static Map.Entry<String, BiFunction<Setting, RuleScope, Step>> scoped(
            String name, BiFunction<Setting, RuleScope, Step> parser) {
        return Map.entry(name, parser);
    }
}
