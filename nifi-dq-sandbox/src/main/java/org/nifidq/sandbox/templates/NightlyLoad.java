package org.nifidq.sandbox.templates;

import org.nifidq.sandbox.flow.Flow;
import org.nifidq.sandbox.flow.Quality;
import org.nifidq.sandbox.flow.Step;

/** A nightly file that is judged against its history, held when it is far off, and released when it proves to be right. */
public final class NightlyLoad implements Template {
    /** The step that a steward starts to release halted loads. */
    public static final String RELEASE = "Release halted loads";

    private static final int LEFT = -660;
    private static final int NOTE_WIDTH = 520;

    @Override
    public Flow flow() {
        Pipeline pipeline = Pipeline.csv(
                "Nightly load",
                "Judges each night's CSV file against the volumes of earlier nights, by the rulebook's reasonability section, before it is screened and delivered.");
        Flow flow = pipeline.flow();
        Step check = pipeline.checkVolume();
        Step screen = pipeline.screen();
        pipeline.audit();
        pipeline.deliver();

        Step release = Quality.step(flow, RELEASE, "CheckRowCountReasonability", pipeline.format())
                .disabled()
                .at(LEFT, Flow.ROW + Step.HEIGHT / 2)
                .set(
                        "Release Reason",
                        flow.parameter(
                                "Release Reason",
                                "The source confirmed the volume",
                                "Why halted loads are released. It is recorded in dq_halt_fact."));
        check.to(release, "halted");
        release.then(screen);
        release.to(flow.step("Write rejected/volume"), "rejected");
        release.to(flow.step("Write errors/volume"), "errors");
        release.to(flow.step("Write halted"), "halted");
        release.to(flow.step("Write failed"), "failure");
        flow.note(
                "A halted load waits in this step's queue, with a copy in halted/. It is not yet part of the history."
                        + "\n\nIf it is right after all, set the Release Reason, enable this step, run it once, and disable it again."
                        + "\n\nIf it is wrong, empty the queue and send the whole file again under the same name.",
                LEFT - NOTE_WIDTH - 20,
                Flow.ROW + Step.HEIGHT / 2,
                NOTE_WIDTH,
                Flow.ROW);
        return flow;
    }
}
