package org.nifidq.sandbox.templates;

import static org.nifidq.sandbox.templates.Pipeline.MARGIN;
import static org.nifidq.sandbox.templates.Pipeline.SIDE;

import java.util.Comparator;
import org.nifidq.sandbox.flow.Step;

/** Bends the connections of a {@link Pipeline} that would otherwise run across its steps. */
final class Lanes {
    private static final int LABEL = 150;
    private static final int LABEL_ROW = 60;

    private Lanes() {}

    /** From a stage to the writer of halted or of failed files. */
    static void toStopped(Step stage, Step writer) {
        leadAway(
                stage,
                writer,
                new Step.Point(
                        -LABEL, stage.top() + (isForHalts(writer) ? LABEL_ROW / 2 : Step.HEIGHT - LABEL_ROW / 2)));
    }

    /** Keeps a release's connections off the stage beside it: those to the right pass above it, and the others below. */
    static void around(Step stage, Step release) {
        stage.bend(release, new Step.Point(-SIDE + LABEL, stage.top() + LABEL_ROW / 2));
        int above = release.top() + LABEL_ROW / 2;
        int below = above;
        for (Step target : release.targets().stream()
                .sorted(Comparator.comparingInt(Step::left))
                .toList()) {
            if (target.left() > 0) {
                above -= LABEL_ROW;
                release.bend(target, new Step.Point(-SIDE + LABEL, above), new Step.Point(Step.WIDTH + MARGIN, above));
            } else {
                below += LABEL_ROW;
                Step.Point label = new Step.Point(-SIDE + LABEL, below);
                if (target.left() < 0) {
                    leadAway(release, target, label);
                } else {
                    release.bend(target, label, new Step.Point(-MARGIN, below));
                }
            }
        }
    }

    /** All connections to a writer on the left share one lane down the canvas. */
    private static void leadAway(Step from, Step writer, Step.Point label) {
        int lane = -2 * LABEL + (isForHalts(writer) ? MARGIN / 2 : 3 * MARGIN / 2);
        from.bend(writer, label, new Step.Point(lane, label.y()), new Step.Point(lane, writer.top() + Step.HEIGHT / 2));
    }

    private static boolean isForHalts(Step writer) {
        return writer.name().endsWith("halted");
    }
}
