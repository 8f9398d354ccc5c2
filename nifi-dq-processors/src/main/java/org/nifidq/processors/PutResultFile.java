package org.nifidq.processors;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CancellationException;
import org.apache.nifi.annotation.behavior.InputRequirement;
import org.apache.nifi.annotation.behavior.Restricted;
import org.apache.nifi.annotation.behavior.Restriction;
import org.apache.nifi.annotation.behavior.TriggerSerially;
import org.apache.nifi.annotation.behavior.TriggerWhenEmpty;
import org.apache.nifi.annotation.behavior.WritesAttribute;
import org.apache.nifi.annotation.documentation.CapabilityDescription;
import org.apache.nifi.annotation.documentation.SeeAlso;
import org.apache.nifi.annotation.documentation.Tags;
import org.apache.nifi.annotation.documentation.UseCase;
import org.apache.nifi.annotation.lifecycle.OnScheduled;
import org.apache.nifi.components.PropertyDescriptor;
import org.apache.nifi.components.RequiredPermission;
import org.apache.nifi.flowfile.FlowFile;
import org.apache.nifi.processor.AbstractProcessor;
import org.apache.nifi.processor.ProcessContext;
import org.apache.nifi.processor.ProcessSession;
import org.apache.nifi.processor.Relationship;
import org.apache.nifi.processor.util.StandardValidators;
import org.nifidq.api.DataQualityService;
import org.nifidq.api.StoreException;
import org.nifidq.processors.flow.Outages;
import org.nifidq.processors.flow.SharedProperties;
import org.nifidq.processors.result.ResultFolder;

@TriggerSerially
@TriggerWhenEmpty
@InputRequirement(InputRequirement.Requirement.INPUT_REQUIRED)
@Tags({"data quality", "quality", "put", "file", "result", "resend", "kimball", "dq"})
@CapabilityDescription("""
        Writes the outputs of nifi-dq processors to a directory that shows only what holds. It never overwrites a file: \
        a name that is taken gets a suffix. A file that is out of date, such as the rejects of a load that a resend replaced, \
        is moved to a hidden directory.""")
@Restricted(
        restrictions =
                @Restriction(
                        requiredPermission = RequiredPermission.WRITE_FILESYSTEM,
                        explanation = "Writes to any directory that NiFi has access to."))
@WritesAttribute(attribute = "filename, absolute.path", description = "The name that the file got, and its directory.")
@SeeAlso(AwaitRelease.class)
@UseCase(
        description = "Keep a folder of rejected records that is still true after a resend or a correction.",
        inputRequirement = InputRequirement.Requirement.INPUT_REQUIRED,
        keywords = {"file", "rejected", "resend"},
        configuration = """
                Connect `rejected` to this processor, with the same "Data Quality Service", and set "Directory".
                Terminate `success`, and connect `failure` back to this processor.""")
public class PutResultFile extends AbstractProcessor {
    static final PropertyDescriptor DIRECTORY = new PropertyDescriptor.Builder()
            .fromPropertyDescriptor(
                    SharedProperties.expression("Directory", "Where the files go. It is created if it is missing."))
            .addValidator(StandardValidators.NON_BLANK_VALIDATOR)
            .required(true)
            .build();
    static final PropertyDescriptor SUPERSEDED_DIRECTORY = SharedProperties.expression(
            "Superseded Directory",
            "Where a file goes when it no longer holds. By default .superseded in the Directory.");

    private static final int GROUP_FLOWFILES = 100;
    private static final long LEAST_SWEEP_PAUSE = Duration.ofSeconds(1).toNanos();

    /** The search for outdated files grows with their number, and is held to about one part in this many of the time. */
    private static final int SWEEP_PAUSE_FACTOR = 50;

    private static final long LONGEST_SWEEP_PAUSE = Duration.ofMinutes(1).toNanos();

    private volatile long nextSweep;

    @Override
    protected List<PropertyDescriptor> getSupportedPropertyDescriptors() {
        return List.of(SharedProperties.SERVICE, DIRECTORY, SUPERSEDED_DIRECTORY);
    }

    @Override
    public Set<Relationship> getRelationships() {
        return Set.of(ResultFolder.SUCCESS, ResultFolder.FAILURE);
    }

    @OnScheduled
    public void sweepAtOnce() {
        nextSweep = System.nanoTime();
    }

    @Override
    public void onTrigger(ProcessContext context, ProcessSession session) {
        List<FlowFile> flowFiles = session.get(GROUP_FLOWFILES);
        boolean sweeps = System.nanoTime() - nextSweep >= 0;
        if (flowFiles.isEmpty()) {
            context.yield();
            if (!sweeps) {
                return;
            }
        }
        try {
            ResultFolder folder = folder(context, session);
            if (sweeps) {
                sweep(folder);
            }
            if (!flowFiles.isEmpty()) {
                folder.write(flowFiles, flowFile -> place(context, flowFile));
            }
        } catch (CancellationException e) {
            session.rollback();
        } catch (StoreException e) {
            throw Outages.waitOut(e, context, session);
        }
    }

    private void sweep(ResultFolder folder) {
        long start = System.nanoTime();
        folder.sweep();
        long end = System.nanoTime();
        nextSweep = end + Math.clamp((end - start) * SWEEP_PAUSE_FACTOR, LEAST_SWEEP_PAUSE, LONGEST_SWEEP_PAUSE);
    }

    private ResultFolder folder(ProcessContext context, ProcessSession session) {
        DataQualityService service = SharedProperties.service(context);
        // The unevaluated setting stands for all the directories that it yields, and outlasts a new import of the flow.
        return new ResultFolder(
                session,
                getLogger(),
                service.store()
                        .resultFiles(
                                getNodeTypeProvider().getCurrentNode().orElse(""),
                                context.getProperties().getOrDefault(DIRECTORY, "")));
    }

    private static ResultFolder.Place place(ProcessContext context, FlowFile flowFile) {
        Path directory = SharedProperties.evaluate(context, DIRECTORY, flowFile)
                .map(PutResultFile::absolute)
                .orElseThrow(() -> new InvalidPathException("", "The Directory is empty"));
        return new ResultFolder.Place(
                directory,
                SharedProperties.evaluate(context, SUPERSEDED_DIRECTORY, flowFile)
                        .map(PutResultFile::absolute)
                        .orElseGet(() -> directory.resolve(".superseded")));
    }

    private static Path absolute(String path) {
        return Path.of(path).toAbsolutePath().normalize();
    }
}
