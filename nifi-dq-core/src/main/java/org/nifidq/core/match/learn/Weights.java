package org.nifidq.core.match.learn;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.nifidq.core.match.compare.Level;

/**
 * The Fellegi-Sunter parameters. Columns are independent within a population. Lookalikes, which share an address or an
 * album without being the same, account for columns that agree together, so that their evidence is not counted twice.
 *
 * @param chance the u probabilities: the share of unrelated pairs at each level of each field
 * @param matches the prior odds and the m probabilities
 */
public record Weights(Map<String, Map<Level, Double>> chance, Population matches, List<Population> lookalikes) {
    /** Matches first. */
    public List<Population> populations() {
        return Stream.concat(Stream.of(matches), lookalikes.stream()).toList();
    }
}
