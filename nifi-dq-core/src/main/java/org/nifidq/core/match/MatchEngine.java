package org.nifidq.core.match;

import java.util.List;
import org.nifidq.core.match.block.BlockIndex;
import org.nifidq.core.match.block.Blocking;
import org.nifidq.core.match.block.Candidates;
import org.nifidq.core.match.block.PassPlanner;
import org.nifidq.core.match.cluster.Judge;
import org.nifidq.core.match.compare.Comparer;
import org.nifidq.core.match.compare.Comparison;
import org.nifidq.core.match.compare.Distinguishers;
import org.nifidq.core.match.compare.Field;
import org.nifidq.core.match.compare.FieldChooser;
import org.nifidq.core.match.learn.Learner;
import org.nifidq.core.match.learn.Scorer;
import org.nifidq.core.match.learn.Weights;
import org.nifidq.core.match.text.TextColumn;
import org.nifidq.core.match.text.TextTable;
import org.nifidq.core.match.work.Work;
import org.nifidq.core.value.BadInputException;
import org.nifidq.core.value.Names;

/** Finds the entities in a table. The result depends on neither the order of the rows nor the number of threads. */
public final class MatchEngine {
    private final MatchSettings settings;
    private final Work work;

    /** What learning and matching both start from. */
    private record Prepared(
            SortedTable table,
            Comparer comparer,
            Blocking blocking,
            Candidates candidates,
            List<BlockIndex.Oversized> oversized) {}

    public MatchEngine(MatchSettings settings, Work work) {
        this.settings = settings;
        this.work = work;
    }

    /** Matches under the pinned model, or else under one learned from this table. */
    public MatchResult match(MatchTable table) {
        if (settings.model().isPresent()) {
            return match(table, settings.model().get(), Constraints.NONE);
        }
        Prepared prepared = study(table);
        return resolve(prepared, learn(prepared), Constraints.NONE);
    }

    /** Learns for later loads too, which may bring a second source where this table has one. */
    public MatchModel learn(MatchTable table) {
        if (settings.uniquePerSource()
                && table.records().stream()
                        .allMatch(record -> record.source()
                                .equalsIgnoreCase(table.records().getFirst().source()))) {
            return new MatchEngine(settings.allowingRepeats(), work).learn(table);
        }
        return learn(study(table));
    }

    /** Matches under the model. A column that the model reads and the table lacks counts as missing. */
    public MatchResult match(MatchTable table, MatchModel model, Constraints constraints) {
        if (!table.records().isEmpty()
                && !model.fields().isEmpty()
                && model.fields().stream()
                        .allMatch(field ->
                                Names.find(field.name(), table.columns()).isEmpty())) {
            throw new BadInputException("The match model compares " + model.columns()
                    + ", but the input has none of these. It has " + table.columns() + ".");
        }
        return resolve(prepare(sort(table), model.fields(), model.blocking()), model, constraints);
    }

    private SortedTable sort(MatchTable table) {
        for (String column : settings.columnsNamed()) {
            if (!table.records().isEmpty()
                    && Names.find(column, table.columns()).isEmpty()) {
                throw new BadInputException("The match rules need the column '" + column
                        + "', which the input lacks. It has " + table.columns() + ".");
            }
        }
        work.report("Preparing " + table.records().size() + " records");
        return new SortedTable(table, settings, work);
    }

    private Prepared study(MatchTable given) {
        SortedTable table = sort(given);
        work.report("Choosing comparisons and blocking passes");
        TextTable compared = new TextTable(
                table.size(),
                table.texts().columns().stream()
                        .filter(column -> !settings.ignores(column.name()))
                        .toList());
        List<Field> fields = FieldChooser.choose(compared, settings.compare(), work);
        PassPlanner planner = new PassPlanner(table.texts(), work);
        // A full name beside its parts would only repeat their passes, but a description has words of its own.
        List<String> blockable = fields.stream()
                .filter(field -> field.without().isEmpty() || field.uses(Comparison.TF_IDF))
                .map(Field::name)
                .toList();
        return prepare(
                table,
                fields,
                settings.passes().isEmpty() ? planner.plan(blockable) : planner.given(settings.passes()));
    }

    private Prepared prepare(SortedTable table, List<Field> fields, Blocking blocking) {
        work.report("Blocking in " + blocking.passes().size() + " passes");
        BlockIndex index = new BlockIndex(blocking, table.texts(), work);
        Candidates candidates =
                new Candidates(index, table.sources(), settings.passes().isEmpty(), work);
        List<BlockIndex.Oversized> oversized = index.oversized();
        work.report("Preparing the values of " + fields.size() + " columns");
        return new Prepared(table, new Comparer(fields, table.texts(), work), blocking, candidates, oversized);
    }

    private MatchModel learn(Prepared prepared) {
        work.report("Learning the model");
        SortedTable table = prepared.table();
        List<Field> fields = prepared.comparer().fields();
        List<String> distinguishers = settings.distinguishBy().isEmpty()
                ? Distinguishers.find(fields, table.texts())
                : table.texts().columns(settings.distinguishBy()).stream()
                        .map(TextColumn::name)
                        .toList();
        Weights weights =
                new Learner(prepared.comparer(), distinguishers, prepared.candidates(), table.sources(), work).learn();
        return new MatchModel(table.size(), fields, prepared.blocking(), settings.rules(), weights);
    }

    private MatchResult resolve(Prepared prepared, MatchModel model, Constraints constraints) {
        Findings findings = new Findings(prepared.table());
        findings.repeatedKeys();
        findings.oversized(prepared.oversized(), model.fields());
        Judge judge = new Judge(prepared.comparer(), new Scorer(model.fields(), model.weights()));
        return new Resolution(prepared.table(), settings, judge, work)
                .resolve(model, prepared.candidates(), constraints, findings);
    }
}
