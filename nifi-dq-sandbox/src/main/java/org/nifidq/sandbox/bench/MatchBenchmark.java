package org.nifidq.sandbox.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import org.nifidq.sandbox.bench.matching.Generated;
import org.nifidq.sandbox.bench.matching.Labelled;
import org.nifidq.sandbox.bench.matching.TimedMatch;
import org.nifidq.sandbox.support.Checkout;
import org.nifidq.sandbox.support.SandboxException;

/** The matching engine by itself, without NiFi: how well it matches, and how fast. */
public final class MatchBenchmark implements Benchmark {
    private static final Path DATA = Checkout.resolve("../shared/data/matching");
    private static final List<String> SETS =
            List.of("febrl3", "fake_1000", "historical_50k", "fodors_zagats", "dblp_acm", "abt_buy");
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
                        "match-scale", "100,000 and 1,000,000 generated people in a 4 GB heap", MatchBenchmark::scale));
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

    private static void scale(Bench bench) {
        Map<String, List<String>> commands = new LinkedHashMap<>();
        IntStream.of(100_000, 1_000_000)
                .map(bench::scaled)
                .forEach(size -> commands.put(size + " people", timedMatch(Integer.toString(size))));
        compare(commands, bench.rounds());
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
