package org.nifidq.core.settings;

/** Refuses a rulebook, naming the file, the line and the likely fix. */
public final class RulebookException extends RuntimeException {
    public RulebookException(Position position, String problem) {
        super(position + ": " + problem);
    }

    public RulebookException(String problem) {
        super(problem);
    }
}
