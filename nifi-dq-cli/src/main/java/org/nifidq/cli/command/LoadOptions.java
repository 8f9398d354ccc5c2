package org.nifidq.cli.command;

import java.time.LocalDate;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.nifidq.core.trial.LoadTrial;
import picocli.CommandLine.Option;

/** What a flow would know about a load besides its content, for picocli's {@code @Mixin}. */
final class LoadOptions {
    @Option(
            names = "--business-date",
            paramLabel = "YYYY-MM-DD",
            description = "The day that the input belongs to. Default: today.")
    @Nullable
    LocalDate businessDate;

    @Option(
            names = "--attribute",
            paramLabel = "NAME=VALUE",
            description = "A FlowFile attribute for each file, such as a control total. It may be repeated.")
    Map<String, String> attributes = new LinkedHashMap<>();

    LoadTrial applyTo(LoadTrial trial) {
        return businessDate == null
                ? trial.with(attributes)
                : trial.with(attributes).on(businessDate);
    }
}
