package org.nifidq.core.dimension;

import java.util.List;
import java.util.Map;

/**
 * What a dimension row says about its member.
 *
 * @param values by column, with the previous values of type 3 attributes, and without missing ones
 * @param score the member's quality, from 0 to 100
 */
public record Attributes(
        Map<String, String> values, List<String> flags, String survivedFrom, int members, double score) {
    public static final Attributes NONE = new Attributes(Map.of(), List.of(), "{}", 0, 0);

    Attributes with(Map<String, String> otherValues) {
        return new Attributes(Map.copyOf(otherValues), flags, survivedFrom, members, score);
    }
}
