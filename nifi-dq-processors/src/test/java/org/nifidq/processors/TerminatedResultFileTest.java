package org.nifidq.processors;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import org.apache.nifi.flowfile.FlowFile;
import org.apache.nifi.processor.ProcessSession;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.nifidq.api.ResultFiles;
import org.nifidq.api.StoreException;
import org.nifidq.processors.result.ResultFolder;

/** A task that is terminated while it waits for the store shares its hidden file with the task that takes over. */
class TerminatedResultFileTest extends FlowTest {
    @TempDir
    Path out;

    private TestFlow.Step put;
    private ProcessSession session;
    private FlowFile flowFile;
    private Path hidden;

    @BeforeEach
    void takeFlowFile() {
        flow.dataset("key: [id]");
        put = flow.add(PutResultFile.class).set("Directory", out.toString()).run();
        session = put.runner().getProcessSessionFactory().createSession();
        flowFile = session.write(session.create(), content -> content.write("rows".getBytes(StandardCharsets.UTF_8)));
        hidden = out.resolve("." + flowFile.getAttribute("uuid") + ".part");
    }

    @AfterEach
    void clearInterrupt() {
        Thread.interrupted();
    }

    @Test
    void itPublishesNothingWhenTheStoreAnswers() {
        assertThatThrownBy(() -> write(() -> {})).isInstanceOf(CancellationException.class);

        assertThat(out.toFile().listFiles()).containsExactly(hidden.toFile());
    }

    @Test
    void itRemovesNothingWhenTheStoreFails() {
        assertThatThrownBy(() -> write(() -> {
                    throw new StoreException("The database is locked");
                }))
                .isInstanceOf(StoreException.class);

        assertThat(hidden).hasContent("rows");
    }

    private void write(Runnable afterTermination) {
        ResultFiles files = new TerminatedInClaim(put.service().store().resultFiles("", "out"), afterTermination);
        new ResultFolder(session, put.runner().getLogger(), files)
                .write(List.of(flowFile), unused -> new ResultFolder.Place(out, out.resolve(".superseded")));
    }

    private record TerminatedInClaim(ResultFiles files, Runnable afterTermination) implements ResultFiles {
        @Override
        public List<Entry> claim(Collection<Claim> claims) {
            List<Entry> outdated = files.claim(claims);
            Thread.currentThread().interrupt();
            afterTermination.run();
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
