package org.nifidq.core.conform.survive;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.nifidq.core.model.settings.Section;
import org.nifidq.core.model.settings.Setting;
import org.nifidq.core.model.value.ColumnLookup;
import org.nifidq.core.model.value.Placeholders;

/**
 * Columns that survive together, all from one record, and the rules that choose it.
 *
 * @param by the column that {@code most_recent}, {@code minimum} and {@code maximum} look at
 */
record SurvivorshipBlock(
        String name,
        List<String> columns,
        List<SurvivorshipRule> rules,
        List<String> sources,
        @Nullable String by,
        SqlOrder order,
        Placeholders placeholders) {
    private static final List<SurvivorshipRule> TIE_BREAKERS = List.of(
            SurvivorshipRule.MOST_COMPLETE,
            SurvivorshipRule.MOST_FREQUENT,
            SurvivorshipRule.BEST_QUALITY,
            SurvivorshipRule.MOST_RECENT,
            SurvivorshipRule.LONGEST);

    static final SurvivorshipBlock DEFAULT =
            new SurvivorshipBlock("", List.of(), List.of(), List.of(), null, SqlOrder.NONE, Placeholders.COMMON);

    static SurvivorshipBlock parse(Section entry, Section dataset) {
        entry.allowOnly(SurvivorshipSettings.KEYS);
        List<String> columns = entry.texts("columns");
        List<SurvivorshipRule> rules = entry.items("rule").stream()
                .map(rule -> rule.choice(SurvivorshipRule.class))
                .toList();
        if (rules.contains(SurvivorshipRule.SOURCE_PRIORITY)
                == entry.texts("sources").isEmpty()) {
            throw entry.error(
                    "'rule: source_priority' and 'sources', the most trusted first, go together. Give both or neither.");
        }
        if (rules.contains(SurvivorshipRule.SUM) && (rules.size() > 1 || columns.isEmpty())) {
            throw entry.error("'sum' adds up every record, so it needs 'columns' and takes no other rule beside it.");
        }
        if (rules.contains(SurvivorshipRule.SQL) != entry.has("order_by")) {
            throw entry.error("'rule: sql' and 'order_by', such as 'updated DESC', go together. Give both or neither.");
        }
        boolean extreme = rules.contains(SurvivorshipRule.MINIMUM) || rules.contains(SurvivorshipRule.MAXIMUM);
        if (entry.has("by") && !extreme && !rules.contains(SurvivorshipRule.MOST_RECENT)) {
            throw entry.error("'by' serves the rules most_recent, minimum and maximum. Add one of them, or remove it.");
        }
        if (extreme && columns.size() != 1 && !entry.has("by")) {
            throw entry.error("say with 'by' which column's minimum or maximum decides.");
        }
        return new SurvivorshipBlock(
                entry.text("name", String.join("+", columns)),
                columns,
                rules,
                entry.texts("sources"),
                entry.find("by").map(Setting::text).orElse(null),
                entry.find("order_by")
                        .map(order -> SqlOrder.parse(order, dataset))
                        .orElse(SqlOrder.NONE),
                Placeholders.of(entry.texts("placeholders")));
    }

    /** The same rules for other columns. */
    SurvivorshipBlock over(String otherName, List<String> otherColumns, UnaryOperator<String> spelling) {
        return new SurvivorshipBlock(
                otherName,
                otherColumns.stream().map(spelling).toList(),
                rules,
                sources,
                by == null ? null : spelling.apply(by),
                order.spelled(spelling),
                placeholders);
    }

    /** The same rules for other columns, which are spelled as the load's are. */
    SurvivorshipBlock over(List<String> otherColumns) {
        return new SurvivorshipBlock(
                String.join("+", otherColumns), otherColumns, rules, sources, by, order, placeholders);
    }

    boolean isSum() {
        return rules.contains(SurvivorshipRule.SUM);
    }

    /** The record that gives this block; empty when none has anything in it. */
    Optional<MemberRecord> donor(List<MemberRecord> members) {
        return donor(members, UnaryOperator.identity());
    }

    /** The same, with one more way to choose among records whose values are equally frequent. */
    Optional<MemberRecord> donor(List<MemberRecord> members, UnaryOperator<List<MemberRecord>> equallyFrequent) {
        List<MemberRecord> tied = members.stream()
                .filter(member -> columns.stream().anyMatch(member.values()::containsKey))
                .toList();
        if (tied.size() > 1) {
            tied = withoutPlaceholders(tied);
            for (SurvivorshipRule rule : rules) {
                tied = rule.narrow(this, tied);
            }
            for (int i = 0; i < TIE_BREAKERS.size() && tied.size() > 1; i++) {
                tied = TIE_BREAKERS.get(i).narrow(this, tied);
                if (TIE_BREAKERS.get(i) == SurvivorshipRule.MOST_FREQUENT) {
                    tied = equallyFrequent.apply(tied);
                }
            }
        }
        return tied.stream()
                .min(Comparator.comparing(MemberRecord::source)
                        .thenComparing(member -> columns.stream()
                                .map(member.values()::get)
                                .toList()
                                .toString())
                        .thenComparing(MemberRecord::key));
    }

    /** The columns that the rules read as numbers or dates. */
    List<String> measured() {
        if (by != null) {
            return List.of(by);
        }
        return isSum() || rules.contains(SurvivorshipRule.MINIMUM) || rules.contains(SurvivorshipRule.MAXIMUM)
                ? columns
                : List.of();
    }

    @Nullable
    BigDecimal magnitude(MemberRecord member) {
        String value = member.values().get(by == null ? columns.getFirst() : by);
        return value != null && placeholders.isReal(value) ? ValueMagnitudes.of(value) : null;
    }

    int rankOf(String source) {
        List<Integer> found = ColumnLookup.find(source, sources);
        return found.isEmpty() ? sources.size() : found.getFirst();
    }

    List<String> realValues(MemberRecord member) {
        return columns.stream()
                .filter(column -> isReal(member, column))
                .map(column -> requireNonNull(member.values().get(column)))
                .toList();
    }

    List<String> folded(MemberRecord member) {
        return columns.stream()
                .map(column -> Placeholders.fold(member.values().getOrDefault(column, "")))
                .toList();
    }

    boolean isReal(MemberRecord member, String column) {
        return placeholders.isReal(member.values().get(column));
    }

    /** Drops each record that has no real value, or a placeholder where a record that is at least as complete has a real one. */
    private List<MemberRecord> withoutPlaceholders(List<MemberRecord> members) {
        if (members.stream()
                .allMatch(member -> columns.stream()
                        .allMatch(column -> !member.values().containsKey(column) || isReal(member, column)))) {
            return members;
        }
        List<MemberRecord> real =
                members.stream().filter(member -> !realValues(member).isEmpty()).toList();
        if (real.isEmpty()) {
            return members;
        }
        Map<String, Integer> fullestRival = new HashMap<>();
        for (MemberRecord member : real) {
            int count = realValues(member).size();
            columns.stream()
                    .filter(column -> isReal(member, column))
                    .forEach(column -> fullestRival.merge(column, count, Math::max));
        }
        List<MemberRecord> unbeaten = real.stream()
                .filter(member -> columns.stream()
                        .noneMatch(column -> member.values().containsKey(column)
                                && !isReal(member, column)
                                && fullestRival.getOrDefault(column, 0)
                                        >= realValues(member).size()))
                .toList();
        return unbeaten.isEmpty() ? real : unbeaten;
    }
}
