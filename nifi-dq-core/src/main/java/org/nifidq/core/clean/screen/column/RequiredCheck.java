package org.nifidq.core.clean.screen.column;

import java.util.List;
import org.nifidq.core.clean.screen.BoundCheck;
import org.nifidq.core.clean.screen.Check;
import org.nifidq.core.clean.screen.CheckKeys;
import org.nifidq.core.clean.screen.CheckType;
import org.nifidq.core.model.event.RecordViolation;
import org.nifidq.core.model.event.Verdict;
import org.nifidq.core.model.rule.Category;
import org.nifidq.core.model.rule.LoadContext;
import org.nifidq.core.model.rule.ParseScope;
import org.nifidq.core.model.settings.Section;
import org.nifidq.core.model.value.BoundColumn;
import org.nifidq.core.model.value.Keys;
import org.nifidq.core.model.value.Message;

public record RequiredCheck(List<String> columns) implements Check {
    public static final CheckType TYPE = CheckType.column("required", Category.COMPLETENESS, RequiredCheck::parse)
            .asks("Each column must have a value. No other check fails a missing one.")
            .takes(CheckKeys.COLUMNS);

    private static RequiredCheck parse(Section section, ParseScope scope) {
        return new RequiredCheck(ParseScope.columnsOf(section));
    }

    @Override
    public String expectation() {
        return String.join(", ", columns) + " must have a value.";
    }

    @Override
    public boolean judgesOneValue() {
        return columns.size() == 1;
    }

    @Override
    public BoundCheck bind(LoadContext load) {
        List<BoundColumn> bound = load.binder().bindAll(columns);
        return row -> {
            if (!Keys.anyMissing(bound, row)) {
                return Verdict.PASS;
            }
            List<BoundColumn> missing =
                    bound.stream().filter(column -> column.isMissing(row)).toList();
            return RecordViolation.of(
                    missing,
                    () -> Message.of(
                            "{}; expected a value.{}",
                            Keys.show(missing, row),
                            row.isEmpty() ? Message.of(" The whole row is empty.") : Message.EMPTY));
        };
    }
}
