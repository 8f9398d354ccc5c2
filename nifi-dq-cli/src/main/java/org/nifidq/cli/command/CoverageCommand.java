package org.nifidq.cli.command;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.nifidq.cli.support.CommandException;
import org.nifidq.core.coverage.Coverage;
import org.nifidq.core.coverage.CoverageReport;
import org.nifidq.core.model.value.Values;
import org.nifidq.core.rulebook.Dataset;
import org.nifidq.core.rulebook.Rulebook;
import org.nifidq.core.rulebook.RulebookParser;
import org.nifidq.core.support.spill.SpillPool;
import org.nifidq.core.table.TableOptions;
import org.nifidq.core.trial.LoadTrial;
import org.nifidq.core.trial.TrialTable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "coverage",
        description =
                "Plants faults in copies of a good table, shows which of them a rulebook misses, and offers a rule for each gap. It needs no NiFi and no store.",
        exitCodeListHeading = "%nExit status:%n",
        exitCodeList = {
            "0:The coverage was measured.",
            "1:The file could not be read, or lacks a column.",
            "2:The command line or the rulebook is wrong, and nothing ran.",
            "4:The coverage is below --min."
        })
public final class CoverageCommand implements Subcommand {

    private static final int TOO_LOW = 4;

    /** The file is held in memory. */
    private static final int MAX_CELLS = 4_000_000;

    @Parameters(index = "0", paramLabel = "RULEBOOK", description = "A rulebook: a file or a folder.")
    Path rulebook = Path.of("");

    @Parameters(
            index = "1",
            paramLabel = "FILE",
            description = "A usual file of the feed, as good as any that you have.")
    Path file = Path.of("");

    @Mixin
    ChecksOption checks = new ChecksOption();

    @Mixin
    TrialOptions options = new TrialOptions();

    @Mixin
    LoadOptions load = new LoadOptions();

    @Option(
            names = "--seed",
            paramLabel = "NUMBER",
            description = "Chooses the rows and the typos. Default: ${DEFAULT-VALUE}.")
    long seed = 1;

    @Option(names = "--min", paramLabel = "PERCENT", description = "The least share of faults that must be caught.")
    double min;

    @Option(
            names = "--write",
            paramLabel = "FILE",
            description =
                    "Writes a copy of the rulebook with the offered rules added. Put it beside the rulebook, if that names other files.")
    @Nullable
    Path target;

    @Override
    public Integer call() throws IOException {
        return run(Terminal.out());
    }

    public int run(PrintWriter out) throws IOException {
        Rulebook rules = checks.read(rulebook);
        UsageException.refuse(ReferenceTrial.ofFiles(rules).tryScreens().faults());
        LoadTrial trial = load.applyTo(options.trial(rules, rulebook, ""));
        Dataset chosen = trial.dataset();
        check();
        TrialTable table = read(options.table(trial), out);
        CoverageReport report = Coverage.measure(trial, table, seed);
        new CoveragePrinter(out, report).print(file, chosen);
        if (target != null) {
            PatchedRulebook patched = PatchedRulebook.of(rulebook, chosen.name(), report.offered())
                    .orElseThrow(
                            () -> new CommandException(
                                    "The rules cannot be added to " + rulebook
                                            + ", since the dataset comes from a data contract or shares its parts by a YAML anchor. Copy them from above."));
            Files.writeString(target, patched.patch().text());
            out.println();
            out.println(Terminal.printable("Wrote " + target + ": " + patched.file() + " with the offered rules."));
        } else if (!report.offered().rules().isEmpty()) {
            out.println();
            out.println("To get a copy of the rulebook with these rules, add --write FILE.");
        }
        out.flush();
        return 100.0 * report.caught() < min * report.faults().size() ? TOO_LOW : OK;
    }

    private void check() throws IOException {
        InputOptions.checkReadable(file);
        if (!(min >= 0 && min <= 100)) {
            throw new UsageException("--min takes a number from 0 to 100");
        }
        if (target == null) {
            return;
        }
        if (Files.isDirectory(target)
                || !Files.isDirectory(
                        Objects.requireNonNull(target.toAbsolutePath().getParent()))) {
            throw new UsageException("--write takes a file in a folder that exists");
        }
        List<Path> read = new ArrayList<>(RulebookParser.files(rulebook));
        read.add(file);
        for (Path own : read) {
            if (Files.exists(target) && Files.isSameFile(target, own)) {
                throw new UsageException("--write would replace " + own + ". Name another file.");
            }
        }
    }

    private TrialTable read(TableOptions reading, PrintWriter out) {
        try (SpillPool pool = new SpillPool()) {
            TrialTable whole = TrialOptions.read(file, reading, pool);
            int rows = Math.min(whole.rows().size(), MAX_CELLS / whole.header().size());
            if (rows < whole.rows().size()) {
                out.println("Only the first " + Values.count(rows) + " rows are used.");
            }
            return new TrialTable(
                    whole.header(),
                    IntStream.range(0, rows).mapToObj(whole.rows()::get).toList());
        }
    }
}
