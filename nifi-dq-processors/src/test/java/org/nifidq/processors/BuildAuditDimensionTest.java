package org.nifidq.processors;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.apache.nifi.util.MockFlowFile;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class BuildAuditDimensionTest extends FlowTest {
    private static final String RULES = """
            screens:
              - {id: city, check: required, column: city, severity: 8}
              - {id: qty, check: range, column: qty, min: 1, max: 9, severity: 2, escalate: [{above: 90%, severity: 6}]}
              - {id: code, check: valid_values, column: code, values: [Norway], fix: nearest, severity: 6, where: 'qty > 0'}
              - {id: noted, check: length, column: city, max: 1, action: report}
            """;

    private TestFlow.Step audit;

    @BeforeEach
    void addAudit() {
        flow.dataset(RULES);
        audit = flow.add(BuildAuditDimension.class);
    }

    @Test
    void aCleanLoadMakesOneRowAndOneKindOfFaultMakesTwo() {
        load("Oslo,1,Norway\nBodø,2,Norway\n");
        assertThat(store.rows("SELECT worst_case_score, validated_score, quality_score, error_count FROM dq_audit_dim"))
                .containsExactly("20 | 20 | 100 | 0");

        load("Oslo,1,Norway\n,2,Norway\n,3,Norway\n");
        assertThat(store.row("SELECT COUNT(*) FROM dq_audit_dim")).isEqualTo("3");
        List<String> keys = audit.lines("success").stream()
                .skip(1)
                .map(line -> line.substring(line.lastIndexOf(',') + 1))
                .distinct()
                .toList();
        assertThat(keys)
                .hasSize(2)
                .allMatch(key -> Long.parseLong(key) < 1L << 53)
                .containsExactlyElementsOf(audit.lines("audit").stream()
                        .skip(1)
                        .map(line -> line.split(",")[0])
                        .toList());
        assertThat(store.row(
                        "SELECT validated_score, quality_score, max_severity, completeness_score, completeness_label, validity_label, uniqueness_score, uniqueness_label FROM dq_audit_dim WHERE audit_key = "
                                + keys.getLast()))
                .isEqualTo("12 | 60 | 8 | 0 | Incomplete | Valid | null | Not screened");
    }

    @Test
    void rowsTellHighFromLowAndNameTheirFixes() {
        load("Oslo,0,Norway\nOslo,10,Norwya\nOslo,5,Norway\n");

        assertThat(
                        store.rows(
                                "SELECT out_of_bounds_label, validity_label, fixes_applied, validated_score FROM dq_audit_dim ORDER BY 4"))
                .containsExactly("High | Fixed | code | 12", "Low | Valid |  | 18", "Within bounds | Valid |  | 20");
    }

    @Test
    void theRowFollowsTheRunAndNotTheRulebookNowInForce() {
        MockFlowFile screened = screen.run("city,qty,code\nOslo,10,Norway\n").out("success");
        String version = screen.service().rules().rulebook().version();
        flow.dataset("screens: [{id: other, check: required, column: city}]");
        audit.run(screened);

        assertThat(store.row("SELECT max_severity, worst_case_score, rulebook_version FROM dq_audit_dim"))
                .isEqualTo("6 | 20 | " + version);
    }

    @Test
    void labelsArePartOfTheContext() {
        audit.set("allocation_version", "${version}");
        MockFlowFile screened =
                screen.run("city,qty,code\nOslo,1,Norway\n", "version", "v7").out("success");
        assertThat(audit.run(screened).lines("audit"))
                .allMatch(line -> line.endsWith(",allocation_version") || line.endsWith(",allocation_version=v7,v7"));
        audit.run(screened).set("allocation_version", "v8").run(screened);

        assertThat(
                        store.rows(
                                "SELECT l.label_value FROM dq_audit_dim a JOIN dq_audit_label l ON l.audit_key = a.audit_key ORDER BY 1"))
                .containsExactly("v7", "v8");
    }

    @Test
    void aTableLevelFindingReachesEveryRowThroughTheBatch() {
        flow.rulebook(
                "references: {gone: {file: gone.csv}}\ndatasets: {orders: {screens: [{id: known, check: foreign_key, column: city, reference: gone}]}}");
        load("Oslo,1,Norway\n");

        assertThat(store.row("SELECT flags, quality_score, consistency_label FROM dq_audit_dim"))
                .isEqualTo("known | 0 | Inconsistent");
    }

    @Test
    void aFlagThatLostItsRunStillCounts() {
        audit.run("city,dq_flags\n,city\n");

        assertThat(store.row("SELECT max_severity, completeness_label FROM dq_audit_dim"))
                .isEqualTo("8 | Incomplete");
    }

    @Test
    void aHaltElsewhereInTheBatchHoldsWhatIsNotYetDelivered() {
        flow.dataset("screens: [{check: required, column: city, action: halt}]");
        MockFlowFile screened =
                screen.set("Batch ID", "b").run("city,n\nOslo,1\n").out("success");
        screen.run("city,n\n,1\n").out("halted");

        audit.run(screened).out("halted").assertContentEquals(screened.getContent());
        assertThat(store.rows("SELECT audit_key FROM dq_audit_dim")).isEmpty();
    }

    private void load(String rows) {
        audit.run(screen.run("city,qty,code\n" + rows).out("success"));
    }
}
