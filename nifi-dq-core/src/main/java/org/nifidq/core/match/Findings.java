package org.nifidq.core.match;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.nifidq.core.match.block.BlockIndex;
import org.nifidq.core.match.block.Blocking;
import org.nifidq.core.match.cluster.DefinitiveKeys;
import org.nifidq.core.match.compare.Field;
import org.nifidq.core.match.text.TextColumn;

/** Words the faults that matching meets. Past a limit, those of a kind are only counted. */
final class Findings {
    private static final int MAX_LISTED = 10_000;

    private final SortedTable table;
    private final List<Finding> listed = new ArrayList<>();
    private final Map<Finding.Kind, Integer> counts = new EnumMap<>(Finding.Kind.class);
    private final Map<Finding.Kind, Long> unlisted = new EnumMap<>(Finding.Kind.class);

    Findings(SortedTable table) {
        this.table = table;
    }

    List<Finding> all() {
        return Stream.concat(
                        listed.stream(),
                        unlisted.entrySet().stream()
                                .map(rest -> new Finding(
                                        rest.getKey(),
                                        List.of(),
                                        List.of(),
                                        rest.getValue(),
                                        rest.getValue() + " more of this kind are not listed.")))
                .toList();
    }

    void repeatedKeys() {
        Map<Integer, Map<String, Integer>> firsts = new HashMap<>();
        Map<Integer, List<Integer>> repeats = new TreeMap<>();
        for (int record = 0; record < table.size(); record++) {
            MatchRecord given = table.record(record);
            Integer first = given.key().isEmpty()
                    ? null
                    : firsts.computeIfAbsent(table.sources().of(record), source -> new HashMap<>())
                            .putIfAbsent(given.key(), record);
            if (first != null) {
                repeats.computeIfAbsent(first, head -> new ArrayList<>(List.of(head)))
                        .add(record);
            }
        }
        repeats.values()
                .forEach(records -> add(
                        Finding.Kind.REPEATED_KEY,
                        List.of(),
                        records,
                        records.size() - 1,
                        records.size()
                                + " records of one source have the same key. Each was matched on its own values."));
    }

    /** Reports blocks that were split, and values too common to form a block at all. */
    void oversized(List<BlockIndex.Oversized> split, List<Field> fields) {
        for (BlockIndex.Oversized blocks : split) {
            add(
                    Finding.Kind.OVERSIZED_BLOCK,
                    blocks.pass().columns(),
                    List.of(blocks.example()),
                    blocks.blocks(),
                    "Up to " + blocks.largest() + " records share one value of "
                            + blocks.pass().parts() + ", more than the " + Blocking.MAX_BLOCK
                            + " that are compared with each other. Such blocks were split: a record was compared with its most alike neighbours, and through the other passes.");
        }
        for (Field field : fields) {
            if (split.stream().noneMatch(blocks -> blocks.pass().columns().equals(List.of(field.name())))) {
                dominantValue(table.texts().column(field.name()));
            }
        }
    }

    void overused(DefinitiveKeys.Overused value) {
        add(
                Finding.Kind.OVERSIZED_BLOCK,
                value.rule(),
                List.of(value.example()),
                1,
                value.records() + " records share one value of " + value.rule()
                        + ". It looks like a placeholder, so the rule was skipped for them.");
    }

    void contradiction(List<String> columns, int left, int right, String message) {
        add(Finding.Kind.CONTRADICTING_KEYS, columns, List.of(left, right), 1, message);
    }

    /** A constant country is normal. One value that swamps a varied column, or a name or a phone number, is not. */
    private void dominantValue(TextColumn column) {
        int[] sizes = IntStream.range(0, column.distinct())
                .map(column::count)
                .sorted()
                .toArray();
        int largest = sizes.length == 0 ? 0 : sizes[sizes.length - 1];
        boolean identifying =
                sizes.length > 100 || column.name().toLowerCase(Locale.ROOT).matches(".*(name|phone|mail).*");
        if (identifying
                && largest > Blocking.MAX_BLOCK
                && (sizes.length == 1 || largest > 10L * sizes[sizes.length - 2])) {
            int example = IntStream.range(0, table.size())
                    .filter(record ->
                            column.id(record) != TextColumn.MISSING && column.count(column.id(record)) == largest)
                    .findFirst()
                    .orElseThrow();
            add(
                    Finding.Kind.OVERSIZED_BLOCK,
                    List.of(column.name()),
                    List.of(example),
                    1,
                    largest + " records share one value of [" + column.name()
                            + "]. That block was skipped: they were compared only where other columns agree too.");
        }
    }

    private void add(Finding.Kind kind, List<String> columns, List<Integer> records, long occurrences, String message) {
        if (counts.merge(kind, 1, Integer::sum) <= MAX_LISTED) {
            listed.add(
                    new Finding(kind, columns, records.stream().map(table::row).toList(), occurrences, message));
        } else {
            unlisted.merge(kind, occurrences, Long::sum);
        }
    }
}
