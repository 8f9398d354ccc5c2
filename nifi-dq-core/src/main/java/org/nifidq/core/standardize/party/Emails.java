package org.nifidq.core.standardize.party;

import java.util.Locale;
import org.nifidq.core.standardize.text.DoubtException;
import org.nifidq.core.standardize.text.Texts;

/** Lowers the domain of an email address. The part before it is the mail server's to interpret, so it stays. */
public final class Emails {
    private Emails() {}

    public static String normalize(String text) throws DoubtException {
        String address = Texts.trim(text);
        int at = address.indexOf('@');
        boolean single = at > 0 && at == address.lastIndexOf('@') && at < address.length() - 1;
        for (int i = 0; single && i < address.length(); i++) {
            char c = address.charAt(i);
            single = !Texts.isSpace(c) && c != '<' && c != '>' && c != ',' && c != ';' && c != ':';
        }
        if (!single) {
            throw new DoubtException("it is not one email address");
        }
        String domain = address.substring(at + 1);
        String lower = domain.toLowerCase(Locale.ROOT);
        return lower.equals(domain) ? address : address.substring(0, at + 1) + lower;
    }
}
