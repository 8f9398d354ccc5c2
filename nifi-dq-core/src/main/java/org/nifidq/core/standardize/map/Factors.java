package org.nifidq.core.standardize.map;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.nifidq.core.reference.ReferenceTable;
import org.nifidq.core.reference.References;
import org.nifidq.core.rule.RuleScope;
import org.nifidq.core.settings.Setting;
import org.nifidq.core.value.UnavailableException;
import org.nifidq.core.value.ValueReader;
import org.nifidq.core.value.ValueType;

/** What one of each unit is worth in the conformed unit: from {@code factors}, or from a {@code reference} that may date them. */
public final class Factors {
    private static final ValueReader NUMBER = ValueReader.plain(ValueType.DECIMAL, ZoneOffset.UTC);
    private static final ValueReader DATE = ValueReader.plain(ValueType.DATE, ZoneOffset.UTC);

    @FunctionalInterface
    public interface Bound {
        /** The factor in force on the day; null when there is none. */
        @Nullable
        BigDecimal find(String unit, LocalDate day);
    }

    private record Purpose(ReferenceUse use) {}

    private final Function<References, Bound> binder;

    private Factors(Function<References, Bound> binder) {
        this.binder = binder;
    }

    public static Factors of(Map<String, Setting> byUnit) {
        Map<String, BigDecimal> factors = new HashMap<>();
        byUnit.forEach((unit, factor) -> {
            if (!(NUMBER.read(factor.text()) instanceof BigDecimal number) || number.signum() <= 0) {
                throw factor.mismatch("a number above zero, written like 1.08");
            }
            factors.put(unit, number);
        });
        return new Factors(references -> (unit, day) -> factors.get(unit));
    }

    public static Factors fromReference(Setting setting, RuleScope scope) {
        ReferenceUse use = ReferenceUse.parse(setting, "date", scope);
        return new Factors(
                references -> use.isLookup() ? lookup(use, references) : table(use, references.table(use.name())));
    }

    /** @throws UnavailableException if the reference is not loaded, or contradicts itself */
    public Bound bind(References references) {
        return binder.apply(references);
    }

    private static Bound lookup(ReferenceUse use, References references) {
        Answers<Optional<BigDecimal>> answers = new Answers<>();
        return (unit, day) -> {
            List<String> key = use.spec().key().size() > 1 ? List.of(unit, day.toString()) : List.of(unit);
            return answers.get(key, () -> use.lookUp(references, key).map(cell -> factor(use, cell)))
                    .orElse(null);
        };
    }

    private static Bound table(ReferenceUse use, ReferenceTable table) {
        Map<String, NavigableMap<LocalDate, BigDecimal>> byUnit =
                table.derive(new Purpose(use), () -> read(use, table));
        return (unit, day) -> {
            Map.Entry<LocalDate, BigDecimal> latest =
                    byUnit.getOrDefault(unit, Collections.emptyNavigableMap()).floorEntry(day);
            return latest == null ? null : latest.getValue();
        };
    }

    private static Map<String, NavigableMap<LocalDate, BigDecimal>> read(ReferenceUse use, ReferenceTable table) {
        ReferenceUse.Layout at = use.layout(table);
        Map<String, NavigableMap<LocalDate, BigDecimal>> byUnit = new HashMap<>();
        for (String[] cells : table.rows()) {
            if (cells[at.to()].isEmpty()) {
                continue;
            }
            String written = at.qualifier() < 0 ? "" : cells[at.qualifier()];
            if (!((written.isEmpty() ? LocalDate.MIN : DATE.read(written)) instanceof LocalDate since)) {
                throw new UnavailableException(
                        "the reference '" + use.name() + "' has the date '" + written + "'; write it as yyyy-MM-dd");
            }
            BigDecimal factor = factor(use, cells[at.to()]);
            BigDecimal earlier = byUnit.computeIfAbsent(cells[at.from()], unit -> new TreeMap<>())
                    .putIfAbsent(since, factor);
            if (earlier != null && earlier.compareTo(factor) != 0) {
                throw new UnavailableException(
                        "the reference '" + use.name() + "' gives '" + cells[at.from()] + "' two factors, " + earlier
                                + " and " + factor + (written.isEmpty() ? "" : ", on " + written));
            }
        }
        return byUnit;
    }

    /** Spreadsheets in much of the world save a decimal comma. Before exactly three digits it might part thousands instead. */
    private static BigDecimal factor(ReferenceUse use, String cell) {
        String plain = cell.matches("[1-9]\\d{0,2},\\d{3}") ? cell : cell.replace(',', '.');
        if (!(NUMBER.read(plain) instanceof BigDecimal factor) || factor.signum() <= 0) {
            throw new UnavailableException("the reference '" + use.name() + "' has the factor '" + cell
                    + "'; write a number above zero like 1234.5");
        }
        return factor;
    }
}
