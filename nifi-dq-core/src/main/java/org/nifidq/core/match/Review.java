package org.nifidq.core.match;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.nifidq.core.match.cluster.Clusters;
import org.nifidq.core.match.cluster.DefinitiveKeys;
import org.nifidq.core.match.cluster.Edge;
import org.nifidq.core.match.cluster.Judge;
import org.nifidq.core.match.cluster.Obstacle;
import org.nifidq.core.match.learn.Scorer;

/** Collects the doubtful pairs: one for each two clusters, and only a few for each cluster. */
final class Review {
    private static final int MAX_PER_CLUSTER = 3;

    private final SortedTable table;
    private final Judge judge;
    private final Clusters clusters;
    private final Findings findings;
    private final List<ReviewPair> pairs = new ArrayList<>();
    private final Set<Link> seen = new HashSet<>();
    private final int[] counts;

    Review(SortedTable table, Judge judge, Clusters clusters, Findings findings) {
        this.table = table;
        this.judge = judge;
        this.clusters = clusters;
        this.findings = findings;
        counts = new int[table.size()];
    }

    List<ReviewPair> pairs() {
        return Collections.unmodifiableList(pairs);
    }

    void contradiction(DefinitiveKeys.Contradiction keys) {
        String reason = "They agree on " + keys.rule() + ", but "
                + (keys.against().isEmpty()
                        ? "one source would have two records in the entity."
                        : keys.against() + " contradicts it.");
        findings.contradiction(
                Stream.concat(keys.rule().stream(), keys.against().stream())
                        .distinct()
                        .toList(),
                keys.left(),
                keys.right(),
                "Two records have contradicting keys. " + reason);
        seen.add(roots(keys.left(), keys.right()));
        add(
                keys.left(),
                keys.right(),
                Scorer.probability(judge.logOdds(new int[] {keys.left()}, new int[] {keys.right()})),
                reason);
    }

    void narrowMerge(Edge edge) {
        add(edge.left(), edge.right(), edge.probability(), "Merged, but the evidence is weak.");
    }

    /** Takes edges strongest first, and keeps those that still lie between two clusters. */
    void unmerged(Edge edge, double threshold) {
        Link roots = roots(edge.left(), edge.right());
        if (roots.left() == roots.right()
                || Math.min(counts[roots.left()], counts[roots.right()]) >= MAX_PER_CLUSTER
                || !seen.add(roots)) {
            return;
        }
        boolean likely = edge.probability() > threshold;
        boolean alikeAsWholes = likely
                && Scorer.probability(judge.logOdds(
                                clusters.representatives(edge.left()), clusters.representatives(edge.right())))
                        > threshold;
        String reason = likely
                ? "These two are alike, but the other records of their entities are not."
                : "Not merged: the evidence is too weak.";
        Obstacle obstacle = clusters.obstacle(edge.left(), edge.right()).orElse(null);
        if (obstacle instanceof Obstacle.Decision) {
            return;
        }
        if (obstacle instanceof Obstacle.SameSource) {
            reason = "Not merged: one source would have two records in the entity.";
        } else if (obstacle instanceof Obstacle.Conflict(String column)) {
            reason = "Not merged: their entities differ in [" + column + "].";
            if (alikeAsWholes) {
                findings.contradiction(
                        List.of(column),
                        edge.left(),
                        edge.right(),
                        "Two records look the same, but their entities differ in [" + column + "].");
            }
        } else if (alikeAsWholes && clusters.bothEstablished(edge.left(), edge.right())) {
            reason = "Not merged: both entities have keys already, and the evidence is below 'merge_threshold'.";
        }
        counts[roots.left()]++;
        counts[roots.right()]++;
        add(edge.left(), edge.right(), edge.probability(), reason);
    }

    private Link roots(int left, int right) {
        return new Link(
                Math.min(clusters.root(left), clusters.root(right)),
                Math.max(clusters.root(left), clusters.root(right)));
    }

    private void add(int left, int right, double score, String reason) {
        pairs.add(new ReviewPair(
                table.row(left),
                table.row(right),
                score,
                clusters.root(left) == clusters.root(right),
                reason,
                judge.contributions(left, right)));
    }
}
