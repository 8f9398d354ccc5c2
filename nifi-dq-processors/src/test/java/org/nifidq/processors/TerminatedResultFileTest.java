package org.nifidq.processors;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import org.apache.nifi.processor.ProcessSession;
import org.apache.nifi.util.MockFlowFile;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.nifidq.api.ResultFiles;
import org.nifidq.processors.result.ResultFolder;

/** A terminated task runs on, while its successor writes the same FlowFile. */
class TerminatedResultFileTest extends FlowTest {
    private static final String UUID = "the-flowfile";

    @TempDir
    Path out;

    private TestFlow.Step put;
    private ResultFiles files;

    @BeforeEach
    void openStore() {
        flow.dataset("key: [id]");
        put = flow.add(PutResultFile.class).set("Directory", out.toString()).run();
        files = put.service().store().resultFiles("", out.toString());
    }

    @AfterEach
    void clearInterrupt() {
        Thread.interrupted();
    }

    @Test
    void theSuccessorEndsWhileTheOldTaskWaitsForTheStore() {
        assertThatThrownBy(() -> write(new PausedInClaim(files, () -> {
                    write(files);
                    terminate();
                })))
                .isInstanceOf(CancellationException.class);

        assertOnlyTheResultIsThere();
    }

    @Test
    void theOldTaskEndsWhileItsSuccessorWaitsForTheStore() {
        write(new PausedInClaim(files, () -> {
            assertThatThrownBy(() -> write(new PausedInClaim(files, TerminatedResultFileTest::terminate)))
                    .isInstanceOf(CancellationException.class);
            clearInterrupt();
        }));

        assertOnlyTheResultIsThere();
    }

    @Test
    void aTerminatedTaskLeavesNoFileAndNoClaim() {
        terminate();

        assertThatThrownBy(() -> write(files)).isInstanceOf(CancellationException.class);

        clearInterrupt();
        assertThat(out).isEmptyDirectory();
        assertThat(files.at(out.resolve("a.csv").toString())).isEmpty();
    }

    @Test
    void aTerminatedTaskSetsNothingAside() {
        put.run(screen.run("id\n1\n", "filename", "a.csv", "dq.batch.id", "a").out("success"));
        screen.run("id\n1\n", "filename", "a.csv", "dq.batch.id", "a");
        ResultFolder folder = folder(session(), files);
        assertThat(files.outdated()).hasSize(1);
        terminate();

        assertThatThrownBy(folder::sweep).isInstanceOf(CancellationException.class);

        assertThat(out.resolve("a.csv")).exists();
    }

    @Test
    void whatCrashesLeftBehindIsRemoved() throws IOException {
        for (int number : List.of(0, 2)) {
            Files.writeString(out.resolve("." + UUID + "." + number + ".part"), "ro");
        }

        write(files);

        assertOnlyTheResultIsThere();
    }

    private void assertOnlyTheResultIsThere() {
        clearInterrupt();
        assertThat(out.toFile().list()).containsExactly("a.csv");
        assertThat(out.resolve("a.csv")).hasContent("rows");
    }

    private void write(ResultFiles store) {
        ProcessSession session = session();
        MockFlowFile flowFile = (MockFlowFile)
                session.write(session.create(), content -> content.write("rows".getBytes(StandardCharsets.UTF_8)));
        flowFile.putAttributes(Map.of("uuid", UUID, "filename", "a.csv"));
        folder(session, store)
                .write(List.of(flowFile), unused -> new ResultFolder.Place(out, out.resolve(".superseded")));
    }

    private ProcessSession session() {
        return put.runner().getProcessSessionFactory().createSession();
    }

    private ResultFolder folder(ProcessSession session, ResultFiles store) {
        return new ResultFolder(session, put.runner().getLogger(), store);
    }

    private static void terminate() {
        Thread.currentThread().interrupt();
    }

    private record PausedInClaim(ResultFiles files, Runnable meanwhile) implements ResultFiles {
        @Override
        public List<Entry> claim(Collection<Claim> claims) {
            List<Entry> outdated = files.claim(claims);
            meanwhile.run();
            return outdated;
        }

        @Override
        public Optional<Entry> at(String path) {
            return files.at(path);
        }

        @Override
        public List<Entry> outdated() {
            return files.outdated();
        }

        @Override
        public void forget(Collection<Entry> entries) {
            files.forget(entries);
        }
    }
}
