package org.nifidq.processors.report;

import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.nifi.components.PropertyDescriptor;
import org.apache.nifi.components.ValidationContext;
import org.apache.nifi.components.ValidationResult;
import org.apache.nifi.processor.ProcessContext;
import org.apache.nifi.processor.util.StandardValidators;
import org.nifidq.core.deliver.report.history.ReportHistory;
import org.nifidq.core.deliver.report.history.ReportSelection;
import org.nifidq.core.model.value.BadInputException;
import org.nifidq.core.model.value.ColumnLookup;
import org.nifidq.core.rulebook.Rulebook;
import org.nifidq.processors.flow.Attributes;
import org.nifidq.processors.flow.BatchAttributes;
import org.nifidq.processors.flow.SharedProperties;

/** The properties that say which document to write, and of which loads. */
public final class ReportProperties {
    public static final PropertyDescriptor TYPE = new PropertyDescriptor.Builder()
            .name("Report Type")
            .description("Which document to write.")
            .allowableValues(ReportType.class)
            .defaultValue(ReportType.REPORT)
            .required(true)
            .build();

    private static final PropertyDescriptor DATASET =
            SharedProperties.expression("Dataset", "Only this dataset. By default, all.");
    private static final PropertyDescriptor SOURCE =
            SharedProperties.expression("Source System", "Only this source. By default, all.");
    private static final PropertyDescriptor PARTY = SharedProperties.expression(
            "Party", "Only the sources that the rulebook gives to this party. By default, all.");

    private static final PropertyDescriptor DAYS = new PropertyDescriptor.Builder()
            .name("Period Days")
            .description("How many business dates the report covers. It is compared with as many before them.")
            .addValidator(StandardValidators.createLongValidator(1, 1000, true))
            .defaultValue("30")
            .required(true)
            .build();

    private static final PropertyDescriptor END = SharedProperties.expression(
            "Period End",
            "The period's last business date, as yyyy-MM-dd. By default, that of the newest load, or of a later one that is overdue.");

    private static final PropertyDescriptor ONLY_BATCH = new PropertyDescriptor.Builder()
            .name("Only Incoming Batch")
            .description(
                    "Whether a FlowFile from a nifi-dq processor narrows the document to its own batch, with the period as background. When false, it only triggers it.")
            .allowableValues("true", "false")
            .defaultValue("true")
            .required(true)
            .build();

    public static final List<PropertyDescriptor> ALL =
            List.of(SharedProperties.SERVICE, TYPE, DATASET, SOURCE, PARTY, DAYS, END, ONLY_BATCH);

    private ReportProperties() {}

    public static List<ValidationResult> validate(ValidationContext context) {
        boolean ownerless =
                ReportType.LETTER.getValue().equals(context.getProperty(TYPE).getValue())
                        && !context.getProperty(SOURCE).isSet()
                        && !context.getProperty(PARTY).isSet();
        return ownerless
                ? List.of(new ValidationResult.Builder()
                        .subject(PARTY.getName())
                        .explanation(
                                "a letter is for one owner: set Party, or Source System, which may be ${dq.source}")
                        .build())
                : List.of();
    }

    /** The loads to report on, given the attributes of the incoming FlowFile, if there is one. */
    public static ReportSelection select(
            ProcessContext context, Map<String, String> attributes, Rulebook rulebook, ReportHistory history) {
        Function<PropertyDescriptor, Optional<String>> property =
                descriptor -> SharedProperties.present(context.getProperty(descriptor)
                        .evaluateAttributeExpressions(attributes)
                        .getValue());
        boolean ofBatch = context.getProperty(ONLY_BATCH).asBoolean() && attributes.containsKey(Attributes.BATCH_ID);
        Function<String, Optional<String>> stamp =
                name -> ofBatch ? SharedProperties.present(attributes.get(name)) : Optional.empty();
        Optional<ReportSelection.Party> party =
                property.apply(PARTY).map(name -> ReportSelection.Party.of(name, rulebook));
        Optional<String> source = property.apply(SOURCE)
                .or(() -> party.isPresent() ? Optional.empty() : stamp.apply(Attributes.SOURCE))
                .map(name -> rulebook.source(name).name());
        boolean letter = context.getProperty(TYPE).asAllowableValue(ReportType.class) == ReportType.LETTER;
        // An owner that evaluates to nothing must not widen a letter to everyone's data.
        if (letter && party.isEmpty() && source.isEmpty()) {
            throw new BadInputException("A letter is for one owner, but Source System and Party both give nothing.");
        }
        LocalDate today = LocalDate.now(rulebook.zone());
        ReportSelection selection = new ReportSelection(
                today,
                today,
                property.apply(DATASET)
                        .or(() -> stamp.apply(Attributes.DATASET))
                        .map(name -> declared(name, rulebook.datasets().keySet().stream())),
                source,
                party,
                stamp.apply(Attributes.BATCH_ID));
        LocalDate end = stamp.apply(Attributes.BUSINESS_DATE)
                .or(() -> property.apply(END))
                .map(BatchAttributes::date)
                // An owner's newest records may be in a load that mixes sources.
                .or(() ->
                        letter && selection.mayMixSources(rulebook) ? Optional.empty() : history.latestDate(selection))
                .or(() -> history.latestDate(new ReportSelection(
                        today, today, selection.dataset(), Optional.empty(), Optional.empty(), Optional.empty())))
                .orElse(today);
        return selection.between(end.minusDays(context.getProperty(DAYS).asInteger() - 1L), end);
    }

    /** The name as the rulebook spells it. The store may know names that the rulebook no longer has. */
    private static String declared(String name, Stream<String> names) {
        return names.filter(known -> ColumnLookup.same(known, name)).findFirst().orElse(name);
    }
}
