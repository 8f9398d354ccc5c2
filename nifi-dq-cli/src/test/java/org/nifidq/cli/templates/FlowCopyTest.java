package org.nifidq.cli.templates;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.nifidq.cli.flow.Flow;
import org.nifidq.cli.flow.FlowProcessor;

class FlowCopyTest {
    @Test
    void aCopiedWriterRetriesItsOwnFailures() {
        Flow flow = new Flow("Copies");
        FlowProcessor original = FileSteps.write(flow, "audit");

        FlowProcessor copy = flow.copy(original, "Write again");

        assertThat(copy.targets("failure")).containsExactly(copy);
        assertThat(original.targets("failure")).containsExactly(original);
    }
}
