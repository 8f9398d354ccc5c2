package org.nifidq.core.screen.structure;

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
import org.nifidq.core.spill.KeyTable;
import org.nifidq.core.value.BoundColumn;
import org.nifidq.core.value.Keys;
import org.nifidq.core.value.Row;
import org.nifidq.core.value.Values;

/** No two records may share their values in some columns. A wholly missing key is skipped. */
public record UniqueCheck(List<String> columns, Keep keep, boolean ignoreCase) implements Check {
    public static final CheckType TYPE = new CheckType(
            "unique",
            Kind.STRUCTURE,
            Category.UNIQUENESS,
            List.of("column", "columns", "keep", "ignore_case"),
            (section, scope) -> new UniqueCheck(
                    RuleScope.columnsOf(section),
                    section.choice("keep", Keep.FIRST),
                    section.flag("ignore_case", false)));

    /** Which copy passes. */
    public enum Keep {
        FIRST,
        NONE
    }

    @Override
    public String expectation() {
        return "No two records may have the same " + String.join(", ", columns) + ".";
    }

    @Override
    public Inspection bind(Load load) {
        return new Copies(load.binder().bindAll(columns));
    }

    private final class Copies implements Inspection {
        private static final int FIRST_RECORD = 0;
        private static final int COUNT = 1;

        private final List<BoundColumn> bound;
        private final KeyTable seen = new KeyTable(2);

        Copies(List<BoundColumn> bound) {
            this.bound = bound;
        }

        @Override
        public boolean needsSurvey() {
            return keep == Keep.NONE;
        }

        @Override
        public void survey(Row row) {
            if (!Keys.allMissing(bound, row)) {
                seen.increment(entry(row), COUNT);
            }
        }

        @Override
        public Verdict test(Row row) {
            if (Keys.allMissing(bound, row)) {
                return Verdict.SKIP;
            }
            long entry = entry(row);
            long first = seen.get(entry, FIRST_RECORD);
            long copies = seen.get(entry, COUNT);
            if (first == row.number() && copies <= 1) {
                return Verdict.PASS;
            }
            return Fault.of(
                    bound,
                    () -> Keys.show(bound, row)
                            + (keep == Keep.NONE
                                    ? ", in " + Values.count(copies) + " records"
                                    : ", as in record " + first)
                            + "; expected it only once.");
        }

        @Override
        public void close() {
            seen.close();
        }

        private long entry(Row row) {
            String key = Keys.of(bound, row);
            long entry = seen.add(ignoreCase ? Values.foldCase(key) : key);
            if (seen.get(entry, FIRST_RECORD) == 0) {
                seen.set(entry, FIRST_RECORD, row.number());
            }
            return entry;
        }
    }
}
