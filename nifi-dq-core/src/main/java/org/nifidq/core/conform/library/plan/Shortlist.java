package org.nifidq.core.conform.library.plan;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.nifidq.core.conform.library.model.LibraryRecord;
import org.nifidq.core.conform.match.MatchEngine;
import org.nifidq.core.conform.match.MatchModel;
import org.nifidq.core.conform.match.MatchRecord;
import org.nifidq.core.conform.match.MatchTable;
import org.nifidq.core.conform.match.RecordPair;
import org.nifidq.core.support.threads.Workers;

/**
 * Compares each record with its candidates alone, before their entities are opened. Most candidates share a key by chance, and
 * are dropped at once, so they neither stay in memory nor take part in matching.
 */
record Shortlist(PlanContext context, MatchModel model, List<String> columns) {
    /** The records whose candidates are in memory together, on each thread. */
    private static final int AT_ONCE = 500;

    /** The numbers of the promising candidates. Each record has its own at the same index. */
    Set<Long> of(List<MatchRecord> records, List<List<Long>> candidates) {
        return context
                .workers()
                .chunks(
                        records.size(),
                        AT_ONCE,
                        (from, to) -> promising(records.subList(from, to), candidates.subList(from, to)))
                .stream()
                .flatMap(List::stream)
                .collect(Collectors.toSet());
    }

    private List<Long> promising(List<MatchRecord> records, List<List<Long>> candidates) {
        List<LibraryRecord> stored =
                read(candidates.stream().flatMap(List::stream).collect(Collectors.toSet()));
        List<MatchRecord> table = new ArrayList<>();
        Map<Long, Integer> rows = new HashMap<>();
        for (LibraryRecord candidate : stored) {
            rows.put(candidate.number(), table.size());
            table.add(LibraryIndex.comparable(candidate, columns));
        }
        List<RecordPair> pairs = new ArrayList<>();
        for (int i = 0; i < records.size(); i++) {
            for (long number : candidates.get(i)) {
                Integer row = rows.get(number);
                if (row != null) {
                    pairs.add(new RecordPair(row, table.size()));
                }
            }
            table.add(records.get(i));
        }
        Workers oneThread = new Workers(1, line -> {}, context.workers().cancelled());
        return new MatchEngine(context.rules().match(), oneThread)
                .promising(new MatchTable(columns, table), pairs, model).stream()
                        .map(pair -> stored.get(pair.left()).number())
                        .toList();
    }

    /** A library may be read through one connection, which threads cannot share. */
    private synchronized List<LibraryRecord> read(Set<Long> numbers) {
        return context.library().records(numbers);
    }
}
