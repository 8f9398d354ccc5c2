package org.nifidq.core.settings;

/** Where a setting was written. */
public record Position(String file, int line) {
    @Override
    public String toString() {
        return file + ", line " + line;
    }
}
