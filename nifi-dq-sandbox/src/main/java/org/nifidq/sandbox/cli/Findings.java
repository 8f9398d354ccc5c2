package org.nifidq.sandbox.cli;

import java.io.PrintWriter;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.nifidq.core.value.Values;
import org.nifidq.sandbox.store.Store;

/** Prints what the rules found in one file: a line for each screen that failed, with its first message. */
final class Findings {
    private static final int EXAMPLE_LENGTH = 200;

    private Findings() {}

    static void print(Store store, Set<String> runs, PrintWriter out) {
        if (runs.isEmpty()) {
            return;
        }
        List<Map<String, @Nullable String>> rows =
                store.rows("""
            SELECT screen_id, action, MAX(severity) AS severity, SUM(occurrences) AS found, MIN(message) AS example
            FROM dq_error_events WHERE run_id IN (%s)
            GROUP BY screen_id, action ORDER BY 3 DESC, 4 DESC, 1""".formatted(String.join(", ", Collections.nCopies(runs.size(), "?"))), runs.toArray());
        int width = rows.stream()
                .mapToInt(row -> String.valueOf(row.get("screen_id")).length())
                .max()
                .orElse(0);
        String line = "  %9s  %-" + Math.max(width, "screen".length()) + "s  %-6s  %8s  %s%n";
        if (!rows.isEmpty()) {
            out.printf(line, "found", "screen", "action", "severity", "for example");
        }
        for (Map<String, @Nullable String> row : rows) {
            out.printf(
                    line,
                    Values.count(Long.parseLong(String.valueOf(row.get("found")))),
                    row.get("screen_id"),
                    row.get("action"),
                    row.get("severity"),
                    printable(StringUtils.abbreviate(String.valueOf(row.get("example")), EXAMPLE_LENGTH)));
        }
    }

    /** Text from a user's file, without the control characters that a terminal would act on. */
    static String printable(String text) {
        return text.replaceAll("\\p{Cc}", " ");
    }
}
