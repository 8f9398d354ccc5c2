package org.nifidq.core.library;

import java.time.LocalDate;
import java.util.List;
import java.util.Map;

/**
 * What a source said about a record from one day on.
 *
 * @param lastSeen the latest day on which it still said so
 * @param values by column, without the missing ones
 * @param score the record's quality, from 0 to 100
 */
public record Version(
        LocalDate from,
        LocalDate lastSeen,
        boolean withdrawn,
        Map<String, String> values,
        List<String> flags,
        double score) {
    public static Version of(LocalDate day, Map<String, String> values, List<String> flags, double score) {
        return new Version(day, day, false, Map.copyOf(values), List.copyOf(flags), score);
    }

    public static Version withdrawal(LocalDate day) {
        return new Version(day, day, true, Map.of(), List.of(), 0);
    }

    boolean saysTheSameAs(Version other) {
        return withdrawn == other.withdrawn && values.equals(other.values) && flags.equals(other.flags);
    }

    Version during(LocalDate first, LocalDate last) {
        return new Version(first, last, withdrawn, values, flags, score);
    }
}
