package org.nifidq.cli.command;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.nifidq.cli.support.CommandException;
import org.nifidq.cli.support.Folders;
import org.nifidq.core.model.value.Values;
import org.nifidq.core.rehearse.Differences;
import org.nifidq.core.rehearse.Rehearsal;
import org.nifidq.core.rehearse.RehearsalPage;
import org.nifidq.core.rulebook.Rulebook;
import org.nifidq.core.support.spill.SpillPool;
import org.nifidq.core.table.TableOptions;
import org.nifidq.core.trial.LoadTrial;
import org.nifidq.core.trial.TrialTable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "rehearse",
        description =
                "Runs two rulebooks on the same tables, without NiFi or a store, and tells what the new one would change.",
        exitCodeListHeading = "%nExit status:%n",
        exitCodeList = {
            "0:Nothing changes.",
            "1:A file could not be read. Or no change was found, but a file failed under both rulebooks or an edited rule could not run.",
            "2:The command line or a rulebook is wrong, and nothing ran.",
            "4:Something changes."
        })
public final class RehearseCommand implements Subcommand {
    private static final int CHANGES = 4;
    private static final int PRINTED_EXAMPLES = 3;
    private static final int PAGE_EXAMPLES = 20;

    @Parameters(
            index = "0",
            paramLabel = "OLD",
            description = "The rulebook in force: a YAML file, or a folder of them.")
    Path oldPath = Path.of("");

    @Parameters(index = "1", paramLabel = "NEW", description = "The changed rulebook.")
    Path newPath = Path.of("");

    @Parameters(
            index = "2..*",
            arity = "1..*",
            paramLabel = "FILE",
            description = "Each file is judged as a first load.")
    List<Path> files = new ArrayList<>();

    @Option(
            names = "--out",
            paramLabel = "FOLDER",
            description = "The folder for the page, rehearsal.html. Default: dq-results.")
    Path folder = Path.of("dq-results");

    @Mixin
    LoadOptions load = new LoadOptions();

    @Mixin
    TrialOptions options = new TrialOptions();

    @Mixin
    ChecksOption checks = new ChecksOption();

    @Spec
    CommandSpec command = CommandSpec.create();

    @Override
    public Integer call() {
        LoadTrial after = trial(checks.read(newPath), newPath, "");
        // The change may be the one that mends a failing test of the old rulebook.
        LoadTrial before = trial(checks.parse(oldPath), oldPath, after.dataset().name());
        files.forEach(InputOptions::checkReadable);
        TableOptions oldReading = options.table(before, after);
        TableOptions newReading = options.table(after, before);
        Rehearsal rehearsal = new Rehearsal(before, after, PAGE_EXAMPLES);
        for (Path file : files) {
            try (SpillPool pool = new SpillPool()) {
                TrialTable table = TrialOptions.read(file, newReading, pool);
                rehearsal.compare(
                        String.valueOf(file.getFileName()),
                        oldReading.equals(newReading) ? table : TrialOptions.read(file, oldReading, pool),
                        table);
            }
        }
        PrintWriter out = command.commandLine().getOut();
        print(rehearsal, out);
        out.println("The page is at " + write(RehearsalPage.render(rehearsal, newPath + " against " + oldPath)));
        out.flush();
        return !rehearsal.totals().isEmpty() ? CHANGES : rehearsal.isIncomplete() ? FAILED : OK;
    }

    private LoadTrial trial(Rulebook rulebook, Path path, String fallback) {
        UsageException.refuse(new ReferenceTrial(rulebook)
                .tryScreens().faults().stream()
                        .map(fault -> path + ": " + fault)
                        .toList());
        return load.applyTo(options.trial(rulebook, path, fallback));
    }

    private static void print(Rehearsal rehearsal, PrintWriter out) {
        List<String> lines = new ArrayList<>();
        if (!rehearsal.edits().isEmpty()) {
            lines.add("Rules that differ");
            rehearsal
                    .edits()
                    .forEach(edit -> lines.add("  " + edit.id() + ", " + edit.verb() + ": " + edit.expectation()));
            lines.add("");
        }
        for (Differences.Total total : rehearsal.totals()) {
            lines.add(total.effect().counted(total.count()));
            for (Differences.Cause cause : total.causes()) {
                lines.add("  " + cause.name() + ": " + Values.count(cause.count()));
                cause.examples().stream()
                        .limit(PRINTED_EXAMPLES)
                        .forEach(example -> lines.add("    " + example.place() + ": " + example.text()));
            }
            lines.add("");
        }
        rehearsal.notCompared().forEach(line -> lines.add("Not compared: " + line));
        lines.add((!rehearsal.totals().isEmpty()
                        ? "The results differ. They were compared"
                        : rehearsal.isIncomplete() ? "No difference was found" : "Nothing changes")
                + " for " + rehearsal.scope() + ".");
        lines.forEach(line -> out.println(Terminal.printable(line)));
    }

    private Path write(String page) {
        Path file = Folders.create(folder).resolve("rehearsal.html");
        try {
            return Files.writeString(file, page);
        } catch (IOException e) {
            throw new CommandException("Cannot write " + file + ": " + e, e);
        }
    }
}
