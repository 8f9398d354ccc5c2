package org.nifidq.core.clean.screen;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;
import org.nifidq.core.model.event.RecordFlags;
import org.nifidq.core.model.event.RecordViolation;
import org.nifidq.core.model.event.RuleCollector;
import org.nifidq.core.model.event.RuleVersionCounts;
import org.nifidq.core.model.event.Verdict;
import org.nifidq.core.model.rule.Applicability;
import org.nifidq.core.model.rule.ElementScope;
import org.nifidq.core.model.rule.LoadContext;
import org.nifidq.core.model.sql.EvaluationException;
import org.nifidq.core.model.value.BoundColumn;
import org.nifidq.core.model.value.Message;
import org.nifidq.core.model.value.Row;
import org.nifidq.core.model.value.RowChunk;
import org.nifidq.core.model.value.UnavailableException;
import org.nifidq.core.model.value.ValueCodes;

/** A screen that is bound to one load. If it cannot run, that is recorded once and it skips the remaining rows. */
final class BoundScreen implements AutoCloseable {
    private static final BoundCheck BROKEN = row -> Verdict.SKIP;

    private final RuleCollector ruleCollector;
    private final ElementScope.Bound elements;
    private final Applicability.Filter filter;
    private final List<BoundColumn> filterColumns;
    private BoundCheck boundCheck = BROKEN;
    private Fix.@Nullable Bound fix;
    private CorrectionPeers peers = CorrectionPeers.NONE;
    private PassedValues passed = PassedValues.NONE;
    private final boolean filtered;

    BoundScreen(Screen screen, LoadContext load, RuleCollector ruleCollector) {
        this.ruleCollector = ruleCollector;
        this.elements = screen.elements().bind(load);
        this.filter = screen.applicability().bind(load);
        this.filterColumns = screen.applicability().columns(load);
        this.filtered = !screen.applicability().takesAll(load);
        guarded(() -> {
            boundCheck = screen.check().bind(load);
            if (screen.check().judgesOneValue() && elements.isRecord()) {
                passed = new PassedValues(
                        load.binder().askForCodes(screen.check().columns().getFirst()));
            }
            fix = screen.fix().map(declared -> declared.bind(load, boundCheck)).orElse(null);
        });
    }

    void meet(Function<String, CorrectionPeers> byScreen) {
        peers = byScreen.apply(ruleCollector.rule().id());
        guarded(() -> boundCheck.meet(peers));
    }

    boolean needsSurvey() {
        return boundCheck.needsSurvey();
    }

    boolean hasFix() {
        return fix != null;
    }

    void survey(Row row) {
        try {
            if (boundCheck.needsSurvey() && filter.accepts(row)) {
                boundCheck.survey(row);
            }
        } catch (EvaluationException e) {
            // The row takes no part in the survey, and fails when it is tested.
        } catch (UnavailableException e) {
            broke(e);
        }
    }

    void endSurvey() {
        guarded(() -> boundCheck.endSurvey());
    }

    /** Screens a chunk of rows. Its fixes wait in {@code pendingFixes} until the wave ends. */
    void screen(RowChunk rows, IntFunction<RecordFlags> flags, PendingFixes pendingFixes) {
        long start = System.nanoTime();
        boolean judgesRows = boundCheck.judgesRows();
        boolean takesAll = !filtered && peers.equals(CorrectionPeers.NONE);
        int[] codes = passed.codesOf(rows);
        IntUnaryOperator nextToJudge = takesAll ? from -> passKnown(codes, from) : IntUnaryOperator.identity();
        for (int i = nextToJudge.applyAsInt(0); i < codes.length; i = nextToJudge.applyAsInt(i + 1)) {
            Row row = rows.get(i);
            Verdict verdict =
                    elements.isRecord() ? test(row, codes[i]) : screenElements(row, flags.apply(i), pendingFixes);
            if (verdict instanceof RecordViolation violation) {
                if (elements.isRecord()) {
                    fail(row, violation, flags.apply(i), pendingFixes);
                }
            } else if (judgesRows && verdict == Verdict.PASS) {
                ruleCollector.pass();
            } else if (judgesRows) {
                ruleCollector.skip();
            }
        }
        ruleCollector.spent(System.nanoTime() - start);
    }

    /** Screens a chunk while other threads read the same rows. Run the result afterwards, in the screens' order, to add its events. */
    Runnable screenInParallel(RowChunk rows, List<RecordFlags> flags, PendingFixes pendingFixes) {
        // A fix depends on those of the screens before it.
        if (hasFix()) {
            return () -> screen(rows, flags::get, pendingFixes);
        }
        Map<Integer, RecordFlags> own = new HashMap<>();
        Runnable events = ruleCollector.holdEvents(
                () -> screen(rows, i -> own.computeIfAbsent(i, unused -> new RecordFlags()), pendingFixes));
        return () -> {
            events.run();
            own.forEach((i, added) -> flags.get(i).addAll(added));
        };
    }

    /** Queues a row's fix without recording an event, so that a later wave surveys the fixed values. */
    void previewFix(Row row, PendingFixes pendingFixes) {
        Fix.Bound bound = fix;
        for (Row tested : elements.rows(row)) {
            if (bound != null && test(tested) instanceof RecordViolation) {
                applyFix(tested, bound, pendingFixes);
            }
        }
    }

    void recall(LoadHistory loadHistory) {
        guarded(() -> boundCheck.recall(ruleCollector.rule().id(), loadHistory));
    }

    void routed(List<Row> rows, List<RecordFlags> flags) {
        boundCheck.routed(rows, flags);
    }

    void remember(LoadHistory.Keeper keeper) {
        boundCheck.remember(ruleCollector.rule().id(), keeper);
    }

    void finish() {
        guarded(() -> boundCheck.finish(ruleCollector));
    }

    void settle(List<RuleVersionCounts> batch) {
        guarded(() -> boundCheck.settle(ruleCollector, batch));
    }

    @Override
    public void close() {
        boundCheck.close();
    }

    /** Counts the rows from this index on whose values have passed before, and returns the index after them. */
    private int passKnown(int[] codes, int from) {
        int unknown = passed.nextUnknown(codes, from);
        ruleCollector.pass(unknown - from);
        return unknown;
    }

    /** Records each element that fails. The record's verdict is a violation if any fails, and a skip if none was tested. */
    private Verdict screenElements(Row record, RecordFlags recordFlags, PendingFixes pendingFixes) {
        Verdict ofRecord = Verdict.SKIP;
        for (Row element : elements.rows(record)) {
            Verdict verdict = test(element);
            if (verdict instanceof RecordViolation violation) {
                fail(element, violation, recordFlags, pendingFixes);
                ofRecord = violation;
            } else if (ofRecord == Verdict.SKIP) {
                ofRecord = verdict;
            }
        }
        return ofRecord;
    }

    private Verdict test(Row row) {
        return test(row, ValueCodes.NONE);
    }

    private Verdict test(Row row, int code) {
        try {
            return filter.accepts(row)
                    ? peers.review(row, passed.includes(code) ? Verdict.PASS : passed.note(code, boundCheck.test(row)))
                    : Verdict.SKIP;
        } catch (EvaluationException e) {
            return RecordViolation.of(
                    filterColumns, () -> Message.of("It cannot be told whether this screen applies: {}.", e.reason()));
        } catch (UnavailableException e) {
            broke(e);
            return Verdict.SKIP;
        }
    }

    private void fail(Row row, RecordViolation violation, RecordFlags recordFlags, PendingFixes pendingFixes) {
        Fix.Bound bound = fix;
        Fix.Replacement replacement = bound == null ? null : applyFix(row, bound, pendingFixes);
        if (bound != null && replacement != null) {
            ruleCollector.fixed(row, violation, bound.column(), replacement.text(), recordFlags);
        } else {
            ruleCollector.record(row, violation, recordFlags);
        }
    }

    /** Queues and returns a replacement that passes the screen, if there is one. An earlier fix of the same value takes precedence. */
    private Fix.@Nullable Replacement applyFix(Row row, Fix.Bound bound, PendingFixes pendingFixes) {
        int position = bound.column().position();
        Fix.Replacement replacement = pendingFixes
                .pending(row, bound.column())
                .or(() -> proposal(row, bound))
                .orElse(null);
        if (replacement == null) {
            return null;
        }
        Row fixed = row.with(position, replacement.text());
        if (RecordViolation.unlessMissing(bound.column(), fixed) instanceof RecordViolation
                && bound.column().value(fixed) == null) {
            return null;
        }
        if (test(fixed) instanceof RecordViolation) {
            return null;
        }
        pendingFixes.add(row, bound.column(), replacement);
        return replacement;
    }

    private Optional<Fix.Replacement> proposal(Row row, Fix.Bound bound) {
        try {
            return bound.proposal().apply(row);
        } catch (UnavailableException e) {
            broke(e);
            return Optional.empty();
        }
    }

    private void guarded(Runnable step) {
        long start = System.nanoTime();
        try {
            step.run();
        } catch (UnavailableException e) {
            broke(e);
        }
        ruleCollector.spent(System.nanoTime() - start);
    }

    private void broke(UnavailableException cause) {
        ruleCollector.broke(cause);
        boundCheck.close();
        boundCheck = BROKEN;
        passed = PassedValues.NONE;
        peers = CorrectionPeers.NONE;
        fix = null;
    }
}
