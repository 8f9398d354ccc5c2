package org.nifidq.core.screen.column;

import java.util.List;
import org.nifidq.core.event.Fault;
import org.nifidq.core.event.Verdict;
import org.nifidq.core.rule.Category;
import org.nifidq.core.rule.Kind;
import org.nifidq.core.rule.Load;
import org.nifidq.core.rule.RuleScope;
import org.nifidq.core.screen.Check;
import org.nifidq.core.screen.CheckType;
import org.nifidq.core.screen.Inspection;
import org.nifidq.core.value.BoundColumn;
import org.nifidq.core.value.Keys;

/** The only check that fails a missing value. */
public record RequiredCheck(List<String> columns) implements Check {
    public static final CheckType TYPE = new CheckType(
            "required",
            Kind.COLUMN,
            Category.COMPLETENESS,
            List.of("column", "columns"),
            (section, scope) -> new RequiredCheck(RuleScope.columnsOf(section)));

    @Override
    public String expectation() {
        return String.join(", ", columns) + " must have a value.";
    }

    @Override
    public Inspection bind(Load load) {
        List<BoundColumn> bound = load.binder().bindAll(columns);
        return row -> {
            if (!Keys.anyMissing(bound, row)) {
                return Verdict.PASS;
            }
            List<BoundColumn> missing =
                    bound.stream().filter(column -> column.isMissing(row)).toList();
            return Fault.of(
                    missing,
                    () -> Keys.show(missing, row) + "; expected a value."
                            + (row.isEmpty() ? " The whole row is empty." : ""));
        };
    }
}
