package org.nifidq.core.model.value;

import com.google.common.base.CharMatcher;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Texts such as "n/a" that stand in for a value. Matching ignores them, and survivorship prefers any real value. */
public record Placeholders(Set<String> own) {
    public static final Placeholders COMMON = new Placeholders(Set.of());

    public static final Set<String> WORDS = Set.of(
            "unknown",
            "unk",
            "n/a",
            "n.a.",
            "na",
            "none",
            "null",
            "nil",
            "missing",
            "tbd",
            "tba",
            "not available",
            "not applicable",
            "not known",
            "not provided",
            "not given",
            "no data",
            "not specified",
            "unspecified",
            "undefined",
            "0000-00-00",
            "0001-01-01",
            "1900-01-01",
            "9999-12-31");
    private static final Pattern FILLER = Pattern.compile("[-?.*_#/ ]*|x{3,}|0{5,}|9{7,}");
    /** What stands around a placeholder or between its digits, as in #N/A, (null) and 000-000-0000. */
    private static final String BRACKETS = "#()[]<>";

    private static final String SEPARATORS = "-()/+ ";

    private static final CharMatcher FILLER_CHARACTERS = CharMatcher.anyOf("?.*_#x09" + SEPARATORS);

    public static Placeholders of(List<String> texts) {
        return new Placeholders(texts.stream().map(Placeholders::fold).collect(Collectors.toUnmodifiableSet()));
    }

    public boolean isReal(@Nullable String value) {
        if (value == null) {
            return false;
        }
        String folded = fold(value);
        return !WORDS.contains(StringUtils.strip(folded, BRACKETS)) && !own.contains(folded) && !isFiller(folded);
    }

    private static boolean isFiller(String folded) {
        // The first test spares nearly all values the second.
        return FILLER_CHARACTERS.matchesAllOf(folded)
                && FILLER.matcher(StringUtils.replaceChars(folded, SEPARATORS, ""))
                        .matches();
    }

    public static String fold(String value) {
        return Values.foldCase(value.strip());
    }
}
