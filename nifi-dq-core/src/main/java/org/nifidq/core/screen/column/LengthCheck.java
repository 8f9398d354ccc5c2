package org.nifidq.core.screen.column;

import java.math.BigDecimal;
import java.util.List;
import java.util.stream.Stream;
import org.nifidq.core.event.Fault;
import org.nifidq.core.event.Suffix;
import org.nifidq.core.event.Verdict;
import org.nifidq.core.rule.Category;
import org.nifidq.core.rule.Kind;
import org.nifidq.core.rule.Load;
import org.nifidq.core.screen.Bounds;
import org.nifidq.core.screen.Check;
import org.nifidq.core.screen.CheckType;
import org.nifidq.core.screen.Inspection;
import org.nifidq.core.value.BoundColumn;
import org.nifidq.core.value.ValueType;

/** A value must have so many Unicode characters. */
public record LengthCheck(String column, Bounds bounds) implements Check {
    public static final CheckType TYPE = new CheckType(
            "length",
            Kind.COLUMN,
            Category.VALIDITY,
            Stream.concat(Stream.of("column"), Bounds.KEYS.stream()).toList(),
            (section, scope) -> new LengthCheck(
                    section.text("column"),
                    Bounds.parse(section, bound -> BigDecimal.valueOf(bound.integer(0, Integer.MAX_VALUE)))));

    @Override
    public List<String> columns() {
        return List.of(column);
    }

    @Override
    public String expectation() {
        return column + " must have " + bounds + " characters.";
    }

    @Override
    public Inspection bind(Load load) {
        BoundColumn bound = load.binder().bind(column, ValueType.TEXT);
        return row -> {
            if (!(bound.value(row) instanceof String text)) {
                return Verdict.SKIP;
            }
            int length = text.codePointCount(0, text.length());
            return bounds.place(BigDecimal.valueOf(length)) == Suffix.NONE
                    ? Verdict.PASS
                    : Fault.of(
                            List.of(bound),
                            () -> column + " is " + bound.show(row) + ", of length " + length + "; expected " + bounds
                                    + " characters.");
        };
    }
}
