package org.nifidq.processors;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FixesTest extends FlowTest {
    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            check: required, column: v, fix: {set: Unknown} => `` => 1,Unknown,s:fixed
            check: range, column: v, max: 9, fix: {set: null} => 12 => 1,,s:fixed
            check: range, column: v, min: 1, max: 9, fix: clamp => 12 => 1,9,s:fixed
            check: range, column: v, min: 1, max: 9, fix: clamp => x => 1,x,s
            check: range, column: v, min: 0, max_exclusive: 9, fix: clamp => 12 => 1,12,s:high
            check: valid_values, column: v, values: [Norway, Sweden], fix: nearest => norwya => 1,Norway,s:fixed
            check: valid_values, column: v, values: [Iran, Iraq], fix: nearest => Irak => 1,Irak,s
            check: range, column: v, min: 0, fix: {sql: 'abs(v)'} => -3 => 1,3,s:fixed
            check: range, column: v, min: 5, fix: {sql: 'abs(v)'} => -3 => 1,-3,s:low
            check: required, column: v, fix: {set: null} => `` => 1,,s
            """)
    void aFixAppliesOnlyIfItSatisfiesItsScreen(String rule, String value, String delivered) {
        flow.dataset("screens: [{id: s, " + rule + "}]");

        assertThat(screen.run("n,v\n1," + value + "\n").lines("success")).last().isEqualTo(delivered);
    }

    @Test
    void theEventKeepsBothValuesAndTheFixKeepsTheColumnsNotation() {
        flow.dataset(
                "columns: {day: {type: date, formats: [dd.MM.yyyy]}}\nscreens: [{id: s, check: range, column: day, min: 2024-03-01, fix: clamp, action: reject}]");

        assertThat(screen.run("day\n15.02.2024\n").lines("success")).last().isEqualTo("01.03.2024,s:fixed");
        assertThat(store.row("SELECT observed_value, is_replaced, replacement FROM dq_error_event_detail_fact"))
                .isEqualTo("15.02.2024 | 1 | 01.03.2024");
    }

    @Test
    void onlyALaterWaveSeesAFixEvenWhenItSurveysTheLoad() {
        flow.dataset("""
                screens:
                  - {id: later, check: unique, column: v, keep: none, order: 2}
                  - {id: clamped, check: range, column: v, max: 9, fix: clamp}
                  - {id: same-wave, check: length, column: v, max: 1}
                """);

        assertThat(screen.run("v\n9\n12\n3\n").lines("success"))
                .containsExactly("v,dq_flags", "9,later", "9,\"clamped:fixed,same-wave,later\"", "3,");
    }

    @Test
    void aFixCanFillAnAbsentOptionalColumnOrANestedOne() {
        flow.dataset("""
                columns: {tier: {optional: true}}
                screens:
                  - {id: tier, check: required, column: tier, fix: {set: basic}}
                  - {id: qty, check: range, column: /line/qty, max: 9, fix: clamp}
                """);

        assertThat(screen.json().run("[{\"line\": {\"qty\": 12}}]").lines("success"))
                .containsExactly("{\"line\":{\"qty\":9},\"dq_flags\":\"tier:fixed,qty:fixed\",\"tier\":\"basic\"}");
    }

    @Test
    void aConstantIsWrittenInTheColumnsNotation() {
        flow.dataset("""
                columns: {day: {type: date, formats: [dd.MM.yyyy]}, rate: {type: decimal, locale: de-DE}, branch: integer}
                screens:
                  - {id: a, check: required, column: day, fix: {set: 2024-03-01}}
                  - {id: b, check: required, column: rate, fix: {set: 1.125}}
                  - {id: c, check: required, column: branch, fix: {set: 007}}
                """);

        assertThat(screen.run("n,day,rate,branch\n1,,,\n").lines("success"))
                .last()
                .asString()
                .startsWith("1,01.03.2024,\"1,125\",007,");
    }

    @Test
    void aSensitiveValueReachesTheStoreNeitherThroughAFixNorThroughItsParentOrChild() {
        flow.dataset("""
                columns: {ssn: {sensitive: true}, card: {sensitive: true}, /person/born: {sensitive: true}}
                screens:
                  - {check: length, column: login, min: 3, fix: {sql: ssn}}
                  - {check: length, column: /card/number, max: 1}
                  - {check: length, column: person, max: 1}
                """);

        screen.json().run("""
                {"login": "x", "ssn": "SECRET", "card": {"number": "SECRET"}, "person": {"born": "SECRET"}}""");

        assertThat(screen.out("success").getContent()).contains("\"login\":\"SECRET\"");
        assertThat(events("message, observed_value")).hasSize(3).noneMatch(event -> event.contains("SECRET"));
        assertThat(store.rows("SELECT observed_value, replacement FROM dq_error_event_detail_fact"))
                .noneMatch(detail -> detail.contains("SECRET"));
    }
}
