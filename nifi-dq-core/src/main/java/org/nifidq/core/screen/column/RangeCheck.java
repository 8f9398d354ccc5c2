package org.nifidq.core.screen.column;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.nifidq.core.event.Fault;
import org.nifidq.core.event.Suffix;
import org.nifidq.core.event.Verdict;
import org.nifidq.core.rule.Category;
import org.nifidq.core.rule.Kind;
import org.nifidq.core.rule.Load;
import org.nifidq.core.rule.RuleScope;
import org.nifidq.core.screen.Bounds;
import org.nifidq.core.screen.Check;
import org.nifidq.core.screen.CheckType;
import org.nifidq.core.screen.Fix;
import org.nifidq.core.screen.Inspection;
import org.nifidq.core.settings.Section;
import org.nifidq.core.value.BoundColumn;
import org.nifidq.core.value.Row;
import org.nifidq.core.value.ValueReader;
import org.nifidq.core.value.ValueType;

/** A number, date or time must lie within bounds. */
public record RangeCheck(String column, ValueType type, Bounds bounds) implements Check {
    public static final CheckType TYPE = new CheckType(
            "range",
            Kind.COLUMN,
            Category.OUT_OF_BOUNDS,
            Stream.concat(Stream.of("column"), Bounds.KEYS.stream()).toList(),
            RangeCheck::parse);

    private static RangeCheck parse(Section section, RuleScope scope) {
        String column = section.text("column");
        ValueType declared = scope.columns().get(column).type();
        ValueType type = declared == null ? typeOfBounds(section, scope) : declared;
        if (!type.isNumeric() && !type.isTemporal()) {
            throw section.error("'range' needs a number, a date or a time, but '" + column
                    + "' is declared otherwise. Change its type, or use 'length' or 'valid_values'.");
        }
        return new RangeCheck(
                column,
                type,
                Bounds.parse(
                        section, bound -> scope.literal(bound, column, type.isNumeric() ? ValueType.DECIMAL : type)));
    }

    private static ValueType typeOfBounds(Section section, RuleScope scope) {
        List<String> bounds =
                Bounds.KEYS.stream().filter(section::has).map(section::text).toList();
        return Stream.of(ValueType.DECIMAL, ValueType.DATE, ValueType.TIMESTAMP, ValueType.TIME)
                .filter(type -> bounds.stream()
                        .allMatch(bound -> ValueReader.plain(type, scope.zone()).read(bound) != null))
                .findFirst()
                .orElseThrow(() -> section.error("the bounds " + bounds
                        + " are not all numbers, or all dates. Write them like 1234.5 or 2024-03-01."));
    }

    @Override
    public List<String> columns() {
        return List.of(column);
    }

    @Override
    public String expectation() {
        return column + " must be " + bounds + ".";
    }

    @Override
    public Set<Fix.Named> fixes() {
        // An exclusive bound is itself out of range.
        boolean inclusive =
                (bounds.min() != null && !bounds.minExclusive()) || (bounds.max() != null && !bounds.maxExclusive());
        return inclusive ? Set.of(Fix.Named.CLAMP) : Set.of();
    }

    @Override
    public Inspection bind(Load load) {
        BoundColumn bound = load.binder().bind(column, type);
        String expected = "a value " + (bounds.toString().startsWith("at ") ? "of " : "") + bounds;
        return new Inspection() {
            @Override
            public Verdict test(Row row) {
                Object value = bound.value(row);
                if (value == null) {
                    return Fault.unlessMissing(bound, row);
                }
                Suffix place = bounds.place(value);
                return place == Suffix.NONE ? Verdict.PASS : Fault.of(bound, row, place, expected);
            }

            @Override
            public Optional<Object> suggest(Fix.Named fix, Row row) {
                return Optional.ofNullable(bound.value(row))
                        .map(value -> bounds.place(value) == Suffix.LOW ? bounds.min() : bounds.max());
            }
        };
    }
}
