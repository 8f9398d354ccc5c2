package org.nifidq.core.survive;

import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.nifidq.core.value.Values;

/** Texts that fill a field without saying anything. They survive only where no record has a real value. */
record Placeholders(Set<String> own) {
    static final Placeholders COMMON = new Placeholders(Set.of());

    private static final Set<String> WORDS = Set.of(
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
            "not specified",
            "unspecified",
            "undefined",
            "0000-00-00",
            "0001-01-01",
            "1900-01-01",
            "9999-12-31");
    private static final Pattern FILLER = Pattern.compile("[-?.*_#/ ]+|x{3,}|0{5,}|9{7,}");

    static Placeholders of(List<String> texts) {
        return new Placeholders(texts.stream().map(Placeholders::fold).collect(Collectors.toUnmodifiableSet()));
    }

    boolean isReal(@Nullable String value) {
        if (value == null) {
            return false;
        }
        String folded = fold(value);
        return !WORDS.contains(folded)
                && !own.contains(folded)
                && !FILLER.matcher(folded).matches();
    }

    static String fold(String value) {
        return Values.foldCase(value.strip());
    }
}
