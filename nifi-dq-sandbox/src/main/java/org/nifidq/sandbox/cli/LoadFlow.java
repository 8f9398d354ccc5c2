package org.nifidq.sandbox.cli;

import org.nifidq.core.rulebook.Dataset;
import org.nifidq.sandbox.flow.Flow;
import org.nifidq.sandbox.flow.RecordFormat;
import org.nifidq.sandbox.templates.ConformSources;
import org.nifidq.sandbox.templates.Pipeline;

/** The flow of {@code ./dq run}: the stages that a dataset's rules call for, in the shape of the templates. */
final class LoadFlow {
    private LoadFlow() {}

    static Pipeline of(Dataset dataset, RecordFormat format) {
        Pipeline pipeline =
                new Pipeline(new Flow("Load"), format, "Applies the rules of " + dataset.name() + " to files.");
        // Stages run in this order: reasonability, screen, standardize, match, audit.
        if (!dataset.reasonability("").isEmpty()) {
            pipeline.checkVolume();
        }
        pipeline.screen();
        if (!dataset.standardize().isEmpty()) {
            pipeline.standardize();
        }
        if (!dataset.screens(ConformSources.STAGE).isEmpty()) {
            pipeline.screen(ConformSources.STAGE);
        }
        if (dataset.match().declared()) {
            pipeline.match();
        }
        pipeline.audit();
        pipeline.deliver();
        return pipeline;
    }
}
