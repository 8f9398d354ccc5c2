package org.nifidq.core.conform.library.plan;

import java.util.List;
import java.util.stream.IntStream;
import org.nifidq.core.conform.match.MatchConstraints;
import org.nifidq.core.conform.match.MatchEngine;
import org.nifidq.core.conform.match.MatchModel;
import org.nifidq.core.conform.match.MatchResult;
import org.nifidq.core.conform.match.MatchTable;

/**
 * Matches a draft under the library's model. A model learned from one clean source treats duplicates as almost
 * impossible, and would miss those that the next source brings. Under such a model, their frequency is taken from the
 * load itself.
 */
final class DraftMatcher {
    /** With fewer duplicates per record, a model has seen hardly any. Chosen by hand, as were the rounds. */
    private static final double HARDLY_ANY = 0.05;

    private static final int MAX_ROUNDS = 4;

    private final MatchEngine engine;
    private final MatchModel model;
    private final boolean adapts;
    private final long librarySize;
    private long unexpected;

    /** A {@code fixed} model is used as it is, whatever it has seen. */
    DraftMatcher(MatchEngine engine, MatchModel model, boolean fixed, long librarySize) {
        this.engine = engine;
        this.model = model;
        this.adapts = adapts(model, fixed);
        this.librarySize = librarySize;
    }

    /** Whether the frequency of duplicates is taken from the load. */
    static boolean adapts(MatchModel model, boolean fixed) {
        return !fixed && model.duplicatesPerRecord() < HARDLY_ANY;
    }

    /** {@code involved} are the records of the table that the operation is about. */
    MatchResult match(MatchTable table, MatchConstraints constraints, int[] involved) {
        if (!adapts) {
            return engine.match(table, model, constraints);
        }
        // Expect every record to have a duplicate, and then only as many as were found, until the two agree.
        double expected = involved.length;
        for (int round = 1; ; round++) {
            double odds = Math.max(
                    expected / involved.length / librarySize,
                    model.weights().matches().odds());
            MatchResult result = engine.matchAdapting(table, model.expecting(odds), constraints);
            List<List<Integer>> clusters = result.clusters();
            long found = IntStream.of(involved)
                    .filter(record -> clusters.get(result.cluster(record)).size() > 1)
                    .count();
            if (2 * (found + 1) >= expected || round == MAX_ROUNDS) {
                unexpected += found > HARDLY_ANY * involved.length ? found : 0;
                return result;
            }
            expected = found + 0.5;
        }
    }

    /** How many records had a duplicate, in the tables where that was more than the model expects. */
    long unexpected() {
        return unexpected;
    }
}
