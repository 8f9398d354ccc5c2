package org.nifidq.core.profile.column;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.nifidq.core.value.ValueReader;
import org.nifidq.core.value.ValueType;

/**
 * The reading that a sample of a column supports.
 *
 * @param rivals other readings that fit as many values but give them another meaning, as 3/4/2024 has two
 * @param otherFormats date formats that fit values which the reading does not
 */
public record TypeGuess(Reading reading, List<Reading> rivals, List<Reading> otherFormats) {
    static final TypeGuess TEXT = of(Reading.TEXT);
    private static final double MAX_FOREIGN_SHARE = 0.1;
    private static final List<Reading> NUMBERS = List.of(
            Reading.of(ValueType.DECIMAL),
            new Reading(ValueType.DECIMAL, List.of(), Locale.US),
            new Reading(ValueType.DECIMAL, List.of(), Locale.GERMANY),
            new Reading(ValueType.DECIMAL, List.of(), Locale.FRANCE));
    private static final Pattern FAILED_NUMBER = Pattern.compile("(?i)[-+]?(?:nan|inf|infinity)|#[a-z/0]+[!?]");
    private static final Pattern UNGROUPED = Pattern.compile("-?\\d{4,}(?:\\.\\d+)?");
    private static final Pattern GROUPED_BY_COMMAS = Pattern.compile("-?[1-9]\\d{0,2}(?:,\\d{3})+(?:\\.\\d+)?");
    private static final Pattern GROUPED_BY_POINTS = Pattern.compile("0|-?[1-9]\\d{0,2}(?:\\.\\d{3})?");
    private static final Map<Reading, ValueReader> READERS = new ConcurrentHashMap<>();

    static TypeGuess of(Reading reading) {
        return new TypeGuess(reading, List.of(), List.of());
    }

    /** The sample's texts are stripped. */
    static TypeGuess from(List<Value> sample) {
        return temporal(sample)
                .or(() -> numeric(sample))
                .or(() -> truth(sample))
                .orElse(TEXT);
    }

    private static Optional<TypeGuess> temporal(List<Value> sample) {
        Map<Reading, Long> fits = new LinkedHashMap<>();
        List<Value> foreign = new ArrayList<>();
        for (Value value : sample) {
            List<Reading> fitting = fitting(value);
            fitting.forEach(reading -> fits.merge(reading, (long) value.rows(), Long::sum));
            if (fitting.isEmpty()) {
                foreign.add(value);
            }
        }
        if (fits.isEmpty() || Value.total(foreign) > 2 * MAX_FOREIGN_SHARE * Value.total(sample)) {
            return Optional.empty();
        }
        Reading best =
                Collections.max(fits.entrySet(), Map.Entry.comparingByValue()).getKey();
        List<List<Reading>> options =
                misfits(best, sample).stream().map(TypeGuess::fitting).toList();
        Map<Reading, Long> support = options.stream()
                .flatMap(List::stream)
                .collect(Collectors.groupingBy(reading -> reading, Collectors.counting()));
        // 4/7/2020 beside 5/29/2021 is one more format, not two.
        List<Reading> others = options.stream()
                .flatMap(fitting ->
                        fitting.stream()
                                .max(Comparator.comparing(reading -> support.getOrDefault(reading, 0L)))
                                .stream())
                .distinct()
                .toList();
        return Optional.of(new TypeGuess(best, rivals(best, fits.keySet(), sample), others));
    }

    private static Optional<TypeGuess> numeric(List<Value> sample) {
        Reading best = isSeldomGrouped(sample)
                ? NUMBERS.getFirst()
                : Collections.min(NUMBERS, Comparator.comparingLong(reading -> Value.total(misfits(reading, sample))));
        List<Value> misfits = misfits(best, sample);
        List<Value> foreign = misfits.stream()
                .filter(value -> !Quantity.isDressedNumber(value.text())
                        && !FAILED_NUMBER.matcher(value.text()).matches())
                .toList();
        if (2 * Value.total(misfits) >= Value.total(sample) || !areErrors(foreign, sample)) {
            return Optional.empty();
        }
        boolean doubtful = best.locale() != null || pointsMayGroup(sample);
        return Optional.of(new TypeGuess(best, doubtful ? rivals(best, NUMBERS, sample) : List.of(), List.of()));
    }

    /** Whether commas only group thousands, and most thousands do without. Then they are the exception, and not the notation. */
    private static boolean isSeldomGrouped(List<Value> sample) {
        List<Value> commas =
                sample.stream().filter(value -> value.text().contains(",")).toList();
        return !commas.isEmpty()
                && commas.stream()
                        .allMatch(
                                value -> GROUPED_BY_COMMAS.matcher(value.text()).matches())
                && Value.total(commas)
                        < Value.total(sample.stream()
                                .filter(value -> UNGROUPED.matcher(value.text()).matches())
                                .toList());
    }

    /** Programs write plain notation, so 1.234 alone is no German thousand. Beside 950, and never with other than three places, it may be. */
    private static boolean pointsMayGroup(List<Value> sample) {
        return sample.stream()
                        .allMatch(
                                value -> GROUPED_BY_POINTS.matcher(value.text()).matches())
                && sample.stream().anyMatch(value -> !value.text().contains("."));
    }

    private static Optional<TypeGuess> truth(List<Value> sample) {
        Reading reading = Reading.of(ValueType.BOOLEAN);
        long meanings = sample.stream()
                .map(value -> read(reading, value))
                .filter(Objects::nonNull)
                .distinct()
                .count();
        return meanings == 2 && areErrors(misfits(reading, sample), sample)
                ? Optional.of(of(reading))
                : Optional.empty();
    }

    /** Whether values of another kind are few and scattered, rather than a category or a series of codes of their own. */
    private static boolean areErrors(List<Value> foreign, List<Value> sample) {
        long rows = Value.total(sample);
        Shapes odd = new Shapes();
        foreign.forEach(value -> odd.add(value.text(), value.rows()));
        Shapes all = new Shapes();
        sample.forEach(value -> all.add(value.text(), value.rows()));
        return Value.total(foreign) <= MAX_FOREIGN_SHARE * rows
                && foreign.stream()
                        .noneMatch(value ->
                                value.rows() >= Math.max(5, 0.03 * rows) && 2L * value.rows() > Value.total(foreign))
                && !Shapes.isSecondSeries(
                        odd.commonestFirst(), all.commonestFirst().getFirst().pattern(), rows);
    }

    private static List<Reading> rivals(Reading best, Collection<Reading> readings, List<Value> sample) {
        long misfits = Value.total(misfits(best, sample));
        return readings.stream()
                .filter(other -> other.type() == best.type()
                        && !other.equals(best)
                        && Value.total(misfits(other, sample)) == misfits
                        && sample.stream().anyMatch(value -> !Objects.equals(read(best, value), read(other, value))))
                .toList();
    }

    private static List<Reading> fitting(Value value) {
        return TimeFormats.candidates(value.text()).stream()
                .filter(reading -> read(reading, value) != null)
                .toList();
    }

    private static List<Value> misfits(Reading reading, List<Value> sample) {
        return sample.stream().filter(value -> read(reading, value) == null).toList();
    }

    private static @Nullable Object read(Reading reading, Value value) {
        return READERS.computeIfAbsent(reading, Reading::reader).read(value.text());
    }
}
