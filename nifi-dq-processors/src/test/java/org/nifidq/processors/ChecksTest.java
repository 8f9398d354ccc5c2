package org.nifidq.processors;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TimeZone;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The right answers of the first ten checks, many of which other tools have got wrong. */
class ChecksTest extends FlowTest {
    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            {check: pattern, column: v, patterns: ['[A-Z]{2}']} => AB;;7 => 2 | 1 | 1 => 3
            {check: pattern, column: v, patterns: ['\\d{4}']} => x4821y;4821 => 2 | 0 | 1 => 1
            {check: pattern, column: v, patterns: ['[A-Z]{2}']} => ;;;;;;;;1;2 => 2 | 8 | 2 => 9,10
            {check: required, column: v} => ; ;N/A;Oslo => 4 | 0 | 3 => 1,2,3
            {check: range, column: v, min: 0, max: 10} => 4;NaN;9;10;1e1 => 5 | 0 | 1 => 2
            {check: range, column: v, min_exclusive: 0} => 0;0.001;-0 => 3 | 0 | 2 => 1,3
            {check: range, column: v, max: 5000000000000000.00} => 5000000000000000.01;5000000000000000 => 2 | 0 | 1 => 1
            {check: type, column: v, type: date} => 2023-02-30;2024-02-29;1.2.2024;2024-02-29 00:00:00 => 4 | 0 | 2 => 1,3
            {check: type, column: v, type: integer} => 12.7;17850.0;1e999999999;0x1F => 4 | 0 | 3 => 1,3,4
            {check: type, column: v, type: timestamp} => 2024-03-01T08:00:00+02:00;2024-03-01 08:00;2024-03-01 25:00:00 => 3 | 0 | 1 => 3
            {check: length, column: v, max: 2} => 😀😀;e\u0301a;abc => 3 | 0 | 1 => 3
            {check: valid_values, column: v, values: [NO, 007, 1.10]} => NO;007;1.10;false;7;1.1 => 6 | 0 | 3 => 4,5,6
            {check: valid_values, column: v, values: [é]} => e\u0301;e => 2 | 0 | 1 => 2
            {check: invalid_values, column: v, values: [unknown, '?'], ignore_case: true} => UNKNOWN;?;Ann => 3 | 0 | 2 => 1,2
            {check: unique, column: v} => k;k;k;k;m;m;z => 7 | 0 | 4 => 2,3,4,6
            {check: unique, column: v, keep: none} => k;k;k;k;m;m;z => 7 | 0 | 6 => 1,2,3,4,5,6
            {check: rule, sql: 'v + 0.20 = 0.30'} => 0.10;0.11;;x => 3 | 1 | 2 => 2,4
            {check: rule, sql: 'v <= 5', on_unknown: fail} => 2;9; => 3 | 0 | 2 => 2,3
            {check: rule, sql: '10 / v > 1'} => 0;5 => 2 | 0 | 1 => 1
            {check: required, column: v, where: 'n > 2'} => ;; => 1 | 2 | 1 => 3
            """)
    void judgesEachValue(String rule, String values, String evaluatedSkippedFailed, String failedRecords) {
        flow.dataset("missing: [N/A]\nscreens: [" + rule + "]");
        String[] cells = Objects.toString(values, "").split(";", -1);
        screen.run("n,v\n"
                + IntStream.range(0, cells.length)
                        .mapToObj(i -> (i + 1) + "," + cells[i] + "\n")
                        .collect(Collectors.joining()));

        assertThat(totals()).singleElement().asString().endsWith(" | " + evaluatedSkippedFailed);
        assertThat(String.join(",", events("record_number"))).isEqualTo(failedRecords);
    }

    @Test
    void keysAreDistinctWhateverTheirSeparatorOrMissingParts() {
        flow.dataset(
                "key: [a, b]\nscreens: [{check: unique, columns: [a, b]}, {id: all, check: rule, sql: 'false', action: report}]");
        screen.readCsv(Map.of("Escape Character", "^"))
                .run("a,b\nnorth,\nnorth,\n,\n,\np|,q\np,|q\n,8\nnull,8\n\\N,8\n");

        assertThat(store.rows("SELECT record_number FROM dq_error_events WHERE screen_id = 'a-b-unique'"))
                .containsExactly("2");
        assertThat(store.rows("SELECT record_id FROM dq_error_events WHERE screen_id = 'all' AND record_number > 4"))
                .hasSize(5)
                .doesNotHaveDuplicates();
    }

    @Test
    void manyDistinctKeysHoldNoDuplicate() {
        flow.dataset("screens: [{check: unique, column: id}]");
        screen.run(IntStream.range(0, 200_000)
                .mapToObj(i -> "key-" + i + "\n")
                .collect(Collectors.joining("", "id\n", "key-77\n")));

        assertThat(events("record_number, message"))
                .containsExactly("200001 | id is 'key-77', as in record 78; expected it only once.");
    }

    @Test
    void oneBadRowAmongManyEscalates() {
        flow.dataset("screens: [{check: required, column: v, escalate: [{above: 0%, severity: 9}]}]");
        screen.run("n,v\n" + "1,x\n".repeat(399_999) + "2,\n")
                .out("success")
                .assertAttributeEquals("dq.severity.max", "9");

        assertThat(events("severity, action")).containsExactly("9 | tag");
    }

    @ParameterizedTest
    @ValueSource(strings = {"GMT-8", "GMT+13"})
    void theJvmsZoneAndLocaleChangeNothing(String zone) {
        TimeZone zoneBefore = TimeZone.getDefault();
        Locale localeBefore = Locale.getDefault();
        try {
            TimeZone.setDefault(TimeZone.getTimeZone(zone));
            Locale.setDefault(Locale.of("tr", "TR"));
            flow.dataset(
                    "screens: [{check: range, column: day, min: 2024-03-01}, {check: valid_values, column: TITLE, values: [title], ignore_case: true}]");

            assertThat(screen.run("day,title\n2024-03-01,TITLE\n").lines("success"))
                    .containsExactly("day,title,dq_flags", "2024-03-01,TITLE,");
        } finally {
            TimeZone.setDefault(zoneBefore);
            Locale.setDefault(localeBefore);
        }
    }

    @Test
    void anEventNamesAnOddColumnExactly() {
        flow.dataset("screens: [{check: range, column: net wt., min: 0}, {check: range, column: qty/box, min: 0}]");
        screen.run("net wt.,qty/box\n-1,4\n", "filename", "boxes.csv");

        assertThat(events("screen_id, column_name, observed_value, record_id, message"))
                .containsExactly(
                        "net_wt-range | net wt. | -1 | boxes.csv#1 | net wt. is '-1'; expected a value of at least 0.");
    }

    @Test
    void cappedDetailKeepsExactCountsAndRoutesEveryRecord() {
        flow.dataset("screens: [{check: required, column: v, action: reject, detail: 100}]");
        screen.run("n,v\n" + "1,\n".repeat(5000));

        assertThat(screen.lines("rejected")).hasSize(5001);
        assertThat(screen.lines("success")).containsExactly("n,v,dq_flags");
        assertThat(store.row("SELECT COUNT(*), SUM(occurrences) FROM dq_error_events"))
                .isEqualTo("101 | 5000");
    }

    @Test
    void referencesCompareAsTheColumnsType() {
        flow.file("customers.csv", "Customer list\n\nid;name\n17850;Ann\n;\n0042;Bo\n")
                .rulebook("""
                references: {customers: {file: customers.csv, key: ID}}
                datasets:
                  orders:
                    columns: {customer: integer}
                    screens:
                      - {id: known, check: foreign_key, columns: [customer], reference: customers}
                      - {id: named, check: valid_values, column: name, reference: customers, reference_column: name}
                """);
        screen.run("customer,name\n17850.0,Ann\n42,Cy\n7,Bo\n,\n");

        assertThat(events("record_number, screen_id")).containsExactly("2 | named", "3 | known");
    }

    @Test
    void aScreenThatCannotRunNeverPasses() {
        flow.rulebook("""
                references: {gone: {file: gone.csv}}
                datasets:
                  orders:
                    screens:
                      - {id: known, check: foreign_key, column: v, reference: gone}
                      - {id: runaway, check: pattern, column: v, patterns: ['(.*a){30}'], action: reject}
                """);
        screen.run("v\n" + "a".repeat(60) + "b\n");

        assertThat(screen.out("halted").getAttribute("dq.halt.reason"))
                .contains("runaway: This screen could not run", "ran away");
        assertThat(store.rows("SELECT status FROM dq_screen_run_fact")).containsExactly("failed", "failed");
        assertThat(store.rows("SELECT failure_cause FROM dq_screen_run_fact ORDER BY screen_key")
                        .getFirst())
                .contains("gone.csv: there is no such file");
    }
}
