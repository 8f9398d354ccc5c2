package org.nifidq.core.screen.business;

import java.util.List;
import java.util.stream.LongStream;
import org.nifidq.core.aggregate.BoundMetric;
import org.nifidq.core.event.Account;
import org.nifidq.core.event.Fault;
import org.nifidq.core.event.Finding;
import org.nifidq.core.event.Verdict;
import org.nifidq.core.rule.Action;
import org.nifidq.core.rule.Load;
import org.nifidq.core.rule.Policy;
import org.nifidq.core.screen.Groups;
import org.nifidq.core.screen.SpillingInspection;
import org.nifidq.core.spill.LongArray;
import org.nifidq.core.spill.TextArray;
import org.nifidq.core.sql.EvaluationException;
import org.nifidq.core.value.BoundColumn;
import org.nifidq.core.value.Row;
import org.nifidq.core.value.Values;

/** Sums up each group of a load, judges it, and lays the blame. Only blaming rows costs a second reading. */
abstract class GroupInspection extends SpillingInspection {
    final Groups groups;
    private final List<BoundColumn> measured;
    private final Blame blame;
    private final LongArray sizes = spill.longs();
    private final TextArray problems = spill.texts();
    private final TextArray unreadable = spill.texts();
    private final LongArray skipped = spill.longs();

    GroupInspection(Load load, List<String> groupBy, List<String> measured, Blame blame) {
        this.groups = new Groups(load, groupBy, spill);
        this.measured = load.binder().bindAll(measured);
        this.blame = blame;
    }

    /** Adds a row to its group. A fault leaves the row out, and fails it. */
    abstract Verdict gather(long group, Row row);

    /** Judges a group after the last row. A fault's message is a clause such as "the sum is 3; expected 4". */
    abstract Verdict judge(long group);

    final Verdict gatherInto(BoundMetric metric, long group, Row row) {
        try {
            metric.add(group, row);
            return Verdict.PASS;
        } catch (EvaluationException e) {
            return Fault.of(measured, () -> "This record is left out of the aggregates: " + e.getMessage() + ".");
        }
    }

    final Fault problem(String clause) {
        return Fault.of(measured, () -> clause);
    }

    @Override
    public final boolean needsSurvey() {
        return blame == Blame.ROWS;
    }

    @Override
    public final boolean judgesRows() {
        return blame == Blame.ROWS;
    }

    @Override
    public final void survey(Row row) {
        if (add(row) instanceof Fault fault) {
            unreadable.set(row.number(), fault.message().get());
        }
    }

    @Override
    public final void endSurvey() {
        for (long group = 0; group < groups.count(); group++) {
            Verdict verdict = judge(group);
            if (verdict instanceof Fault fault) {
                problems.set(group, fault.message().get());
            } else if (verdict == Verdict.SKIP) {
                skipped.increment(group);
            }
        }
    }

    @Override
    public final Verdict test(Row row) {
        if (blame != Blame.ROWS) {
            return add(row);
        }
        if (row.isEmpty()) {
            return Verdict.SKIP;
        }
        String own = unreadable.get(row.number());
        if (own != null) {
            return Fault.of(measured, () -> own);
        }
        long group = groups.of(row);
        if (problems.get(group) != null) {
            return Fault.of(measured.isEmpty() ? groups.columns() : measured, () -> sentence(group));
        }
        return skipped.get(group) == 0 ? Verdict.PASS : Verdict.SKIP;
    }

    @Override
    public void finish(Account account) {
        if (blame != Blame.ROWS) {
            endSurvey();
        }
        if (blame == Blame.TABLE || groups.columns().isEmpty()) {
            blameTable(account);
        } else {
            blameGroups(account);
        }
    }

    private Verdict add(Row row) {
        if (row.isEmpty()) {
            return Verdict.SKIP;
        }
        long group = groups.of(row);
        sizes.increment(group);
        return gather(group, row);
    }

    /** Whether a group's verdict is still to be counted, having no rows that bear it. */
    private boolean isUncounted(long group) {
        return blame != Blame.ROWS || sizes.get(group) == 0;
    }

    private void blameGroups(Account account) {
        Policy policy = account.rule().policy();
        // As for a table, there is no record to reject.
        Action action = policy.action() == Action.REJECT ? Action.HALT : policy.action();
        LongStream.range(0, groups.count()).filter(this::isUncounted).forEach(group -> {
            if (problems.get(group) != null) {
                account.fail(groups.finding(group, sentence(group)), action, policy.severity());
            } else if (skipped.get(group) == 0) {
                account.pass();
            } else {
                account.skip();
            }
        });
    }

    private void blameTable(Account account) {
        if (!isUncounted(0)) {
            return;
        }
        Examples failing = new Examples();
        LongStream.range(0, groups.count())
                .filter(group -> problems.get(group) != null)
                .forEach(group -> failing.add(() -> groups.where(group).strip() + ", " + problems.get(group)));
        if (failing.count() > 0) {
            String message = groups.columns().isEmpty()
                    ? sentence(0)
                    : Values.count(failing.count()) + " of " + Values.count(groups.count()) + " groups fail: " + failing
                            + ".";
            account.fail(Finding.table(message).about(account.rule().columns()));
        } else if (LongStream.range(0, groups.count()).anyMatch(group -> skipped.get(group) == 0)) {
            account.pass();
        } else {
            account.skip();
        }
    }

    private String sentence(long group) {
        return (groups.columns().isEmpty() ? "In this load" : "In the group" + groups.where(group)) + ", "
                + problems.get(group) + ".";
    }
}
