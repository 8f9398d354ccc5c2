package org.nifidq.core.screen.column;

import com.google.i18n.phonenumbers.PhoneNumberUtil;
import java.util.List;
import java.util.Locale;
import org.nifidq.core.event.Fault;
import org.nifidq.core.event.Verdict;
import org.nifidq.core.rule.Category;
import org.nifidq.core.rule.Kind;
import org.nifidq.core.rule.Load;
import org.nifidq.core.screen.Check;
import org.nifidq.core.screen.CheckType;
import org.nifidq.core.screen.Inspection;
import org.nifidq.core.settings.Section;
import org.nifidq.core.settings.Setting;
import org.nifidq.core.value.BoundColumn;
import org.nifidq.core.value.ValueType;

/** A value must have a named format. */
public record FormatCheck(String column, Format format, String region) implements Check {
    public static final CheckType TYPE = new CheckType(
            "format",
            Kind.COLUMN,
            Category.VALIDITY,
            List.of("column", "format", "region"),
            (section, scope) -> new FormatCheck(
                    section.text("column"), section.get("format").choice(Format.class), region(section)));

    private static String region(Section section) {
        if (!section.has("region")) {
            return Format.NO_REGION;
        }
        Setting setting = section.get("region");
        if (section.get("format").choice(Format.class) != Format.PHONE) {
            throw setting.error("'region' is only for 'format: phone'. Remove it.");
        }
        String region = setting.text().toUpperCase(Locale.ROOT);
        if (!PhoneNumberUtil.getInstance().getSupportedRegions().contains(region)) {
            throw setting.mismatch("a two-letter country code, such as US or GB");
        }
        return region;
    }

    @Override
    public List<String> columns() {
        return List.of(column);
    }

    @Override
    public String expectation() {
        return column + " must be " + expected() + ".";
    }

    @Override
    public Inspection bind(Load load) {
        BoundColumn bound = load.binder().bind(column, ValueType.TEXT);
        String expected = expected();
        return row -> {
            if (!(bound.value(row) instanceof String text)) {
                return Verdict.SKIP;
            }
            return format.accepts(text, region) ? Verdict.PASS : Fault.of(bound, row, expected);
        };
    }

    private String expected() {
        if (format != Format.PHONE) {
            return format.words();
        }
        return format.words() + (region.equals(Format.NO_REGION) ? "" : " of " + region + ", or one")
                + " that starts with + and its country code";
    }
}
