package org.nifidq.sandbox.bench.matching;

import java.nio.file.Path;
import java.util.Locale;
import org.nifidq.core.match.MatchResult;

/** One match in a JVM of its own, so that its time includes warming up and its heap is the stated one. */
public final class TimedMatch {
    private TimedMatch() {}

    /** Takes a folder of labelled data or a number of people to generate, and prints the seconds and the F1. */
    public static void main(String[] arguments) {
        String input = arguments[0];
        Labelled data = input.matches("\\d+")
                ? Generated.PEOPLE.records(Integer.parseInt(input), 0.3, 1)
                : Labelled.read(Path.of(input));
        long start = System.nanoTime();
        MatchResult result = data.match(Runtime.getRuntime().availableProcessors());
        double seconds = (System.nanoTime() - start) / 1e9;
        System.out.printf(
                Locale.ROOT, "%.2f s, F1 %.4f%n", seconds, data.score(result).f1());
    }
}
