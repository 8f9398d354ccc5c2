package org.nifidq.core.table;

import java.util.Optional;

/** The characters that separate values, as users name them. */
public final class Separators {
    /** The separators that are found without being named, the most usual first. */
    public static final String USUAL = ",;\t|";

    private Separators() {}

    /** One character, or {@code \t} or {@code tab}. Empty if the text is none of these, or a character that cannot separate. */
    public static Optional<Character> parse(String text) {
        if (text.equals("\\t") || text.equalsIgnoreCase("tab")) {
            return Optional.of('\t');
        }
        return text.length() == 1 && !"\"\r\n".contains(text) ? Optional.of(text.charAt(0)) : Optional.empty();
    }

    /** The text that {@link #parse} reads, which shows a tab. */
    public static String format(char separator) {
        return separator == '\t' ? "\\t" : String.valueOf(separator);
    }

    /** Such as "semicolons". */
    public static String spoken(char separator) {
        return switch (separator) {
            case ',' -> "commas";
            case ';' -> "semicolons";
            case '\t' -> "tabs";
            case '|' -> "vertical bars";
            default -> "'" + separator + "'";
        };
    }

    /** Whether RFC 4180 puts the value in quotes. */
    static boolean needsQuotes(String value, char separator) {
        for (int i = 0; i < value.length(); i++) {
            if (needsQuotes(value.charAt(i), separator)) {
                return true;
            }
        }
        return false;
    }

    static boolean needsQuotes(char character, char separator) {
        return character == separator || character == '"' || character == '\n' || character == '\r';
    }
}
