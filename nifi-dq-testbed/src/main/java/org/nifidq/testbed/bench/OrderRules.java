package org.nifidq.testbed.bench;

import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Twenty rules for {@link OrderLines}, each both as a screen and as the SQL condition under which a row breaks it. */
final class OrderRules {
    /** @param low for a range, the condition under which a row that breaks it is too low */
    private record Rule(String id, String screen, String broken, Optional<String> low) {
        Rule(String id, String screen, String broken) {
            this(id, screen, broken, Optional.empty());
        }

        /** The flag that ScreenRecords gives, in SQL. */
        String flag() {
            return "'" + id + "'"
                    + low.map(" || CASE WHEN %s THEN ':low' ELSE ':high' END"::formatted)
                            .orElse("");
        }
    }

    private static final List<Rule> RULES = List.of(
            required("order_id"),
            required("customer_id"),
            required("name"),
            required("ordered"),
            new Rule("quantity-type", "check: type, column: quantity", "quantity NOT SIMILAR TO '-?[0-9]+'"),
            new Rule("price-type", "check: type, column: unit_price", "unit_price NOT SIMILAR TO '-?[0-9]+(.[0-9]+)?'"),
            new Rule(
                    "quantity-range",
                    "check: range, column: quantity, min: 1, max: 1000",
                    "CAST(quantity AS INTEGER) NOT BETWEEN 1 AND 1000",
                    Optional.of("CAST(quantity AS INTEGER) < 1")),
            new Rule(
                    "price-range",
                    "check: range, column: unit_price, min: 0.01, max: 500",
                    "CAST(unit_price AS DECIMAL(12, 2)) NOT BETWEEN 0.01 AND 500",
                    Optional.of("CAST(unit_price AS DECIMAL(12, 2)) < 0.01")),
            new Rule(
                    "ordered-range",
                    "check: range, column: ordered, min: 2020-01-01",
                    "CAST(ordered AS DATE) < DATE '2020-01-01'",
                    Optional.of("TRUE")),
            new Rule(
                    "name-length",
                    "check: length, column: name, min: 2, max: 60",
                    "CHAR_LENGTH(name) NOT BETWEEN 2 AND 60"),
            new Rule("email-length", "check: length, column: email, max: 80", "CHAR_LENGTH(email) > 80"),
            pattern("customer_id", "C[0-9]{5}"),
            pattern("email", "[a-z0-9]+@[a-z.]+"),
            pattern("zip", "[0-9]{5}"),
            new Rule(
                    "status-known",
                    "check: valid_values, column: status, values: " + OrderLines.STATUSES,
                    "status NOT IN " + list(OrderLines.STATUSES)),
            new Rule(
                    "name-junk",
                    "check: invalid_values, column: name, values: [unknown, test], ignore_case: true",
                    "LOWER(name) IN ('unknown', 'test')"),
            new Rule(
                    "country-exists",
                    "check: foreign_key, columns: [country], reference: countries",
                    "country NOT IN " + list(OrderLines.COUNTRIES)),
            new Rule(
                    "total-adds-up",
                    "check: rule, sql: total = quantity * unit_price",
                    "CAST(total AS DECIMAL(12, 2)) <> CAST(quantity AS INTEGER) * CAST(unit_price AS DECIMAL(12, 2))"),
            new Rule(
                    "ships-after-order",
                    "check: rule, sql: shipped >= ordered",
                    "CAST(shipped AS DATE) < CAST(ordered AS DATE)"),
            new Rule(
                    "returns-are-small",
                    "check: rule, sql: \"status <> 'RETURNED' OR quantity <= 100\"",
                    "status = 'RETURNED' AND CAST(quantity AS INTEGER) > 100"));

    private OrderRules() {}

    /** A rulebook with so many copies of the rules as screens. It ends inside its dataset, so a section can be added. */
    static String rulebook(FlowTimer bench, int copies) {
        return rulebook(bench, copies, "");
    }

    /** The same with more settings on each screen, each after a comma. */
    static String rulebook(FlowTimer bench, int copies, String moreSettings) {
        bench.write("countries.csv", "code\n" + String.join("\n", OrderLines.COUNTRIES) + "\n");
        return """
                version: 1
                references:
                  countries: {file: countries.csv, key: code}
                datasets:
                  orders:
                    key: [order_id]
                    columns: {quantity: integer, unit_price: decimal, total: decimal, ordered: date, shipped: date}
                    screens:
                """
                + IntStream.range(0, copies)
                        .boxed()
                        .flatMap(copy -> RULES.stream()
                                .map(rule -> "      - {id: %s%s, %s}\n"
                                        .formatted(
                                                rule.id(), copy == 0 ? "" : "-" + copy, rule.screen() + moreSettings)))
                        .collect(Collectors.joining());
    }

    /** One pass of QueryRecord that adds the ids of the broken rules to each row, as ScreenRecords does. */
    static String query() {
        return RULES.stream()
                .map(rule -> "CASE WHEN %s THEN CAST('%s ' AS VARCHAR) ELSE CAST('' AS VARCHAR) END"
                        .formatted(rule.broken(), rule.id()))
                .collect(Collectors.joining(" || ", "SELECT *, ", " AS dq_flags FROM FLOWFILE"));
    }

    /** The same flags in DuckDB's SQL, which are null for a row that breaks no rule. */
    static String flagsInDuckDb() {
        return RULES.stream()
                .map(rule -> "CASE WHEN %s THEN %s END".formatted(rule.broken(), rule.flag()))
                .collect(Collectors.joining(", ", "NULLIF(concat_ws(' ', ", "), '')"));
    }

    private static Rule required(String column) {
        return new Rule(column + "-present", "check: required, column: " + column, column + " IS NULL");
    }

    private static Rule pattern(String column, String pattern) {
        return new Rule(
                column + "-shape",
                "check: pattern, column: %s, patterns: ['%s']".formatted(column, pattern),
                "%s NOT SIMILAR TO '%s'".formatted(column, pattern));
    }

    private static String list(List<String> values) {
        return values.stream().collect(Collectors.joining("', '", "('", "')"));
    }
}
