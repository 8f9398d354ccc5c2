package org.nifidq.core.standardize.party;

import com.google.i18n.phonenumbers.NumberParseException;
import com.google.i18n.phonenumbers.PhoneNumberUtil;
import com.google.i18n.phonenumbers.Phonenumber.PhoneNumber;
import org.jspecify.annotations.Nullable;
import org.nifidq.core.standardize.text.DoubtException;

/** Writes phone numbers in E.164. */
public final class Phones {
    private static final PhoneNumberUtil NUMBERS = PhoneNumberUtil.getInstance();
    private static final String NO_REGION = "ZZ";

    private Phones() {}

    /** The country, an alpha-2 code, is needed only for numbers that do not start with a plus. */
    public static String toE164(String text, @Nullable String country) throws DoubtException {
        // The library would drop an extension, a note or a second number without a word.
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (Character.isLetter(c) || "#,;~*".indexOf(c) >= 0) {
                throw new DoubtException(
                        "it holds an extension, a note or a second number, which E.164 has no room for");
            }
        }
        try {
            PhoneNumber number = NUMBERS.parse(text, country == null ? NO_REGION : country);
            if (!NUMBERS.isValidNumber(number)) {
                throw new DoubtException("it does not fit its country's numbering plan");
            }
            return NUMBERS.format(number, PhoneNumberUtil.PhoneNumberFormat.E164);
        } catch (NumberParseException e) {
            throw new DoubtException(
                    e.getErrorType() == NumberParseException.ErrorType.INVALID_COUNTRY_CODE
                            ? "it has no known country code, and the record's country does not supply one"
                            : "it is not a phone number");
        }
    }
}
