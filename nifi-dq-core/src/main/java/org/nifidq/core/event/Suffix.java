package org.nifidq.core.event;

/** What a flag adds to a rule's id. */
public enum Suffix {
    NONE(""),
    HIGH(":high"),
    LOW(":low"),
    FIXED(":fixed");

    private final String text;

    Suffix(String text) {
        this.text = text;
    }

    public String text() {
        return text;
    }
}
