package org.nifidq.processors.flow;

import static org.nifidq.core.model.value.Message.setting;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.apache.nifi.components.PropertyDescriptor;
import org.apache.nifi.components.PropertyValue;
import org.apache.nifi.flowfile.FlowFile;
import org.apache.nifi.flowfile.attributes.CoreAttributes;
import org.apache.nifi.flowfile.attributes.FragmentAttributes;
import org.apache.nifi.processor.ProcessContext;
import org.nifidq.core.model.rule.Batch;
import org.nifidq.core.model.value.BadInputException;
import org.nifidq.core.model.value.ValueReader;
import org.nifidq.core.model.value.ValueType;
import org.nifidq.core.model.value.Values;
import org.nifidq.core.rulebook.Dataset;
import org.nifidq.core.rulebook.Rulebook;

/** Works out which batch a FlowFile belongs to: from a property, else from an attribute, else by default. */
public final class BatchAttributes {
    private BatchAttributes() {}

    /** The start of the window that holds a time. Windows are counted from midnight in the zone. */
    public static ZonedDateTime windowStart(Instant time, Duration window, ZoneId zone) {
        ZonedDateTime midnight = time.atZone(zone).truncatedTo(ChronoUnit.DAYS);
        return midnight.plus(
                window.multipliedBy(Duration.between(midnight.toInstant(), time).dividedBy(window)));
    }

    static Batch identify(
            ProcessContext context, FlowFile flowFile, Rulebook rulebook, Function<String, Dataset> datasets) {
        BiFunction<PropertyDescriptor, String, Optional<String>> given =
                (property, attribute) -> given(context, flowFile, property, attribute);
        Dataset dataset = datasets.apply(
                given.apply(SharedProperties.DATASET, Attributes.DATASET).orElse(""));
        String source = rulebook.source(given.apply(SharedProperties.SOURCE_SYSTEM, Attributes.SOURCE)
                        .orElse(Batch.UNKNOWN_SOURCE))
                .name();
        LocalDate date = given.apply(SharedProperties.BUSINESS_DATE, Attributes.BUSINESS_DATE)
                .map(BatchAttributes::date)
                .orElseGet(() ->
                        LocalDate.ofInstant(Instant.ofEpochMilli(flowFile.getLineageStartDate()), rulebook.zone()));
        String id = given.apply(SharedProperties.BATCH_ID, Attributes.BATCH_ID)
                .or(() -> window(context, rulebook.zone()))
                .or(() -> SharedProperties.present(flowFile.getAttribute(FragmentAttributes.FRAGMENT_ID.key())))
                .orElse(flowFile.getAttribute(CoreAttributes.UUID.key()));
        return new Batch(dataset.name(), source, date, id);
    }

    /** The attributes by which later processors find the same batch. */
    public static Map<String, String> stamps(Batch batch) {
        Map<String, String> stamps = new HashMap<>(Map.of(
                Attributes.DATASET,
                batch.dataset(),
                Attributes.BATCH_ID,
                batch.id(),
                Attributes.BUSINESS_DATE,
                batch.businessDate().toString()));
        if (!batch.source().equals(Batch.UNKNOWN_SOURCE)) {
            stamps.put(Attributes.SOURCE, batch.source());
        }
        return stamps;
    }

    /** Whether anything but the clock gives the business date. */
    static boolean isDateStated(ProcessContext context, FlowFile flowFile) {
        return given(context, flowFile, SharedProperties.BUSINESS_DATE, Attributes.BUSINESS_DATE)
                .isPresent();
    }

    /** Whether the processor takes its FlowFiles as a stream. */
    static boolean isWindowed(ProcessContext context, FlowFile flowFile) {
        return Optional.ofNullable(context.getProperty(SharedProperties.BATCH_WINDOW))
                        .filter(PropertyValue::isSet)
                        .isPresent()
                && SharedProperties.evaluate(context, SharedProperties.BATCH_ID, flowFile)
                        .isEmpty();
    }

    private static Optional<String> given(
            ProcessContext context, FlowFile flowFile, PropertyDescriptor property, String attribute) {
        return SharedProperties.evaluate(context, property, flowFile)
                .or(() -> SharedProperties.present(flowFile.getAttribute(attribute)));
    }

    private static Optional<String> window(ProcessContext context, ZoneId zone) {
        return Optional.ofNullable(context.getProperty(SharedProperties.BATCH_WINDOW))
                .map(PropertyValue::asDuration)
                .map(window ->
                        Values.text(windowStart(Instant.now(), window, zone).toOffsetDateTime()));
    }

    public static LocalDate date(String text) {
        if (ValueReader.plain(ValueType.DATE, ZoneOffset.UTC).read(text) instanceof LocalDate date
                && date.getYear() >= 1
                && date.getYear() <= 9999) {
            return date;
        }
        throw new BadInputException(
                "The Business Date is {}; expected a date written as yyyy-MM-dd.", setting(Values.quote(text)));
    }
}
