package org.nifidq.core.standardize.text;

import static java.util.Objects.requireNonNull;

/**
 * A value that cannot be standardized without guessing. The reason never quotes the value, which may be sensitive. Dirty
 * data raises this by the million, so it has no stack trace.
 */
public final class DoubtException extends Exception {
    public DoubtException(String reason) {
        super(reason, null, false, false);
    }

    /** A clause that can follow "but", such as "it has no house number". */
    public String reason() {
        return requireNonNull(getMessage());
    }
}
