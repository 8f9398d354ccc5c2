package org.nifidq.core.model.value;

import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A regular expression that is a row of characters and classes, each perhaps repeated, such as {@code [A-Z]{2}\d+}. Most rules are of
 * this kind, and it matches them on ASCII text with a few bit operations a character (Shift-And), with no backtracking.
 * Bit n of a state says that the first n places of the pattern can cover the text so far.
 */
final class FlatPattern {
    private static final int ASCII = 128;
    private static final String ESCAPE = "\\\\[dDsSwW\\p{Punct}]";
    private static final Pattern PIECE = Pattern.compile(
            "(?<atom>" + ESCAPE + "|\\[\\^?+(?:" + ESCAPE + "|[^\\\\\\[\\]&])++]|[ -~&&[^\\\\\\[\\](){}|^$?*+]])"
                    + "(?:(?<sign>[?*+])|\\{(?<min>\\d{1,2})(?<comma>,(?<max>\\d{1,2})?)?})?");
    private static final int MAX_LENGTH = 500;

    private final long[] placesOf = new long[ASCII];
    private long optional;
    private long repeating;
    private int places;

    private FlatPattern() {}

    /** Empty for a pattern with groups, alternatives or other such parts, or of more than 63 places. */
    static Optional<FlatPattern> of(Pattern pattern) {
        String source = pattern.pattern();
        if (source.length() > MAX_LENGTH
                || (pattern.flags() & ~(Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE)) != 0) {
            return Optional.empty();
        }
        FlatPattern flat = new FlatPattern();
        Matcher piece = PIECE.matcher(source);
        for (int at = source.startsWith("^") ? 1 : 0;
                at < source.length() && !source.substring(at).equals("$");
                at = piece.end()) {
            if (!piece.region(at, source.length()).lookingAt() || !flat.add(piece, pattern.flags())) {
                return Optional.empty();
            }
        }
        return Optional.of(flat);
    }

    /** Whether the pattern covers the whole text; null for text that is not ASCII. */
    @Nullable
    Boolean matches(String text) {
        long state = skip(1);
        char[] characters = text.toCharArray();
        for (int i = 0; i < characters.length && state != 0; i++) {
            char character = characters[i];
            if (character >= ASCII) {
                return null;
            }
            state = skip((state << 1 | (state & repeating)) & placesOf[character]);
        }
        return (state >>> places & 1) == 1;
    }

    private long skip(long from) {
        long state = from;
        for (long next = state << 1 & optional; (next & ~state) != 0; next = state << 1 & optional) {
            state |= next;
        }
        return state;
    }

    private boolean add(Matcher piece, int flags) {
        String sign = Objects.toString(piece.group("sign"), "");
        int min = piece.group("min") != null
                ? Integer.parseInt(piece.group("min"))
                : sign.isEmpty() || sign.equals("+") ? 1 : 0;
        boolean endless = sign.equals("*") || sign.equals("+") || ",".equals(piece.group("comma"));
        int count = piece.group("max") != null
                ? Integer.parseInt(piece.group("max"))
                : endless || sign.equals("?") ? Math.max(1, min) : min;
        if (places + count >= Long.SIZE) {
            return false;
        }
        long bits = ((1L << count) - 1) << (places + 1);
        // The JDK says what the atom accepts, so that the two cannot disagree.
        Pattern atom = Pattern.compile(piece.group("atom"), flags);
        for (char character = 0; character < ASCII; character++) {
            placesOf[character] |= atom.matcher(String.valueOf(character)).matches() ? bits : 0;
        }
        optional |= bits & bits << min;
        places += count;
        repeating |= endless ? 1L << places : 0;
        return true;
    }
}
