package org.nifidq.core.report;

import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The loads that a report covers: those with a business date in a period, narrowed by whichever of the rest is given. */
public record Selection(
        LocalDate from,
        LocalDate to,
        Optional<String> dataset,
        Optional<String> source,
        Optional<String> party,
        Optional<String> batchId) {
    public long days() {
        return ChronoUnit.DAYS.between(from, to) + 1;
    }

    public Selection between(LocalDate first, LocalDate last) {
        return new Selection(first, last, dataset, source, party, batchId);
    }

    /** The loads to compare with: the period of the same length before this one. */
    Selection previous() {
        return anyBatch().between(from.minusDays(days()), from.minusDays(1));
    }

    Selection anyBatch() {
        return new Selection(from, to, dataset, source, party, Optional.empty());
    }

    /** Whose loads these are, in words; empty for everyone's. */
    public String subject() {
        return Stream.of(party, source, dataset, batchId)
                .flatMap(Optional::stream)
                .collect(Collectors.joining(", "));
    }

    public String period() {
        return from.equals(to) ? to.toString() : from + " to " + to;
    }
}
