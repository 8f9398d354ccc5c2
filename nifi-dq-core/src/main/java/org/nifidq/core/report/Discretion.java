package org.nifidq.core.report;

import static java.util.Objects.requireNonNull;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.nifidq.core.rule.Batch;
import org.nifidq.core.rule.Kind;
import org.nifidq.core.rulebook.Rulebook;
import org.nifidq.core.value.BoundColumn;
import org.nifidq.core.value.Columns;

/** Takes out of what the store holds whatever a reader must not see. Where a message goes, its rule's own sentence stands in. */
final class Discretion {
    /** These read the warehouse, a reference or the match library, which hold anyone's records. */
    private static final Set<String> READ_BEYOND_THE_LOAD = Set.of("query", "reconcile", "match");

    private static final Set<String> QUOTE_ONE_RECORD = Set.of("rule", "foreign_key");

    private final Map<RuleName, History.Rule> rules;
    private final Rulebook rulebook;

    Discretion(Map<RuleName, History.Rule> rules, Rulebook rulebook) {
        this.rules = rules;
        this.rulebook = rulebook;
    }

    /** An event is masked when it is stored, but its column may have been declared sensitive since. */
    History.Event forSteward(History.Event event) {
        return isExposed(event.rule(), event.column(), event.observed())
                ? retold(event, event.recordId(), BoundColumn.MASK)
                : event;
    }

    String value(History.Unmapped unmapped) {
        return isExposed(unmapped.rule(), unmapped.column(), unmapped.value()) ? BoundColumn.MASK : unmapped.value();
    }

    /** Also withholds whatever could quote another source. */
    History.Event forOwner(History.Event stored) {
        History.Event event = forSteward(stored);
        History.Rule rule = requireNonNull(rules.get(event.rule()));
        boolean ofOneRecord = !event.recordNumber().isEmpty();
        boolean shared = mixesSources(event.batch())
                || !event.source().equals(event.batch().source());
        boolean quotesItself = ofOneRecord && (rule.kind() == Kind.COLUMN || QUOTE_ONE_RECORD.contains(rule.check()));
        if (event.summary() || !(looksBeyondTheLoad(rule) || (shared && !quotesItself))) {
            return event;
        }
        return ofOneRecord ? retold(event, event.recordId(), event.observed()) : retold(event, "", "");
    }

    /** A halt's reason is the message of an event, after the id of each rule that halted. */
    History.Stoppage forOwner(History.Stoppage stoppage) {
        List<History.Rule> causes = rules.values().stream()
                .filter(rule -> rule.name().dataset().equals(stoppage.batch().dataset())
                        && (" " + stoppage.reason()).contains(" " + rule.name().id() + ": "))
                .sorted(Comparator.comparing(rule -> rule.name().id()))
                .toList();
        if (!mixesSources(stoppage.batch()) && causes.stream().noneMatch(Discretion::looksBeyondTheLoad)) {
            return stoppage;
        }
        String reason = causes.stream()
                .map(rule -> rule.name().id() + ": " + rule.expectation())
                .collect(Collectors.joining(" "));
        return new History.Stoppage(stoppage.batch(), stoppage.halted(), stoppage.records(), reason);
    }

    private boolean isExposed(RuleName rule, String columnNames, String observed) {
        Columns columns = rulebook.datasetOrUndeclared(rule.dataset()).columns();
        return columns.anySensitive()
                && !observed.isBlank()
                && !observed.contains(BoundColumn.MASK)
                && Stream.concat(Stream.of(columnNames), Stream.of(columnNames.split(", ")))
                        .anyMatch(name -> columns.get(name).sensitive());
    }

    private boolean mixesSources(Batch batch) {
        return rulebook.datasetOrUndeclared(batch.dataset()).sourceColumn().isPresent();
    }

    private static boolean looksBeyondTheLoad(History.Rule rule) {
        // Of the problems of matching, only a repeated key concerns one source alone.
        return (READ_BEYOND_THE_LOAD.contains(rule.check()) && !rule.name().id().equals("match-repeated-key"))
                || rule.definition().contains("\"across_sources\"");
    }

    private History.Event retold(History.Event event, String recordId, String observed) {
        return new History.Event(
                event.batch(),
                event.rule(),
                event.source(),
                event.action(),
                event.severity(),
                recordId,
                event.recordNumber(),
                event.column(),
                observed,
                requireNonNull(rules.get(event.rule())).expectation(),
                event.occurrences(),
                event.summary());
    }
}
