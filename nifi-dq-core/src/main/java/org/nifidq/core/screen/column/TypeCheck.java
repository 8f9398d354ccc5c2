package org.nifidq.core.screen.column;

import java.util.List;
import java.util.Optional;
import org.nifidq.core.event.Fault;
import org.nifidq.core.event.Verdict;
import org.nifidq.core.rule.Category;
import org.nifidq.core.rule.Kind;
import org.nifidq.core.rule.Load;
import org.nifidq.core.rule.RuleScope;
import org.nifidq.core.screen.Check;
import org.nifidq.core.screen.CheckType;
import org.nifidq.core.screen.Inspection;
import org.nifidq.core.settings.Section;
import org.nifidq.core.value.BoundColumn;
import org.nifidq.core.value.Column;
import org.nifidq.core.value.ValueType;

/** A value must read as its column's type, or as the type that the screen gives. */
public record TypeCheck(String column, ValueType type, String readable) implements Check {
    public static final CheckType TYPE =
            new CheckType("type", Kind.COLUMN, Category.VALIDITY, List.of("column", "type"), TypeCheck::parse);

    private static TypeCheck parse(Section section, RuleScope scope) {
        Column column = scope.columns().get(section.text("column"));
        ValueType type = section.find("type")
                .map(setting -> setting.choice(ValueType.class))
                .or(() -> Optional.ofNullable(column.type()))
                .orElseThrow(() -> section.error("'" + column.name()
                        + "' has no type to check. Declare it under 'columns', or add 'type' here."));
        return new TypeCheck(
                section.text("column"), type, column.reader(type, scope.zone()).expectation());
    }

    @Override
    public List<String> columns() {
        return List.of(column);
    }

    @Override
    public String expectation() {
        return column + " must be " + readable + ".";
    }

    @Override
    public Inspection bind(Load load) {
        BoundColumn bound = load.binder().bind(column, type);
        return row -> bound.value(row) == null ? Fault.unlessMissing(bound, row) : Verdict.PASS;
    }
}
