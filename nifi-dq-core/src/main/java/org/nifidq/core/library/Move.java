package org.nifidq.core.library;

/** A record that a rematch would put in another entity. */
public record Move(SourceKey id, long from, long to, Kind kind) {
    public enum Kind {
        /** Its whole entity joins another. */
        MERGE,
        /** It leaves its entity, for a new one or another. */
        SPLIT
    }
}
