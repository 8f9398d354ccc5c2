package org.nifidq.core.conform.match;

import java.util.List;
import org.nifidq.core.conform.match.block.BlockIndex;
import org.nifidq.core.conform.match.block.BlockingPlan;
import org.nifidq.core.conform.match.block.CandidatePairs;
import org.nifidq.core.conform.match.block.SourceRestriction;
import org.nifidq.core.conform.match.cluster.EdgeFinder;
import org.nifidq.core.conform.match.compare.RecordComparer;
import org.nifidq.core.conform.match.differ.PairExaminer;
import org.nifidq.core.conform.match.judge.Correction;
import org.nifidq.core.conform.match.judge.PairJudge;
import org.nifidq.core.conform.match.learn.PairScorer;
import org.nifidq.core.conform.match.learn.Weights;

/** What learning and matching both start from. */
record PreparedTable(
        SortedTable table,
        RecordComparer comparer,
        BlockingPlan blocking,
        CandidatePairs candidates,
        List<BlockIndex.Oversized> oversized) {

    EdgeFinder edgeFinder(Weights weights, Correction correction) {
        return edgeFinder(table, comparer, weights, correction);
    }

    static EdgeFinder edgeFinder(SortedTable table, RecordComparer comparer, Weights weights, Correction correction) {
        SourceRestriction sources = table.sources(correction.singleSources());
        PairScorer scorer = new PairScorer(comparer.fields(), weights);
        PairExaminer examiner = PairExaminer.of(
                comparer.fields(),
                correction.distinguishers(),
                table.written(correction.distinguishers().stream().findFirst().orElse("")));
        return new EdgeFinder(
                comparer, scorer, new PairJudge(examiner, comparer.fields(), scorer, correction, sources), sources);
    }
}
