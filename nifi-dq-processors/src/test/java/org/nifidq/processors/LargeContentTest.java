package org.nifidq.processors;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Content that is large enough to be read, screened and written on three threads. */
class LargeContentTest {
    private static final int ROWS = 60_000;
    private static final String PADDING = "x".repeat(20);

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"true", "false"})
    void eachRecordLeavesOnceAndInOrder(String tag) {
        try (TestFlow flow =
                new TestFlow(folder).dataset("screens: [{check: required, column: note, action: reject}]")) {
            TestFlow.Step screen = flow.add(ScreenRecords.class).set("Tag Records", tag);

            screen.run(IntStream.rangeClosed(1, ROWS)
                    .mapToObj(id -> id + "," + (isBad(id) ? "" : PADDING))
                    .collect(Collectors.joining("\n", "id,note\n", "\n")));

            assertThat(ids(screen, "success"))
                    .isEqualTo(IntStream.rangeClosed(1, ROWS)
                            .filter(id -> !isBad(id))
                            .boxed()
                            .toList());
            assertThat(ids(screen, "rejected")).containsExactly(20_000, 40_000, 60_000);
        }
    }

    private static boolean isBad(int id) {
        return id % 20_000 == 0;
    }

    private static List<Integer> ids(TestFlow.Step step, String relationship) {
        return step.lines(relationship).stream()
                .skip(1)
                .map(line -> Integer.valueOf(line.substring(0, line.indexOf(','))))
                .toList();
    }
}
