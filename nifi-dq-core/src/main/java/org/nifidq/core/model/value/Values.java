package org.nifidq.core.model.value;

import java.math.BigDecimal;
import java.text.Normalizer;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Locale;

/** Writes, compares and normalizes values in the same way whatever the JVM's locale and time zone. */
public final class Values {
    private static final int QUOTED_LENGTH = 100;
    private static final int PLAIN_SCALE = 1000;

    private Values() {}

    /** A value as text, numbers without an exponent and times in ISO 8601. */
    public static String text(Object value) {
        return value instanceof String text ? text : typedText(value);
    }

    private static String typedText(Object value) {
        return switch (value) {
            case BigDecimal number ->
                Math.abs((long) number.scale()) > PLAIN_SCALE ? number.toString() : number.toPlainString();
            case Double number when Double.isFinite(number) -> text(new BigDecimal(number.toString()));
            case Float number when Float.isFinite(number) -> text(new BigDecimal(number.toString()));
            case LocalTime time -> DateTimeFormatter.ISO_LOCAL_TIME.format(time);
            case OffsetDateTime time -> DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(time);
            default -> value.toString();
        };
    }

    /** Text that is equal exactly when two typed values are: {@code 1.50} and {@code 1.5}, or one instant at two offsets. */
    public static String canonical(Object typed) {
        return switch (typed) {
            case BigDecimal number -> text(number.stripTrailingZeros());
            case OffsetDateTime time -> time.toInstant().toString();
            default -> text(typed);
        };
    }

    /** Orders two values of one {@link ValueType}. */
    public static int compare(Object left, Object right) {
        return switch (left) {
            case BigDecimal number -> number.compareTo((BigDecimal) right);
            case LocalDate date -> date.compareTo((LocalDate) right);
            case LocalTime time -> time.compareTo((LocalTime) right);
            case OffsetDateTime time -> time.toInstant().compareTo(((OffsetDateTime) right).toInstant());
            case Boolean truth -> truth.compareTo((Boolean) right);
            default -> text(left).compareTo(text(right));
        };
    }

    /** The text in Unicode's composed form, NFC. */
    @SuppressWarnings("LoopOverCharArray") // charAt is several times slower once the JVM has seen text beyond Latin-1.
    public static String normalize(String text) {
        for (char c : text.toCharArray()) {
            // Nothing below the combining marks can change.
            if (c >= 0x300) {
                return UnicodeText.normalize(text, Normalizer.Form.NFC);
            }
        }
        return text;
    }

    /** Text that is equal when two texts differ only in case. Going through upper case joins ß with ss, and both sigmas. */
    public static String foldCase(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) >= 0x80) {
                return normalize(UnicodeText.lower(UnicodeText.upper(text, Locale.ROOT), Locale.ROOT));
            }
        }
        return text.toLowerCase(Locale.ROOT);
    }

    /** Whether the text holds nothing but white space, non-breaking spaces included. */
    public static boolean isBlank(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (!isBlank(text.charAt(i))) {
                return false;
            }
        }
        return true;
    }

    public static boolean isBlank(char c) {
        return (c <= ' ' || c >= 0x80) && (Character.isWhitespace(c) || Character.isSpaceChar(c));
    }

    /** A value as messages show it: in quotes, and cut when long. */
    public static String quote(Object value) {
        return "'" + abbreviate(text(value), QUOTED_LENGTH) + "'";
    }

    /** Cuts text to at most so many characters, ending it with an ellipsis where it was cut. */
    public static String abbreviate(String text, int length) {
        if (text.length() <= length) {
            return text;
        }
        return text.substring(0, Character.isHighSurrogate(text.charAt(length - 2)) ? length - 2 : length - 1) + "…";
    }

    /** A count with thousands separators. */
    public static String count(long count) {
        return String.format(Locale.ROOT, "%,d", count);
    }
}
