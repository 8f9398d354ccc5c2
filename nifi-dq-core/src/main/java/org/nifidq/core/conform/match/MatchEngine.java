package org.nifidq.core.conform.match;

import static org.nifidq.core.model.value.Message.setting;

import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.nifidq.core.conform.match.block.BlockIndex;
import org.nifidq.core.conform.match.block.BlockingPass;
import org.nifidq.core.conform.match.block.BlockingPlan;
import org.nifidq.core.conform.match.block.CandidatePairs;
import org.nifidq.core.conform.match.block.PassPlanner;
import org.nifidq.core.conform.match.cluster.EdgeFinder;
import org.nifidq.core.conform.match.cluster.ScoredPair;
import org.nifidq.core.conform.match.compare.ComparisonMethod;
import org.nifidq.core.conform.match.compare.FieldChooser;
import org.nifidq.core.conform.match.compare.MatchField;
import org.nifidq.core.conform.match.compare.RecordComparer;
import org.nifidq.core.conform.match.judge.Correction;
import org.nifidq.core.conform.match.judge.DifferenceCounts;
import org.nifidq.core.conform.match.learn.PairScorer;
import org.nifidq.core.conform.match.text.NormalTable;
import org.nifidq.core.model.value.BadInputException;
import org.nifidq.core.model.value.ColumnLookup;
import org.nifidq.core.support.threads.Workers;

/**
 * Finds the entities in a table. The result depends on neither the order of the rows nor the number of threads.
 *
 * <p>Constants that are marked "chosen by hand" were set on the <em>development sets</em>, which
 * docs/benchmarks/matching.md lists. To fit one again, change it and compare the output of
 * {@code ./dq bench match-accuracy}.
 */
public final class MatchEngine {
    private final MatchSettings settings;
    private final Workers workers;

    public MatchEngine(MatchSettings settings, Workers workers) {
        this.settings = settings;
        this.workers = workers;
    }

    /** Matches under the pinned model, or else under one learned from this table. */
    public MatchResult match(MatchTable table) {
        return match(table, MatchConstraints.NONE);
    }

    /** The same, obeying a steward's decisions. A model that is learned also learns from them. */
    public MatchResult match(MatchTable table, MatchConstraints decisions) {
        if (settings.model().isPresent()) {
            return match(table, settings.model().get(), decisions);
        }
        PreparedTable prepared = prepareToLearn(table);
        ModelLearner.Learned learned = new ModelLearner(prepared, settings, workers).learn(decisions);
        return resolve(prepared, learned.model(), learned.edges(), decisions);
    }

    /**
     * Learns a model for a library. If the table has one source, {@code unique_per_source} would leave no pairs to
     * learn from, so it is ignored.
     */
    public MatchModel learn(MatchTable table) {
        return learn(table, MatchConstraints.NONE);
    }

    /** The same, learning from a steward's decisions too. */
    public MatchModel learn(MatchTable table, MatchConstraints decisions) {
        Predicate<MatchRecord> ofFirstSource = record ->
                record.source().equalsIgnoreCase(table.records().getFirst().source());
        if (settings.uniquePerSource() && table.records().stream().allMatch(ofFirstSource)) {
            return new MatchEngine(settings.allowingRepeats(), workers).learn(table, decisions);
        }
        return new ModelLearner(prepareToLearn(table), settings, workers)
                .learn(decisions)
                .model();
    }

    /** Matches under the model. A column that the model reads and the table lacks counts as missing. */
    public MatchResult match(MatchTable table, MatchModel model, MatchConstraints constraints) {
        PreparedTable prepared = prepare(table, model);
        EdgeFinder finder = prepared.edgeFinder(model.weights(), model.correction());
        return resolve(prepared, model, finder.edges(finder.score(prepared.candidates(), workers)), constraints);
    }

    /**
     * The same, for a model that has seen hardly any duplicates. It has few copies to go by, so this table's kinds of
     * difference are counted too.
     */
    public MatchResult matchAdapting(MatchTable table, MatchModel model, MatchConstraints constraints) {
        PreparedTable prepared = prepare(table, model);
        List<ScoredPair> pairs =
                prepared.edgeFinder(model.weights(), model.correction()).score(prepared.candidates(), workers);
        DifferenceCounts before = model.correction().differences();
        Correction counted =
                model.correction().with(before.plus(new DifferenceCounter(prepared.table(), pairs).counts()));
        EdgeFinder finder = prepared.edgeFinder(model.weights(), counted);
        return resolve(
                prepared,
                model.with(counted),
                finder.edges(finder.rescore(pairs, before, counted.differences(), workers)),
                constraints);
    }

    private PreparedTable prepare(MatchTable table, MatchModel model) {
        if (!table.records().isEmpty()
                && !model.fields().isEmpty()
                && model.fields().stream().noneMatch(field -> ColumnLookup.isAmong(field.name(), table.columns()))) {
            throw new BadInputException(
                    "The match model compares {}, but the input has none of these. It has {}.",
                    setting(model.columns()),
                    setting(table.columns()));
        }
        return prepare(sort(table), model.fields(), model.blocking());
    }

    /** Those of some pairs of the table's records that are alike enough for a closer look. */
    public List<RecordPair> promising(MatchTable records, List<RecordPair> pairs, MatchModel model) {
        SortedTable table = sort(records);
        EdgeFinder finder = PreparedTable.edgeFinder(
                table, new RecordComparer(model.fields(), table.texts(), workers), model.weights(), model.correction());
        return pairs.stream()
                .filter(pair -> finder.isPromising(table.position(pair.left()), table.position(pair.right())))
                .toList();
    }

    /** Each column's evidence in bits, for the table's first and second record, its third and fourth, and so on. */
    public List<Map<String, Double>> comparePairs(MatchTable pairs, MatchModel model) {
        SortedTable table = sort(pairs);
        RecordComparer comparer = new RecordComparer(model.fields(), table.texts(), workers);
        PairScorer scorer = new PairScorer(model.fields(), model.weights());
        return IntStream.range(0, table.size() / 2)
                .mapToObj(
                        pair -> scorer.contributions(comparer, table.position(2 * pair), table.position(2 * pair + 1)))
                .toList();
    }

    private SortedTable sort(MatchTable table) {
        for (String column : settings.columnsNamed()) {
            if (!table.records().isEmpty() && !ColumnLookup.isAmong(column, table.columns())) {
                throw new BadInputException(
                        "The match rules need the column '{}', which the input lacks. It has {}.",
                        setting(column),
                        setting(table.columns()));
            }
        }
        workers.report("Preparing " + table.records().size() + " records");
        return new SortedTable(table, settings, workers);
    }

    private PreparedTable prepareToLearn(MatchTable given) {
        SortedTable table = sort(given);
        workers.report("Choosing comparisons and blocking passes");
        NormalTable compared = new NormalTable(
                table.size(),
                table.texts().columns().stream()
                        .filter(column -> !settings.ignores(column.name()))
                        .toList());
        List<MatchField> fields = FieldChooser.choose(compared, settings.compare(), workers);
        PassPlanner planner = new PassPlanner(table.texts(), workers);
        // A full name beside its parts would only repeat their passes. A description has words of its own, so it stays.
        List<String> blockable = fields.stream()
                .filter(field -> field.without().isEmpty() || field.uses(ComparisonMethod.TF_IDF))
                .map(MatchField::name)
                .toList();
        List<BlockingPass> asked = settings.passes();
        return prepare(table, fields, asked.isEmpty() ? planner.plan(blockable) : planner.given(asked));
    }

    private PreparedTable prepare(SortedTable table, List<MatchField> fields, BlockingPlan blocking) {
        workers.report("Blocking in " + blocking.passes().size() + " passes");
        BlockIndex index = new BlockIndex(blocking, table.texts(), workers);
        CandidatePairs candidates =
                new CandidatePairs(index, table.sources(), settings.passes().isEmpty(), workers);

        List<BlockIndex.Oversized> oversized = index.oversized();
        workers.report("Preparing the values of " + fields.size() + " columns");
        return new PreparedTable(
                table, new RecordComparer(fields, table.texts(), workers), blocking, candidates, oversized);
    }

    private MatchResult resolve(
            PreparedTable prepared, MatchModel model, List<ScoredPair> edges, MatchConstraints constraints) {
        MatchViolations violations = new MatchViolations(prepared.table());
        violations.repeatedKeys();
        violations.oversized(prepared.oversized(), model.fields());
        return new EntityResolution(
                        prepared.table(), settings, prepared.edgeFinder(model.weights(), model.correction()), workers)
                .resolve(model, edges, constraints, violations);
    }
}
