package org.nifidq.core.conform.match.cluster;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.nifidq.core.conform.match.block.CandidatePairs;
import org.nifidq.core.conform.match.block.SourceRestriction;
import org.nifidq.core.conform.match.compare.RecordComparer;
import org.nifidq.core.conform.match.differ.GradedPair;
import org.nifidq.core.conform.match.judge.DifferenceCounts;
import org.nifidq.core.conform.match.judge.PairJudge;
import org.nifidq.core.conform.match.learn.OneToOneScorer;
import org.nifidq.core.conform.match.learn.PairScorer;
import org.nifidq.core.support.threads.Workers;

/** Scores the candidate pairs of a table, and keeps those that may be matches: the edges that clustering follows. */
public record EdgeFinder(RecordComparer comparer, PairScorer scorer, PairJudge judge, SourceRestriction sources) {

    /** A pair below these log odds is dropped. They are those of the lowest threshold that a rulebook may set. */
    static final double FLOOR = PairScorer.logOdds(0.01);

    /** A record this far below the floor may still be in an entity with one that is above it. Chosen by hand. */
    private static final double NEAR_MISS = 4;

    /** The candidates that are alike enough to be matches, before rivals are weighed. */
    public List<ScoredPair> score(CandidatePairs candidates, Workers workers) {
        workers.report("Scoring about " + candidates.estimatedPairs() + " pairs");
        List<ScoredPair> pairs = new ArrayList<>();
        workers.chunks(sources.records(), 256, (from, to) -> score(candidates, from, to))
                .forEach(pairs::addAll);
        return pairs;
    }

    /** The same pairs, which were scored under other counts than this finder's. */
    public List<ScoredPair> rescore(
            List<ScoredPair> pairs, DifferenceCounts before, DifferenceCounts now, Workers workers) {
        ScoredPair[] scored = pairs.toArray(ScoredPair[]::new);
        workers.forEach(scored.length, i -> {
            ScoredPair pair = scored[i];
            if (before.trust(pair.difference(), isWithinSource(pair))
                    != now.trust(pair.difference(), isWithinSource(pair))) {
                scored[i] = scored(examine(pair.left(), pair.right()));
            }
        });
        return Arrays.asList(scored);
    }

    public PairJudge.Examined examine(int left, int right) {
        return judge.examine(GradedPair.of(comparer, left, right));
    }

    /** Whether two records are a pair that would be kept, or are not far from that. */
    public boolean isPromising(int left, int right) {
        GradedPair pair = GradedPair.of(comparer, left, right);
        double byColumns = judge.byColumns(pair);
        if (byColumns + judge.reach() < FLOOR - NEAR_MISS) {
            return false;
        }
        PairJudge.Examined examined = judge.examine(pair, byColumns);
        return Math.max(examined.likeness(), judge.logOdds(examined)) >= FLOOR - NEAR_MISS;
    }

    /** The edges among scored pairs, strongest first. */
    public List<ScoredPair> edges(List<ScoredPair> pairs) {
        List<ScoredPair> edges = new ArrayList<>(pairs);
        edges.removeIf(edge -> edge.logOdds() < FLOOR);
        if (sources.anyHoldsOnce()) {
            penalizeRivals(edges);
            edges.removeIf(edge -> edge.logOdds() < FLOOR);
        }
        edges.sort(ScoredPair.STRONGEST_FIRST);
        return edges;
    }

    private List<ScoredPair> score(CandidatePairs candidates, int from, int to) {
        List<ScoredPair> found = new ArrayList<>();
        short[] grades = new short[comparer.fields().size()];
        double[] totals = new double[scorer.populations()];
        double least = FLOOR - judge.reach();
        IntStream.range(from, to)
                .forEach(record -> candidates.forEachPartner(record, other -> {
                    comparer.grade(record, other, grades, 0);
                    scorer.weigh(grades, 0, totals);
                    double byColumns = totals[0] < least ? totals[0] : PairScorer.matchLogOdds(totals);
                    if (byColumns >= least) {
                        PairJudge.Examined pair =
                                judge.examine(new GradedPair(comparer, record, other, grades), byColumns);
                        ScoredPair scored = scored(pair);
                        if (Math.max(pair.likeness(), scored.logOdds()) >= FLOOR) {
                            found.add(scored);
                        }
                    }
                }));
        return found;
    }

    private ScoredPair scored(PairJudge.Examined pair) {
        return new ScoredPair(
                pair.pair().left(),
                pair.pair().right(),
                judge.logOdds(pair),
                0,
                pair.traits().difference(),
                pair.likeness() > 0);
    }

    /**
     * Lowers the log odds of pairs that compete for one record. The few duplicates that a source has although it holds
     * most entities once are not rivals: they compete as one.
     */
    private void penalizeRivals(List<ScoredPair> edges) {
        Clusters duplicates = new Clusters(sources, List.of());
        edges.stream()
                .filter(edge -> isWithinSource(edge) && edge.logOdds() > 0)
                .forEach(edge -> duplicates.merge(edge.left(), edge.right()));
        Map<List<Integer>, Integer> claims = new HashMap<>();
        int[] claimOfEdge = new int[edges.size()];
        int[] ends = new int[2 * edges.size()];
        double[] logOdds = new double[edges.size()];
        Arrays.fill(logOdds, Double.NEGATIVE_INFINITY);
        for (int i = 0; i < edges.size(); i++) {
            ScoredPair edge = edges.get(i);
            if (!isWithinSource(edge)) {
                int left = Math.min(duplicates.root(edge.left()), duplicates.root(edge.right()));
                int right = Math.max(duplicates.root(edge.left()), duplicates.root(edge.right()));
                int claim = claims.computeIfAbsent(List.of(left, right), roots -> claims.size());
                claimOfEdge[i] = claim;
                ends[2 * claim] = left;
                ends[2 * claim + 1] = right;
                logOdds[claim] = Math.max(logOdds[claim], edge.logOdds());
            }
        }
        double[] penalties = new OneToOneScorer(Arrays.copyOf(ends, 2 * claims.size()), sources)
                .penalties(Arrays.copyOf(logOdds, claims.size()));
        for (int i = 0; i < edges.size(); i++) {
            if (!isWithinSource(edges.get(i))) {
                edges.set(i, edges.get(i).penalized(penalties[claimOfEdge[i]]));
            }
        }
    }

    private boolean isWithinSource(ScoredPair edge) {
        return sources.same(edge.left(), edge.right());
    }
}
