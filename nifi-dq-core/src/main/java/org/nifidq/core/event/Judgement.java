package org.nifidq.core.event;

import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.nifidq.core.value.Values;

/** What a run comes to: a ruling on each of its rules, and its events with their final action and severity. */
public record Judgement(List<Ruling> rulings, Supplier<Stream<ErrorEvent>> events) {
    /** The judgement of a run that applies no rule. */
    public static final Judgement NONE = new Judgement(List.of(), Stream::empty);

    /** Why the load halts, if it does. */
    public Optional<String> haltReason() {
        List<String> reasons = rulings.stream()
                .filter(ruling -> ruling.halt() != null)
                .map(ruling -> ruling.rule().id() + ": " + ruling.halt())
                .toList();
        return reasons.isEmpty() ? Optional.empty() : Optional.of(Values.abbreviate(String.join(" ", reasons), 2000));
    }

    /** The failures, whether or not each has an event of its own. */
    public long failures() {
        return rulings.stream().mapToLong(ruling -> ruling.tally().failed()).sum();
    }

    /** The highest severity of any failure, or 0. */
    public int highestSeverity() {
        return rulings.stream()
                .mapToInt(ruling -> ruling.tally().severity())
                .max()
                .orElse(0);
    }
}
