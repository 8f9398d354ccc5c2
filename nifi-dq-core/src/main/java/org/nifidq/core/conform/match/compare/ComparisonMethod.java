package org.nifidq.core.conform.match.compare;

import java.util.EnumSet;
import java.util.Set;
import org.nifidq.core.conform.match.text.DateDigits;
import org.nifidq.core.conform.match.text.EditDistance;
import org.nifidq.core.conform.match.text.JaroWinkler;

/** The ways in which two unequal values can be alike. A field's comparisons are tried in this order. */
public enum ComparisonMethod {
    EXACT,
    YEAR,
    EDIT_DISTANCE,
    DATE,
    NUMBER,
    DEGREES,
    NICKNAME,
    PHONETIC,
    JARO_WINKLER,
    TOKEN,
    TF_IDF;

    // Chosen by hand on the development sets (see MatchEngine). The other cut-offs are in the names of their levels.
    private static final int MIN_LENGTH_FOR_ONE_EDIT = 3;
    private static final int MIN_LENGTH_FOR_TWO_EDITS = 6;
    private static final int MONTH_APART_DAYS = 33;
    private static final int YEAR_APART_DAYS = 400;
    private static final double MIN_JARO_WITH_SAME_START = 0.7;

    /** The levels that this comparison adds to exact and different. */
    Set<AgreementLevel> levels() {
        return switch (this) {
            case EXACT -> Set.of();
            case EDIT_DISTANCE -> EnumSet.of(AgreementLevel.ONE_EDIT, AgreementLevel.TWO_EDITS);
            case DATE -> EnumSet.range(AgreementLevel.DAY_MONTH_SWAPPED, AgreementLevel.WITHIN_A_YEAR);
            case YEAR -> EnumSet.of(AgreementLevel.WITHIN_A_YEAR);
            case NUMBER, DEGREES -> EnumSet.range(AgreementLevel.WITHIN_A_THOUSANDTH, AgreementLevel.WITHIN_A_THIRD);
            case NICKNAME -> EnumSet.of(AgreementLevel.NICKNAME, AgreementLevel.INITIAL);
            case PHONETIC -> EnumSet.of(AgreementLevel.SAME_SOUND);
            case JARO_WINKLER -> EnumSet.of(AgreementLevel.JARO_WINKLER_90, AgreementLevel.JARO_WINKLER_80);
            case TOKEN -> EnumSet.range(AgreementLevel.ALL_WORDS, AgreementLevel.SOME_WORDS);
            case TF_IDF -> EnumSet.range(AgreementLevel.COSINE_90, AgreementLevel.COSINE_10);
        };
    }

    int grade(FieldTerm a, FieldTerm b) {
        return switch (this) {
            case EXACT -> Grades.of(AgreementLevel.DIFFERENT);
            case EDIT_DISTANCE -> shaded(edits(a, b), a, b);
            case DATE -> Grades.of(dates(a, b));
            case YEAR ->
                Grades.of(Math.abs(a.number - b.number) <= 1 ? AgreementLevel.WITHIN_A_YEAR : AgreementLevel.DIFFERENT);
            case NUMBER ->
                Grades.of(within(Math.abs(a.number - b.number) / Math.max(Math.abs(a.number), Math.abs(b.number))));
            case DEGREES -> Grades.of(within(Math.abs(a.number - b.number)));
            case NICKNAME -> shaded(NameForms.compare(a.names, b.names), a, b);
            case PHONETIC ->
                shaded(a.sound != 0 && a.sound == b.sound ? AgreementLevel.SAME_SOUND : AgreementLevel.DIFFERENT, a, b);
            case JARO_WINKLER -> shaded(jaroWinkler(a, b), a, b);
            case TOKEN -> Grades.of(words(a, b));
            case TF_IDF -> Grades.ofCosine(a.cosine(b));
        };
    }

    /** A misspelling is always rare, so the commoner of the two tells how rare the intended value is. */
    private static int shaded(AgreementLevel level, FieldTerm a, FieldTerm b) {
        return Grades.of(level, Grades.NEUTRAL + (level.isVariant() ? Math.min(a.rarity, b.rarity) : 0));
    }

    private static AgreementLevel edits(FieldTerm a, FieldTerm b) {
        int length = Math.max(a.compact.length(), b.compact.length());
        if (length < MIN_LENGTH_FOR_ONE_EDIT
                || Math.max(a.lacking(b), b.lacking(a)) > 2
                || !EditDistance.within(a.compact, b.compact, length >= MIN_LENGTH_FOR_TWO_EDITS ? 2 : 1)) {
            return AgreementLevel.DIFFERENT;
        }
        return EditDistance.within(a.compact, b.compact, 1) ? AgreementLevel.ONE_EDIT : AgreementLevel.TWO_EDITS;
    }

    private static AgreementLevel dates(FieldTerm a, FieldTerm b) {
        double days = Math.abs(a.day - b.day);
        if (days < 366 && DateDigits.dayAndMonthSwapped(a.compact, b.compact)) {
            return AgreementLevel.DAY_MONTH_SWAPPED;
        }
        return days < MONTH_APART_DAYS
                ? AgreementLevel.WITHIN_A_MONTH
                : days < YEAR_APART_DAYS ? AgreementLevel.WITHIN_A_YEAR : AgreementLevel.DIFFERENT;
    }

    private static AgreementLevel within(double gap) {
        if (gap <= 0.01) {
            return gap <= 0.001 ? AgreementLevel.WITHIN_A_THOUSANDTH : AgreementLevel.WITHIN_A_HUNDREDTH;
        }
        return gap <= 0.1
                ? AgreementLevel.WITHIN_A_TENTH
                : gap <= 1.0 / 3 ? AgreementLevel.WITHIN_A_THIRD : AgreementLevel.DIFFERENT;
    }

    private static AgreementLevel jaroWinkler(FieldTerm a, FieldTerm b) {
        int left = a.compact.length();
        int right = b.compact.length();
        // An upper bound from the shared characters rules out most pairs cheaply.
        double shared = Math.min(left - a.lacking(b), right - b.lacking(a));
        double best = (shared / left + shared / right + 1) / 3;
        if (best < (a.compact.charAt(0) == b.compact.charAt(0) ? MIN_JARO_WITH_SAME_START : 0.8)
                || Math.max(left, right) > JaroWinkler.MAX_LENGTH) {
            return AgreementLevel.DIFFERENT;
        }
        double similarity = JaroWinkler.similarity(a.compact, b.compact);
        return similarity >= 0.9
                ? AgreementLevel.JARO_WINKLER_90
                : similarity >= 0.8 ? AgreementLevel.JARO_WINKLER_80 : AgreementLevel.DIFFERENT;
    }

    private static AgreementLevel words(FieldTerm a, FieldTerm b) {
        int shared = a.sharedWords(b);
        int fewer = Math.min(a.words.length, b.words.length);
        if (shared == 0) {
            return AgreementLevel.DIFFERENT;
        }
        return shared == fewer
                ? AgreementLevel.ALL_WORDS
                : 2 * shared > fewer ? AgreementLevel.MOST_WORDS : AgreementLevel.SOME_WORDS;
    }
}
