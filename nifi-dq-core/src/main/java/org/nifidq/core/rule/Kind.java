package org.nifidq.core.rule;

import java.util.Locale;

/** Kimball's three kinds of screen. */
public enum Kind {
    COLUMN,
    STRUCTURE,
    BUSINESS_RULE;

    public static Kind of(String label) {
        return valueOf(label.toUpperCase(Locale.ROOT).replace(' ', '_'));
    }

    public String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }
}
