package org.nifidq.core.match.compare;

import java.util.EnumSet;
import java.util.Set;
import org.apache.commons.text.similarity.JaroWinklerSimilarity;
import org.nifidq.core.match.text.Dates;
import org.nifidq.core.match.text.Edits;

/** The ways in which two unequal values can be alike. A field's comparisons are tried in this order. */
public enum Comparison {
    EXACT,
    EDIT_DISTANCE,
    DATE,
    NUMBER,
    NICKNAME,
    PHONETIC,
    JARO_WINKLER,
    TOKEN,
    TF_IDF;

    private static final JaroWinklerSimilarity JARO = new JaroWinklerSimilarity();
    private static final int MAX_JARO_LENGTH = 64;

    /** The levels that this comparison adds to exact and different. */
    Set<Level> levels() {
        return switch (this) {
            case EXACT -> Set.of();
            case EDIT_DISTANCE -> EnumSet.of(Level.ONE_EDIT, Level.TWO_EDITS);
            case DATE -> EnumSet.range(Level.DAY_MONTH_SWAPPED, Level.WITHIN_A_YEAR);
            case NUMBER -> EnumSet.range(Level.WITHIN_A_THOUSANDTH, Level.WITHIN_A_THIRD);
            case NICKNAME -> EnumSet.of(Level.NICKNAME, Level.INITIAL);
            case PHONETIC -> EnumSet.of(Level.SAME_SOUND);
            case JARO_WINKLER -> EnumSet.of(Level.JARO_WINKLER_90, Level.JARO_WINKLER_80);
            case TOKEN -> EnumSet.range(Level.ALL_WORDS, Level.SOME_WORDS);
            case TF_IDF -> EnumSet.range(Level.COSINE_90, Level.COSINE_10);
        };
    }

    int grade(Term a, Term b) {
        return switch (this) {
            case EXACT -> Grades.of(Level.DIFFERENT);
            case EDIT_DISTANCE -> shaded(edits(a, b), a, b);
            case DATE -> Grades.of(dates(a, b));
            case NUMBER -> Grades.of(numbers(a.number, b.number));
            case NICKNAME -> shaded(NameForms.compare(a.names, b.names), a, b);
            case PHONETIC -> shaded(a.sound != 0 && a.sound == b.sound ? Level.SAME_SOUND : Level.DIFFERENT, a, b);
            case JARO_WINKLER -> shaded(jaroWinkler(a, b), a, b);
            case TOKEN -> Grades.of(words(a, b));
            case TF_IDF -> Grades.ofCosine(a.cosine(b));
        };
    }

    /** A misspelling is always rare, so the commoner of the two tells how rare the intended value is. */
    private static int shaded(Level level, Term a, Term b) {
        return Grades.of(level, Grades.NEUTRAL + (level.isVariant() ? Math.min(a.rarity, b.rarity) : 0));
    }

    private static Level edits(Term a, Term b) {
        int length = Math.max(a.compact.length(), b.compact.length());
        if (length < 3
                || Math.max(a.lacking(b), b.lacking(a)) > 2
                || !Edits.within(a.compact, b.compact, length >= 6 ? 2 : 1)) {
            return Level.DIFFERENT;
        }
        return Edits.within(a.compact, b.compact, 1) ? Level.ONE_EDIT : Level.TWO_EDITS;
    }

    private static Level dates(Term a, Term b) {
        double days = Math.abs(a.day - b.day);
        if (days < 366 && Dates.dayAndMonthSwapped(a.compact, b.compact)) {
            return Level.DAY_MONTH_SWAPPED;
        }
        return days < 33 ? Level.WITHIN_A_MONTH : days < 400 ? Level.WITHIN_A_YEAR : Level.DIFFERENT;
    }

    private static Level numbers(double a, double b) {
        double gap = Math.abs(a - b) / Math.max(Math.abs(a), Math.abs(b));
        if (gap <= 0.01) {
            return gap <= 0.001 ? Level.WITHIN_A_THOUSANDTH : Level.WITHIN_A_HUNDREDTH;
        }
        return gap <= 0.1 ? Level.WITHIN_A_TENTH : gap <= 1.0 / 3 ? Level.WITHIN_A_THIRD : Level.DIFFERENT;
    }

    private static Level jaroWinkler(Term a, Term b) {
        int left = a.compact.length();
        int right = b.compact.length();
        // The best that the shared characters could reach rules out most pairs.
        double shared = Math.min(left - a.lacking(b), right - b.lacking(a));
        double best = (shared / left + shared / right + 1) / 3;
        if (best < (a.compact.charAt(0) == b.compact.charAt(0) ? 0.7 : 0.8)
                || Math.max(left, right) > MAX_JARO_LENGTH) {
            return Level.DIFFERENT;
        }
        double similarity = JARO.apply(a.compact, b.compact);
        return similarity >= 0.9 ? Level.JARO_WINKLER_90 : similarity >= 0.8 ? Level.JARO_WINKLER_80 : Level.DIFFERENT;
    }

    private static Level words(Term a, Term b) {
        int shared = a.sharedWords(b);
        int fewer = Math.min(a.words.length, b.words.length);
        if (shared == 0) {
            return Level.DIFFERENT;
        }
        return shared == fewer ? Level.ALL_WORDS : 2 * shared > fewer ? Level.MOST_WORDS : Level.SOME_WORDS;
    }
}
