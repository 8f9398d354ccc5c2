package org.nifidq.core.standardize.map;

/** What a map says of one value. */
public sealed interface Mapping {
    record Found(String target) implements Mapping {}

    /** The value is not in the map, but is clearly closest to an entry that leads to the target. */
    record NearMiss(String target) implements Mapping {}

    /** The reason is a clause that can follow "but". */
    record Unmapped(String reason) implements Mapping {}
}
