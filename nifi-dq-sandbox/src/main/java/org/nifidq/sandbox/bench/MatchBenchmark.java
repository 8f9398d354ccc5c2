package org.nifidq.sandbox.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.nifidq.sandbox.bench.matching.Generated;
import org.nifidq.sandbox.bench.matching.Labelled;
import org.nifidq.sandbox.bench.matching.Loads;
import org.nifidq.sandbox.bench.matching.TimedMatch;
import org.nifidq.sandbox.flow.Flow;
import org.nifidq.sandbox.flow.Quality;
import org.nifidq.sandbox.flow.RecordFormat;
import org.nifidq.sandbox.nifi.FlowFile;
import org.nifidq.sandbox.nifi.Inbox;
import org.nifidq.sandbox.nifi.NiFi;
import org.nifidq.sandbox.nifi.RunningFlow;
import org.nifidq.sandbox.support.Checkout;
import org.nifidq.sandbox.support.SandboxException;

/** How well one load is matched, and how fast. Only {@code match-scale} runs in NiFi: the others run the engine by itself. */
public final class MatchBenchmark implements Benchmark {
    private static final Path DATA = Checkout.resolve("../shared/data/matching");
    private static final List<String> SETS =
            List.of("febrl3", "fake_1000", "historical_50k", "fodors_zagats", "dblp_acm", "abt_buy");
    private static final String MATCH = "MatchAndSurvive";
    private static final String SPLINK = "DQ_SPLINK_PYTHON";

    @Override
    public List<Case> cases() {
        return List.of(
                new Case(
                        "match-accuracy",
                        "Pairwise F1 of match: {} on public and generated data",
                        MatchBenchmark::accuracy),
                new Case("match-splink", "Learning and matching historical_50k, beside Splink", MatchBenchmark::splink),
                new Case(
                        "match-scale",
                        "100,000 and 1,000,000 generated people in a NiFi with a 4 GB heap",
                        MatchBenchmark::scale));
    }

    private static void accuracy(Bench bench) {
        System.out.printf("  %-30s %8s %9s %7s %7s %11s%n", "", "records", "precision", "recall", "F1", "false pairs");
        if (hasData()) {
            SETS.forEach(set -> printAccuracy(set, Labelled.read(DATA.resolve(set))));
        }
        for (Generated kind : Generated.values()) {
            String name = kind.name().toLowerCase(Locale.ROOT);
            printAccuracy(name, kind.records(bench.scaled(10_000), 0.3, 2));
            printAccuracy(name + ", no duplicates", kind.records(bench.scaled(10_000), 0, 2));
        }
    }

    private static void printAccuracy(String name, Labelled data) {
        Labelled.Score score = data.score(data.match(Runtime.getRuntime().availableProcessors()));
        String figures = score.actual() == 0
                ? ""
                : String.format(Locale.ROOT, "%9.4f %7.4f %7.4f", score.precision(), score.recall(), score.f1());
        System.out.printf(
                Locale.ROOT,
                "  %-30s %,8d %25s %,11d%n",
                name,
                data.entities().size(),
                figures,
                score.predicted() - score.correct());
    }

    private static void splink(Bench bench) {
        if (!hasData()) {
            return;
        }
        Map<String, List<String>> commands = new LinkedHashMap<>();
        String python = System.getenv(SPLINK);
        if (python == null || !Files.isExecutable(Path.of(python)) || !Files.exists(DATA.resolve("time_splink.py"))) {
            System.out.println("  Skipped: Splink, as it needs time_splink.py beside the data, and " + SPLINK
                    + " set to a Python that has Splink 4.");
        } else {
            commands.put(
                    "Splink",
                    List.of(
                            python,
                            DATA.resolve("time_splink.py").toString(),
                            bench.folder().resolve("splink.csv").toString()));
        }
        commands.put("nifi-dq", timedMatch(DATA.resolve("historical_50k").toString()));
        compare(commands, bench.rounds());
    }

    /** The whole processor, since its records and outputs share the heap with the engine. */
    private static void scale(Bench bench) {
        Flow flow = bench.flow("datasets: {people: {key: [id], match: {}}}");
        flow.step(Inbox.FEED)
                .then(Quality.step(flow, MATCH, MATCH, RecordFormat.CSV))
                .terminate("model", "errors");
        try (NiFi nifi = NiFi.start(bench.launch().heap("4g"));
                RunningFlow running = bench.start(nifi, flow)) {
            int small = bench.scaled(100_000);
            Loads.time(running, Loads.csv(Generated.PEOPLE.records(small, 0.3, 2), 0, small));
            double baseline = 0;
            for (int size : List.of(small, 10 * small)) {
                Labelled data = Generated.PEOPLE.records(size, 0.3, 1);
                FlowFile input = Loads.csv(data, 0, size);
                double[] seconds = new double[bench.rounds()];
                for (int round = 0; round < seconds.length; round++) {
                    running.group().emptyQueues();
                    seconds[round] = Loads.time(running, input);
                }
                Arrays.sort(seconds);
                double median = seconds[seconds.length / 2];
                baseline = size == small ? median : baseline;
                List<Map<String, String>> members =
                        running.only(MATCH, "members").csv();
                System.out.printf(
                        Locale.ROOT,
                        "  %,9d people: %6.1f s, ratio %5.2f, F1 %.4f%n",
                        members.size(),
                        median,
                        median / baseline,
                        data.score(record -> requireNonNull(members.get(record).get("dq_match_key")))
                                .f1());
            }
        }
    }

    private static boolean hasData() {
        if (!Files.isDirectory(DATA)) {
            System.out.println("  Skipped: the public data sets, as " + DATA + " is absent.");
        }
        return Files.isDirectory(DATA);
    }

    private static List<String> timedMatch(String input) {
        return List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx4g",
                "-cp",
                System.getProperty("java.class.path"),
                TimedMatch.class.getName(),
                input);
    }

    /** Runs the commands in turn. Each times itself, and its last line starts with the seconds. */
    private static void compare(Map<String, List<String>> commands, int rounds) {
        Map<String, List<String>> lines = new LinkedHashMap<>();
        for (int round = 0; round < rounds; round++) {
            commands.forEach((name, command) ->
                    lines.computeIfAbsent(name, key -> new ArrayList<>()).add(lastLine(name, command)));
        }
        System.out.println("  medians of " + rounds + " alternating runs");
        lines.values().forEach(runs -> runs.sort(Comparator.comparingDouble(MatchBenchmark::seconds)));
        double baseline = seconds(lines.values().iterator().next().get(rounds / 2));
        lines.forEach((name, runs) -> System.out.printf(
                Locale.ROOT,
                "  %-16s %5.2fx  %s%n",
                name,
                seconds(runs.get(rounds / 2)) / baseline,
                runs.get(rounds / 2)));
    }

    private static double seconds(String line) {
        return Double.parseDouble(line.substring(0, line.indexOf(' ')));
    }

    private static String lastLine(String name, List<String> command) {
        try {
            Process process = new ProcessBuilder(command)
                    .redirectError(ProcessBuilder.Redirect.INHERIT)
                    .start();
            String output = new String(process.getInputStream().readAllBytes(), UTF_8);
            if (process.onExit().join().exitValue() != 0) {
                throw new SandboxException(name + " failed. " + output);
            }
            return output.strip().lines().toList().getLast();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
