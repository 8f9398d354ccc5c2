package org.nifidq.cli.command;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.nifidq.cli.engine.FlowEngine;
import org.nifidq.cli.engine.InProcessEngine;
import org.nifidq.cli.input.SourceDatabase;
import org.nifidq.cli.store.StoreLocation;
import org.nifidq.cli.support.CommandException;
import org.nifidq.cli.support.Folders;
import org.nifidq.core.deliver.report.unmet.ActiveRule;
import org.nifidq.core.model.rule.Batch;
import org.nifidq.core.model.value.BadInputException;
import org.nifidq.core.model.value.ColumnLookup;
import org.nifidq.core.rulebook.Dataset;
import org.nifidq.core.rulebook.Rulebook;
import org.nifidq.core.table.TableOptions;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "run",
        description =
                "Applies a rulebook to CSV, Excel, JSON, Avro or Parquet files, or to database tables, and prints what was found.",
        exitCodeListHeading = "%nExit status:%n",
        exitCodeList = {
            "0:Every file was delivered, perhaps with tagged or rejected records.",
            "1:A file could not be processed, or a rule could not run.",
            "2:The command line or the rulebook is wrong, and nothing ran.",
            "3:A rule halted a file, and nothing failed.",
            "4:Every file was delivered, but a fault has the severity of --fail-on."
        })
public final class RunCommand implements Subcommand {

    @Parameters(index = "0", paramLabel = "RULEBOOK", description = "A YAML file, or a folder of them.")
    Path rulebook = Path.of("");

    @Parameters(
            index = "1..*",
            arity = "0..*",
            paramLabel = "FILE",
            description =
                    "Each file is one batch. They run in this order. With --jdbc, a name that is no file is a table.")
    List<Path> files = new ArrayList<>();

    @Mixin
    KeyOptions keys = new KeyOptions();

    @Mixin
    ChecksOption checks = new ChecksOption();

    @Mixin
    ResultOptions results = new ResultOptions();

    @Option(
            names = "--dataset",
            paramLabel = "NAME",
            description = "The dataset that the files hold, if the rulebook has several.")
    String dataset = "";

    @Option(names = "--source", paramLabel = "NAME", description = "The system that the files come from.")
    @Nullable
    String source;

    @Mixin
    LoadOptions load = new LoadOptions();

    @Option(
            names = "--from-name",
            paramLabel = "PATTERN",
            description =
                    "Where each file's name has its source or its business date, such as '{source}_{date}.csv'. With a date, the oldest file runs first.")
    @Nullable
    String fromName;

    @Mixin
    InputOptions input = new InputOptions();

    @Mixin
    DatabaseOptions jdbc = new DatabaseOptions();

    @Mixin
    PipelineOptions pipeline = new PipelineOptions();

    @Override
    public Integer call() throws IOException {
        return run(new InProcessEngine(), Terminal.out());
    }

    public int run(FlowEngine engine, PrintWriter out) throws IOException {
        input.checkHeap();
        pipeline.check();
        PrintWriter text = pipeline.text(out);
        Rulebook rules = checks.read(rulebook);
        Optional<SourceDatabase> database = jdbc.database();
        UsageException.refuse(
                ReferenceTrial.of(rules, database.isPresent()).tryScreens().faults());
        RunFolder folder = new RunFolder(results.folder);
        Map<String, List<CommandInput>> inputs = inputsByDataset(rules, folder, text);
        Function<CommandInput, NamePattern.Found> named = readNames(inputs.values());
        rules.unenforced().forEach(line -> text.println("Not enforced: " + line));
        StoreLocation store = results.store();
        List<LoadResult> loads = new ArrayList<>();
        for (Map.Entry<String, List<CommandInput>> ofDataset : inputs.entrySet()) {
            Dataset chosen = rules.dataset(ofDataset.getKey());
            List<CommandInput> ordered = ofDataset.getValue().stream()
                    .sorted(Comparator.comparing(
                            each -> named.apply(each).date().orElse(LocalDate.MIN)))
                    .toList();
            Set<String> sources = ordered.stream()
                    .map(each -> sourceOf(named.apply(each)).orElse(Batch.UNKNOWN_SOURCE))
                    .collect(Collectors.toSet());
            ActiveRule.of(chosen).stream()
                    .filter(rule -> sources.stream().noneMatch(each -> rule.concerns(chosen, each)))
                    .forEach(rule -> text.println("Not run: " + rule.name().id() + " is for another --source."));
            ordered.stream()
                    .map(each -> sourceOf(named.apply(each)).orElse(""))
                    .distinct()
                    .forEach(each -> keys.prepare(rules, chosen, each));
            LoadFlow.uncounted(chosen).forEach(text::println);
            FileLoader.Settings settings = new FileLoader.Settings(
                    rulebook,
                    checks,
                    keys,
                    chosen,
                    Optional.ofNullable(source),
                    attributes(),
                    named.apply(ordered.getFirst()).attributes().keySet(),
                    folder,
                    store,
                    database);
            Folders.create(results.folder);
            try (FileLoader loader = new FileLoader(settings, engine, text)) {
                for (int i = 0; i < ordered.size(); i++) {
                    NamePattern.Found found = named.apply(ordered.get(i));
                    String from = sourceOf(found).orElse("");
                    keys.prepare(rules, chosen, from);
                    TableOptions table = input.table(rules.knownColumns(chosen, from));
                    String place = ordered.size() == 1 ? "" : (i + 1) + " of " + ordered.size() + ", ";
                    try {
                        loads.add(loader.load(ordered.get(i), table, found, place));
                    } catch (CommandException e) {
                        // The files before it are loaded, and a pipeline must hear of them.
                        loads.add(LoadResult.failed(
                                ordered.get(i).filename(), chosen.name(), String.valueOf(e.getMessage())));
                        pipeline.finish(loads, out);
                        throw e;
                    }
                }
                loader.finish(rules);
            }
        }
        printFolders(folder, store, text);
        return pipeline.finish(loads, out);
    }

    /** Reads every name before any file runs, so that a backfill is not left half done. */
    private Function<CommandInput, NamePattern.Found> readNames(Collection<List<CommandInput>> inputs) {
        if (fromName == null) {
            return each -> NamePattern.Found.NOTHING;
        }
        NamePattern pattern = new NamePattern(fromName);
        if (pattern.hasSource() && (source != null || load.attributes.containsKey(LoadFlow.SOURCE))) {
            throw new UsageException("Give the source in --from-name or with --source, and not in both.");
        }
        if (pattern.hasDate() && attributes().containsKey(LoadFlow.BUSINESS_DATE)) {
            throw new UsageException("Give the date in --from-name or with --business-date, and not in both.");
        }
        inputs.stream().flatMap(List::stream).forEach(each -> pattern.read(each.filename()));
        return each -> pattern.read(each.filename());
    }

    private Optional<String> sourceOf(NamePattern.Found named) {
        return named.source().or(() -> Optional.ofNullable(source));
    }

    private void printFolders(RunFolder folder, StoreLocation store, PrintWriter out) {
        out.printf("%nResults are in %s:%n", folder.path());
        folder.filled().forEach(subfolder -> out.println("  " + subfolder.getFileName() + "/"));
        if (store.isEmbedded() && Files.exists(results.storeFile())) {
            out.println("  quality.db, the store. Try: sqlite3 "
                    + Terminal.word(results.storeFile().toString()) + " 'SELECT * FROM dq_error_events LIMIT 10'");
        }
        out.flush();
    }

    private Map<String, String> attributes() {
        if (load.attributes.entrySet().stream()
                .anyMatch(entry -> entry.getKey().isBlank() || entry.getValue().isBlank())) {
            throw new UsageException("--attribute takes a name and a value, such as trailer.count=120");
        }
        Map<String, String> all = new LinkedHashMap<>(load.attributes);
        if (load.businessDate != null) {
            all.put(LoadFlow.BUSINESS_DATE, load.businessDate.toString());
        }
        return all;
    }

    private Dataset choose(Rulebook rules) {
        try {
            return rules.dataset(dataset);
        } catch (BadInputException e) {
            if (rules.datasets().isEmpty()) {
                throw new UsageException(rulebook + " describes no dataset, so there is nothing to apply.");
            }
            throw new UsageException("Name one of the rulebook's datasets with --dataset: "
                    + String.join(", ", rules.datasets().keySet()));
        }
    }

    /** A table goes to the dataset of its own name, unless --dataset names one. */
    private Map<String, List<CommandInput>> inputsByDataset(Rulebook rules, RunFolder folder, PrintWriter out)
            throws IOException {
        Map<String, List<CommandInput>> byDataset = new LinkedHashMap<>();
        Set<String> names = new HashSet<>();
        List<CommandInput> inputs = jdbc.inputs(files, dataset);
        for (CommandInput each : inputs) {
            if (!names.add(each.filename())) {
                throw new UsageException(
                        "Two files are named " + each.filename()
                                + ". A file's name is its batch, so the second could be taken for a resend of the first. Run them one by one.");
            }
            if (each instanceof CommandInput.OfFile(Path file)) {
                folder.checkSafe(file);
            }
            String table =
                    each instanceof CommandInput.OfDatabase rows && rows.table().isPresent() ? rows.name() : "";
            boolean described = !table.isEmpty()
                    && ColumnLookup.isAmong(table, List.copyOf(rules.datasets().keySet()));
            if (jdbc.takesAll(files) && !(described && (dataset.isEmpty() || ColumnLookup.same(dataset, table)))) {
                out.println(Terminal.printable("Not run: the table " + table
                        + (described ? " is not that of --dataset." : " has no dataset in the rulebook.")));
            } else if (!table.isEmpty() && !described && dataset.isEmpty() && inputs.size() > 1) {
                throw new UsageException(
                        Terminal.printable("The rulebook has no dataset for the table " + table + "."));
            } else {
                byDataset
                        .computeIfAbsent(
                                (described && dataset.isEmpty() ? rules.dataset(table) : choose(rules)).name(),
                                unused -> new ArrayList<>())
                        .add(each);
            }
        }
        if (byDataset.isEmpty()) {
            throw new UsageException(
                    "No table has the name of a dataset. Name one with --table, and its dataset with --dataset.");
        }
        return byDataset;
    }
}
