package org.nifidq.core.conform.library.plan;

import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.nifidq.core.conform.library.model.LibraryRecord;
import org.nifidq.core.conform.library.model.LibraryViolation;
import org.nifidq.core.conform.library.model.MatchProblem;
import org.nifidq.core.conform.library.model.PendingReview;
import org.nifidq.core.conform.library.model.StewardDecision;
import org.nifidq.core.conform.match.MatchConstraints;
import org.nifidq.core.conform.match.MatchEngine;
import org.nifidq.core.conform.match.MatchModel;
import org.nifidq.core.conform.match.MatchRecord;
import org.nifidq.core.conform.match.MatchResult;
import org.nifidq.core.conform.match.MatchTable;
import org.nifidq.core.conform.match.MatchViolation;
import org.nifidq.core.conform.match.RecordPair;
import org.nifidq.core.conform.match.ReviewPair;

/**
 * Matches the records of a draft. An entity stays whole unless it is allowed to split, and two entities join only
 * through an involved record, which is one that the operation is about.
 */
final class EntityRegrouper {
    private final LibraryDraft draft;
    private final Set<Long> involved = new HashSet<>();
    private final Set<Long> splittable = new HashSet<>();
    private @Nullable RulePlaceholders placeholders;

    EntityRegrouper(LibraryDraft draft) {
        this.draft = draft;
    }

    void involve(LibraryRecord record) {
        involved.add(record.number());
    }

    /** Has the records of this one's entity matched afresh, so that it may split. */
    void allowSplit(LibraryRecord record) {
        splittable.add(record.matchKey());
    }

    void hide(RulePlaceholders known) {
        placeholders = known;
    }

    /** Learns a model from the draft's records and the stewards' decisions on them. */
    MatchModel learn(MatchEngine engine, List<String> columns) {
        return engine.learn(table(columns), decisions(active()));
    }

    private MatchTable table(List<String> columns) {
        List<MatchRecord> records = active().stream()
                .map(record -> LibraryIndex.comparable(record, columns))
                .toList();
        return new MatchTable(columns, records);
    }

    /** The groups that the involved records now form. The pairs for review are added to {@code reviews}. */
    List<List<LibraryRecord>> match(
            DraftMatcher matcher, double mergeThreshold, List<String> columns, List<PendingReview> reviews) {
        List<LibraryRecord> records = active();
        if (records.stream().noneMatch(this::isInvolved)) {
            return List.of();
        }
        int[] indexes = IntStream.range(0, records.size())
                .filter(index -> isInvolved(records.get(index)))
                .toArray();
        MatchTable table = placeholders == null ? table(columns) : placeholders.hide(table(columns), draft::report);
        MatchResult result = matcher.match(table, constraints(records, mergeThreshold), indexes);
        for (ReviewPair pair : result.review()) {
            LibraryRecord left = records.get(pair.left());
            LibraryRecord right = records.get(pair.right());
            if ((isInvolved(left) || isInvolved(right))
                    && draft.inForce(StewardDecision.Subject.of(left.number(), right.number(), null))
                            .isEmpty()) {
                reviews.add(PendingReview.of(pair, left.number(), right.number()));
            }
        }
        result.violations().forEach(violation -> report(violation, Lists.transform(violation.records(), records::get)));
        return result.clusters().stream()
                .filter(cluster -> cluster.stream().map(records::get).anyMatch(this::isInvolved))
                .map(cluster -> cluster.stream()
                        .sorted()
                        .map(index -> {
                            LibraryRecord record = records.get(index);
                            return isInvolved(record) ? record.in(record.matchKey(), result.score(index)) : record;
                        })
                        .toList())
                .sorted(Comparator.comparingLong(cluster -> cluster.getFirst().number()))
                .toList();
    }

    private void report(MatchViolation violation, List<LibraryRecord> records) {
        if (violation.blamesRecords()) {
            MatchProblem problem = MatchProblem.of(violation.kind());
            records.stream()
                    .filter(this::isInvolved)
                    .forEach(record -> draft.report(new LibraryViolation(
                            problem,
                            record.id().source(),
                            record.label(),
                            violation.columns(),
                            1,
                            violation.message())));
        } else {
            draft.report(LibraryViolation.of(violation));
        }
    }

    private MatchConstraints constraints(List<LibraryRecord> records, double mergeThreshold) {
        Map<Long, Integer> firstMembers = new HashMap<>();
        List<RecordPair> same = new ArrayList<>();
        for (int i = 0; i < records.size(); i++) {
            LibraryRecord record = records.get(i);
            Integer first = isFree(record) ? null : firstMembers.putIfAbsent(record.matchKey(), i);
            if (first != null) {
                same.add(new RecordPair(first, i));
            }
        }
        MatchConstraints decisions = decisions(records);
        same.addAll(decisions.same());
        return new MatchConstraints(same, decisions.different(), List.copyOf(firstMembers.values()), mergeThreshold);
    }

    /** The decisions in force on pairs of these records, by their places in the list. */
    private MatchConstraints decisions(List<LibraryRecord> records) {
        Map<Long, Integer> indexes = new HashMap<>();
        records.forEach(record -> indexes.put(record.number(), indexes.size()));
        List<RecordPair> same = new ArrayList<>();
        List<RecordPair> different = new ArrayList<>();
        for (StewardDecision decision : draft.inForce()) {
            Integer left = indexes.get(decision.left());
            Integer right = indexes.get(decision.right());
            if (left != null && right != null && decision.verdict() != StewardDecision.Answer.VALUE) {
                (decision.verdict() == StewardDecision.Answer.SAME ? same : different).add(new RecordPair(left, right));
            }
        }
        return new MatchConstraints(same, different);
    }

    private List<LibraryRecord> active() {
        return draft.records().stream().filter(LibraryRecord::isActive).toList();
    }

    private boolean isFree(LibraryRecord record) {
        return record.matchKey() == LibraryRecord.UNMATCHED || splittable.contains(record.matchKey());
    }

    private boolean isInvolved(LibraryRecord record) {
        return isFree(record) || involved.contains(record.number());
    }
}
