package org.nifidq.processors;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

/** A few corrected rejects are a part of their load, and must not be judged as if they were all of it. */
class CorrectedRejectsTest extends FlowTest {
    private static final String RULES = """
            key: [id]
            screens:
              - {id: named, check: required, column: name, action: reject}
              - {id: size, check: row_count, min: 3, action: halt}
              - {id: total, check: control_total, metric: sum(id), attribute: total, action: halt}
              - {id: gapless, check: no_gaps, column: id}
              - {id: later, check: row_count, min: 1, max: 1, stage: conformed, action: halt}
            """;

    @Test
    void screensOfTheWholeLoadLeaveThemAloneAtEveryStage() {
        flow.dataset(RULES);
        screen.run("id,name\n1,\n2,Bob\n3,\n", "total", "6", "dq.batch.id", "b");
        String corrected = screen.out("rejected").getContent().replace(",,", ",Ann,");

        assertThat(screen.run(corrected, "dq.batch.id", "b").lines("success"))
                .containsExactly("id,name,dq_flags", "1,Ann,", "3,Ann,");
        assertThat(flow.add(ScreenRecords.class)
                        .set("Stage", "conformed")
                        .run(screen.out("success"))
                        .lines("success"))
                .hasSize(3);
        assertThat(events("screen_id")).containsExactly("named", "named");
    }

    @Test
    void aScreenThatRejectedThemJudgesThemAgain() {
        flow.dataset("screens: [{id: tree, check: hierarchy, column: id, parent: parent, action: reject}]");
        screen.run("id,parent\n1,\n2,9\n");

        assertThat(screen.run(screen.out("rejected").getContent()).lines("rejected"))
                .hasSize(2);
    }

    @Test
    void aReconciliationDoesNotMissTheRestOfTheLoad() {
        flow.file("r.csv", "id,v\n1,a\n2,b\n")
                .rulebook(
                        "{references: {r: {file: r.csv}}, datasets: {d: {key: [id], screens: [{check: reconcile, reference: r, compare: [v], action: reject}]}}}");
        screen.run("id,v\n1,a\n2,x\n");

        assertThat(screen.run(screen.out("rejected").getContent().replace("2,x", "2,b"))
                        .lines("success"))
                .last()
                .isEqualTo("2,b,");
        assertThat(events("record_id")).containsExactly("2");
    }
}
