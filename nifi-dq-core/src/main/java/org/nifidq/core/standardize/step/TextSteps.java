package org.nifidq.core.standardize.step;

import java.text.Normalizer;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.nifidq.core.rule.RuleScope;
import org.nifidq.core.settings.Section;
import org.nifidq.core.settings.Setting;
import org.nifidq.core.standardize.text.DoubtException;
import org.nifidq.core.standardize.text.ProperCase;
import org.nifidq.core.standardize.text.Texts;
import org.nifidq.core.standardize.text.WordReplacer;
import org.nifidq.core.value.SafePattern;
import org.nifidq.core.value.ValueReader;
import org.nifidq.core.value.ValueType;
import org.nifidq.core.value.Values;

/** The steps on plain text that take settings. */
final class TextSteps {
    private static final int MAX_PADDING = 1000;

    private TextSteps() {}

    static Step upper(Section settings) {
        Locale locale = locale(settings);
        return Step.onText(text -> text.toUpperCase(locale));
    }

    static Step lower(Section settings) {
        Locale locale = locale(settings);
        return Step.onText(text -> text.toLowerCase(locale));
    }

    static Step properCase(Section settings) {
        Locale locale = settings.allowOnly("locale", "particles")
                .find("locale")
                .map(Setting::locale)
                .orElse(Locale.ROOT);
        return Step.onText(new ProperCase(locale, settings.flag("particles", true))::apply);
    }

    static Step normalize(Section settings) {
        Normalizer.Form form = settings.allowOnly("form").choice("form", Normalizer.Form.NFC);
        return Step.onText(
                text -> form == Normalizer.Form.NFC ? Values.normalize(text) : Normalizer.normalize(text, form));
    }

    static Step pad(Section settings, boolean left) {
        int length = settings.allowOnly("length", "with").get("length").integer(1, MAX_PADDING);
        String with = settings.text("with", left ? "0" : " ");
        if (with.codePointCount(0, with.length()) != 1) {
            throw settings.get("with").mismatch("one character");
        }
        return Step.onText(text -> {
            int lacking = length - text.codePointCount(0, text.length());
            return lacking <= 0 ? text : left ? with.repeat(lacking) + text : text + with.repeat(lacking);
        });
    }

    static Step replace(Section settings) {
        settings.allowOnly("pattern", "with", "ignore_case");
        SafePattern pattern = SafePattern.parse(settings.get("pattern"), settings.flag("ignore_case", false));
        String with = settings.text("with");
        try {
            // The empty alternative matches, which has the replacement checked against the pattern's groups.
            Pattern.compile("|" + pattern).matcher("").replaceFirst(with);
        } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
            throw settings.get("with")
                    .error("'with' cannot be used: " + e.getMessage()
                            + ". Write $1 for the first group, and \\$ for a dollar sign.");
        }
        return Step.onText(text -> pattern.apply(text, matcher -> matcher.replaceAll(with)));
    }

    static Step words(Setting setting, RuleScope scope) {
        Words words = Words.parse(setting, scope);
        if (words.isEmpty()) {
            throw setting.error("'words' needs a list such as {words: {Rd: Road}}, or the name of a reference.");
        }
        return Step.of(
                context -> Step.bound(words.build(context.references(), WordReplacer.class, WordReplacer::new)::apply));
    }

    static Step truth(Section settings) {
        settings.allowOnly("true", "false");
        Map<String, Boolean> words = new HashMap<>(Map.of("on", true, "off", false));
        for (boolean truth : List.of(true, false)) {
            for (String word : settings.texts(String.valueOf(truth))) {
                boolean contradicts = word.equalsIgnoreCase(String.valueOf(!truth))
                        || settings.texts(String.valueOf(!truth)).stream().anyMatch(word::equalsIgnoreCase);
                if (contradicts) {
                    throw settings.error("'" + word + "' cannot be both true and false.");
                }
                words.put(Values.foldCase(word), truth);
            }
        }
        ValueReader usual = ValueReader.plain(ValueType.BOOLEAN, ZoneOffset.UTC);
        return Step.onText(text -> {
            Boolean own = words.get(Values.foldCase(Texts.trim(text)));
            Object truth = own == null ? usual.read(text) : own;
            if (truth == null) {
                throw new DoubtException("it is not a known word for true or false");
            }
            return truth;
        });
    }

    private static Locale locale(Section settings) {
        return settings.allowOnly("locale").find("locale").map(Setting::locale).orElse(Locale.ROOT);
    }
}
