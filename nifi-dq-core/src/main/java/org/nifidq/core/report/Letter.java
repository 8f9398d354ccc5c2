package org.nifidq.core.report;

import static j2html.TagCreator.code;
import static j2html.TagCreator.each;
import static j2html.TagCreator.h3;
import static j2html.TagCreator.p;
import static j2html.TagCreator.strong;
import static j2html.TagCreator.text;
import static java.util.Objects.requireNonNull;

import j2html.tags.DomContent;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.nifidq.core.page.Figures;
import org.nifidq.core.page.Page;
import org.nifidq.core.page.Widgets;
import org.nifidq.core.rule.Kind;
import org.nifidq.core.rulebook.Dataset;
import org.nifidq.core.rulebook.Rulebook;
import org.nifidq.core.value.Values;

/** Tells the owner of a source, or a party, what to fix. It is built from their own events alone. */
public final class Letter {
    private static final int FAULTS = 100;
    private static final int KEYS = 100;
    private static final int EXAMPLES = 3;
    private static final int STOPPAGES = 20;

    /** What one rule found. */
    private static final class Complaint {
        final List<History.Event> examples = new ArrayList<>();
        final Set<String> keys = new LinkedHashSet<>();
        long failures;
        long onlyCounted;
        int severity;
        boolean moreKeys;

        void add(History.Event event) {
            failures += event.occurrences();
            severity = Math.max(severity, event.severity());
            if (event.summary()) {
                onlyCounted += event.occurrences();
            } else if (examples.size() < EXAMPLES) {
                examples.add(event);
            }
            if (!event.recordId().isEmpty() && !keys.contains(event.recordId())) {
                moreKeys |= keys.size() == KEYS || !keys.add(event.recordId());
            }
        }
    }

    private final Map<RuleName, History.Rule> rules;
    private final Set<String> mixedDatasets;
    private final Map<RuleName, Complaint> complaints = new LinkedHashMap<>();

    private Letter(History history, Rulebook rulebook) {
        this.rules = history.rules();
        this.mixedDatasets = rulebook.datasets().values().stream()
                .filter(dataset -> dataset.sourceColumn().isPresent())
                .map(Dataset::name)
                .collect(Collectors.toSet());
    }

    /** Writes the letter to the selection's party or source, and every stored event to {@code csv}. */
    public static Document write(History history, Selection selection, Rulebook rulebook, Appendable csv) {
        String owner = selection.party().or(selection::source).orElseThrow();
        Letter letter = new Letter(history, rulebook);
        EventCsv events = new EventCsv(csv);
        history.forEachEvent(selection, stored -> {
            History.Event event = letter.discreet(stored);
            events.add(event);
            letter.complaints
                    .computeIfAbsent(event.rule(), rule -> new Complaint())
                    .add(event);
        });
        return letter.document(
                owner,
                selection,
                history.stoppages(selection, STOPPAGES).stream()
                        .filter(stoppage ->
                                !letter.mixedDatasets.contains(stoppage.batch().dataset()))
                        .toList());
    }

    /** Where sources share a load, a check that compares records may quote another source's, so it is told by its rule alone. */
    private History.Event discreet(History.Event event) {
        History.Rule rule = requireNonNull(rules.get(event.rule()));
        boolean shared = mixedDatasets.contains(event.rule().dataset())
                || !event.source().equals(event.batch().source());
        boolean ofOneRecord = !event.recordNumber().isEmpty();
        if (!shared
                || event.summary()
                || (ofOneRecord
                        && (rule.kind() == Kind.COLUMN
                                || rule.check().equals("rule")
                                || rule.check().equals("foreign_key")))) {
            return event;
        }
        return new History.Event(
                event.batch(),
                event.rule(),
                event.source(),
                event.action(),
                event.severity(),
                ofOneRecord ? event.recordId() : "",
                event.recordNumber(),
                event.column(),
                ofOneRecord ? event.observed() : "",
                rule.expectation(),
                event.occurrences(),
                false);
    }

    private Document document(String owner, Selection selection, List<History.Stoppage> stoppages) {
        long failures = complaints.values().stream()
                .mapToLong(complaint -> complaint.failures)
                .sum();
        long onlyCounted = complaints.values().stream()
                .mapToLong(complaint -> complaint.onlyCounted)
                .sum();
        List<Page.Chapter> chapters = new ArrayList<>();
        if (!stoppages.isEmpty()) {
            chapters.add(Page.Chapter.of("Deliveries that could not be loaded", Wording.stoppages(stoppages)));
        }
        if (failures > 0) {
            chapters.add(Page.Chapter.of(
                    "What to fix",
                    each(complaints.entrySet().stream()
                            .sorted(Map.Entry.comparingByValue(
                                    Comparator.comparingInt((Complaint complaint) -> complaint.severity)
                                            .thenComparingLong(complaint -> complaint.failures)
                                            .reversed()))
                            .limit(FAULTS)
                            .map(entry -> card(requireNonNull(rules.get(entry.getKey())), entry.getValue())))));
        }
        String opening = failures == 0
                ? "Our checks found no fault in the records that you sent in this period."
                : "Our checks found " + Figures.counted(failures, "fault") + " of "
                        + Figures.counted(complaints.size(), "kind") + " in what you sent. The gravest come first"
                        + (complaints.size() > FAULTS ? ", and only " + FAULTS + " kinds are shown" : "")
                        + ". The CSV file that goes with this letter lists " + Values.count(failures - onlyCounted)
                        + " of them"
                        + (onlyCounted == 0
                                ? ", which is all."
                                : "; " + Values.count(onlyCounted) + " more were only counted.");
        String title = "Data from " + Wording.name(owner) + ": " + Figures.counted(failures, "fault");
        return new Document(
                title + ", " + selection.period(),
                Page.render(title, "Business dates " + selection.period(), Widgets.card(p(opening)), chapters),
                failures);
    }

    private static DomContent card(History.Rule rule, Complaint complaint) {
        return Widgets.card(
                h3(
                        text(Wording.name(rule.name()) + ", " + Figures.counted(complaint.failures, "time") + " "),
                        Wording.severity(complaint.severity)),
                Wording.rule(rule.notes(), rule.expectation()),
                Wording.examples(complaint.examples),
                complaint.keys.isEmpty()
                        ? text("")
                        : p(
                                strong("Records to fix: "),
                                code(complaint.keys.stream().map(Wording::name).collect(Collectors.joining(", "))),
                                text(complaint.moreKeys ? " and more in the CSV file." : "")),
                complaint.onlyCounted == 0
                        ? text("")
                        : p(Widgets.muted(Values.count(complaint.onlyCounted) + " more were only counted.")));
    }
}
