package org.nifidq.cli.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.nifidq.cli.engine.FlowEngine;
import org.nifidq.cli.engine.StartedFlow;
import org.nifidq.cli.flow.Flow;
import org.nifidq.cli.flow.RecordFormat;
import org.nifidq.cli.input.InputFile;
import org.nifidq.cli.input.SourceDatabase;
import org.nifidq.cli.nifi.Inbox;
import org.nifidq.cli.nifi.LocalFlowFile;
import org.nifidq.cli.store.StoreLocation;
import org.nifidq.cli.support.CommandException;
import org.nifidq.cli.support.Folders;
import org.nifidq.cli.support.Progress;
import org.nifidq.cli.templates.Pipeline;
import org.nifidq.core.model.value.BadInputException;
import org.nifidq.core.rulebook.Dataset;
import org.nifidq.core.rulebook.Rulebook;
import org.nifidq.core.rulebook.RulebookParser;
import org.nifidq.core.table.TableOptions;
import org.nifidq.store.SqlStore;
import org.nifidq.store.result.FolderResults;

/** Takes files through the flow one after another, and prints what became of each. */
final class FileLoader implements AutoCloseable {
    /** Keeps the processor ids the same in every run, so that a match library delivers the changes of an interrupted run. */
    private static final UUID IDENTITY = UUID.nameUUIDFromBytes("./dq run".getBytes(UTF_8));

    /**
     * What all files of a load share.
     *
     * @param attributes are set on each FlowFile
     * @param ownAttributes the attributes that each file's name gives
     */
    record Settings(
            Path rulebook,
            ChecksOption checks,
            KeyOptions keys,
            Dataset dataset,
            Optional<String> source,
            Map<String, String> attributes,
            Set<String> ownAttributes,
            RunFolder results,
            StoreLocation store,
            Optional<SourceDatabase> database) {}

    private record Deployed(
            RecordFormat format,
            List<KeyOptions.Keying> keyings,
            Inbox inbox,
            StartedFlow running,
            Map<String, String> writers) {}

    private final Settings settings;
    private final FlowEngine engine;
    private final PrintWriter out;
    private final SqlStore quality;
    private final Path scratch;
    private @Nullable Deployed deployed;
    private Progress.Shown shown = () -> {};

    FileLoader(Settings settings, FlowEngine engine, PrintWriter out) {
        this.settings = settings;
        this.engine = engine;
        this.out = out;
        this.quality = Stores.openOrCreate(settings.store());
        this.scratch = Folders.scratchUntilExit();
    }

    /** @param place which of the files it is, to show before its name */
    LoadResult load(CommandInput input, TableOptions options, NamePattern.Found named, String place)
            throws IOException {
        shown = engine.progress().show(place + Terminal.printable(input.filename()), "Read");
        return switch (input) {
            case CommandInput.OfFile(Path file) -> load(file, options, named);
            case CommandInput.OfDatabase rows -> load(rows, named);
        };
    }

    private LoadResult load(CommandInput.OfDatabase rows, NamePattern.Found named) {
        InputFile input;
        try {
            input = rows.copyTo(scratch.resolve("copies"));
        } catch (CommandException e) {
            return failed(rows.filename(), e);
        }
        return summarize(rows.filename(), input, run(input, named));
    }

    private LoadResult load(Path file, TableOptions options, NamePattern.Found named) throws IOException {
        String name = String.valueOf(file.getFileName());
        settings.results().setAsideUnreadable(file, known());
        InputFile input;
        try {
            input = InputFile.prepare(file, scratch.resolve("copies"), options);
        } catch (BadInputException e) {
            settings.results().keepUnreadable(file);
            return failed(name, e);
        }
        FileOutcome outcome = run(input, named);
        for (String folder : List.of("halted", "failed")) {
            // What a later stage holds of a workbook or of gzip is named as text, and so has to stay text.
            if (outcome.written().containsKey(folder)
                    && FilenameUtils.getExtension(name)
                            .equals(FilenameUtils.getExtension(
                                    outcome.file(folder).toString()))) {
                settings.results().restoreOriginal(file, outcome.file(folder), known());
            }
        }
        return summarize(name, input, outcome);
    }

    private LoadResult failed(String name, RuntimeException cause) {
        LoadResult result = LoadResult.failed(name, settings.dataset().name(), String.valueOf(cause.getMessage()));
        print(name, result.remarks());
        return result;
    }

    private LoadResult summarize(String name, InputFile input, FileOutcome outcome) {
        FileSummary summary = FileSummary.read(outcome, settings.store(), quality);
        List<String> lines = new ArrayList<>(summary.lines());
        if (!outcome.renamed(name).isEmpty()) {
            lines.add(
                    "Other files have its name, so its results are " + String.join(", ", outcome.renamed(name)) + ".");
        }
        print(name + (input.remarks().isEmpty() ? "" : " (" + String.join("; ", input.remarks()) + ")"), lines);
        if (!outcome.runs().isEmpty()) {
            FailurePrinter.print(settings.store(), StringUtils.join(outcome.runs(), ", "), out);
        }
        out.flush();
        return LoadResult.of(name, settings.dataset().name(), summary, settings.store(), quality);
    }

    /** Stops the flow, brings the incidents up to date, and sets aside the results that these loads made outdated. */
    void finish(Rulebook rules) throws IOException {
        undeploy();
        quality.incidents(RulebookParser.placeOf(settings.rulebook()).toString(), () -> rules)
                .refresh();
        for (Path edited : settings.results().sweep(known())) {
            out.printf(
                    "%n%s%n",
                    Terminal.printable(edited + " is out of date. It was kept, since it holds your own work."));
        }
    }

    @Override
    public void close() {
        shown.close();
        try (quality) {
            undeploy();
            Folders.delete(scratch);
        }
    }

    private FolderResults known() {
        return quality.folderResults(settings.results().absolute());
    }

    private FileOutcome run(InputFile input, NamePattern.Found named) {
        settings.keys().checkColumns(input);
        Deployed flow = deploy(input.format());
        flow.inbox().move(input.copy(), LoadFlow.subfolder(named.attributes()));
        flow.running().finish();
        Map<String, LocalFlowFile> written = new TreeMap<>();
        flow.writers()
                .forEach((step, folder) ->
                        flow.running().output(step, "success").forEach(flowFile -> written.put(folder, flowFile)));
        flow.running().clear();
        return new FileOutcome(written);
    }

    private Deployed deploy(RecordFormat format) {
        if (deployed != null
                && deployed.format().equals(format)
                && deployed.keyings().equals(settings.keys().keyings())) {
            return deployed;
        }
        undeploy();
        Inbox inbox = new Inbox(scratch.resolve("in"));
        Pipeline pipeline = LoadFlow.of(
                settings.dataset(), format, settings.attributes(), settings.ownAttributes(), settings.keys());
        Flow flow = pipeline.flow()
                .with(Pipeline.RULEBOOK, settings.rulebook().toAbsolutePath())
                .with(
                        Pipeline.OUTPUT,
                        Flow.literal(settings.results().absolute().toString()))
                .with(Pipeline.DATASET, Flow.literal(settings.dataset().name()))
                .with(
                        Pipeline.SOURCE_SYSTEM,
                        settings.source().map(Flow::literal).orElse(null));
        inbox.watch(flow.step(Pipeline.READ));

        settings.store().attach(flow);
        settings.database().ifPresent(database -> database.attach(flow));
        settings.checks().attach(engine, flow);
        pipeline.writers().keySet().forEach(writer -> flow.step(writer).keep("success"));
        deployed = new Deployed(
                format, settings.keys().keyings(), inbox, engine.start(flow, inbox, IDENTITY), pipeline.writers());
        return deployed;
    }

    private void undeploy() {
        if (deployed != null) {
            deployed.running().close();
            deployed = null;
        }
    }

    private void print(String file, List<String> lines) {
        shown.close();
        out.printf("%n%s%n", Terminal.printable(file + ": " + lines.getFirst()));
        lines.stream().skip(1).forEach(line -> out.println("  " + Terminal.printable(line)));
        out.flush();
    }
}
