package org.nifidq.api;

/** Another run changed what this one read from the store before its transaction. Its FlowFile is processed afresh, alone. */
public final class TryAgainException extends RuntimeException {
    public TryAgainException(String message) {
        super(message);
    }
}
