package org.nifidq.core.conform.match.judge;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.commons.math3.linear.RealVector;
import org.nifidq.core.conform.match.block.SourceRestriction;
import org.nifidq.core.conform.match.compare.MatchField;
import org.nifidq.core.conform.match.differ.Difference;
import org.nifidq.core.conform.match.differ.GradedPair;
import org.nifidq.core.conform.match.differ.PairExaminer;
import org.nifidq.core.conform.match.differ.PairTraits;
import org.nifidq.core.conform.match.differ.Signal;
import org.nifidq.core.conform.match.learn.PairScorer;

/**
 * Turns the log odds that a pair's columns give into its final ones. It adds the signals, multiplies the probability
 * by the trust in the kind of difference, and adds what decisions have taught. Thread-safe.
 */
public final class PairJudge {

    // Chosen by hand on the development sets (see MatchEngine).

    /** The most that signals and decisions are expected to add to the log odds. It bounds the time. */
    private static final double REACH = 6;

    /**
     * The columns' weights count a thing's variants among its duplicates, so they are too sure of any pair but a copy.
     */
    private static final double VARIANTS_AMONG_MATCHES = -1;

    /** A single column cannot be weighed against others. Its odds are even where this much of a text is in the other. */
    private static final double EVENLY_CONTAINED = 0.62;

    private static final double CONTAINED_WEIGHT = 14;

    private final PairScorer scorer;
    private final Correction correction;
    private final SourceRestriction sources;
    private final PairExaminer examiner;
    private final PairFeatures features;
    private final RealVector taught;

    /**
     * A pair that has been examined.
     *
     * @param likeness its log odds by the columns and the signals, whatever its kind of difference
     */
    public record Examined(GradedPair pair, PairTraits traits, boolean sameSource, double likeness) {}

    public PairJudge(
            PairExaminer examiner,
            List<MatchField> fields,
            PairScorer scorer,
            Correction correction,
            SourceRestriction sources) {
        this.scorer = scorer;
        this.correction = correction;
        this.sources = sources;
        this.examiner = examiner;
        features = new PairFeatures(fields);
        taught = features.weights(correction.taught());
    }

    public boolean judgesPeople() {
        return examiner.examinesPeople();
    }

    /** How far below a threshold the columns' log odds may be, for a pair that can still pass it. */
    public double reach() {
        return judgesPeople() && correction.taught().isEmpty() ? 0 : REACH;
    }

    public PairFeatures features() {
        return features;
    }

    public Examined examine(GradedPair pair) {
        return examine(pair, byColumns(pair));
    }

    /** The log odds that the columns of the two records give. */
    public double byColumns(GradedPair pair) {
        double[] totals = new double[scorer.populations()];
        scorer.weigh(pair.grades(), 0, totals);
        return PairScorer.matchLogOdds(totals);
    }

    /** Takes the log odds that the columns give: of the two records alone, or with the rest of their clusters. */
    public Examined examine(GradedPair pair, double byColumns) {
        PairTraits traits = examiner.examine(pair);
        boolean sameSource = sources.same(pair.left(), pair.right());
        double likeness = byColumns;
        for (Map.Entry<Signal, Double> signal : traits.signals().entrySet()) {
            likeness += signal.getKey().weight() * signal.getValue();
        }
        if (traits.signal(Signal.CONTAINED) > 0) {
            likeness = Math.max(likeness, CONTAINED_WEIGHT * (traits.signal(Signal.CONTAINED) - EVENLY_CONTAINED));
        } else if (sameSource && !judgesPeople() && traits.difference() != Difference.NONE) {
            likeness += VARIANTS_AMONG_MATCHES;
        }
        return new Examined(pair, traits, sameSource, likeness + (sameSource ? correction.sameSource() : 0));
    }

    public double logOdds(Examined pair) {
        double untaught = untaughtLogOdds(pair);
        return correction.taught().isEmpty() ? untaught : untaught + taught.dotProduct(features(pair));
    }

    public double untaughtLogOdds(Examined pair) {
        double trust = correction.differences().trust(pair.traits().difference(), pair.sameSource());
        // The log odds of the product of the two probabilities.
        return trust == 1 ? pair.likeness() : Math.log(trust) - Math.log(1 - trust + Math.exp(-pair.likeness()));
    }

    public RealVector features(Examined pair) {
        short[] grades = pair.pair().grades();
        double[] evidence = new double[grades.length];
        Arrays.setAll(evidence, f -> Math.log(scorer.ratio(f, grades[f], 0)));
        return features.of(pair, untaughtLogOdds(pair), evidence);
    }
}
