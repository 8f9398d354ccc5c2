package org.nifidq.processors.flow;

import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.apache.nifi.annotation.behavior.ReadsAttribute;
import org.apache.nifi.annotation.behavior.WritesAttribute;
import org.apache.nifi.annotation.behavior.WritesAttributes;
import org.apache.nifi.components.PropertyDescriptor;
import org.apache.nifi.flowfile.FlowFile;
import org.apache.nifi.processor.AbstractProcessor;
import org.apache.nifi.processor.FlowFileFilter.FlowFileFilterResult;
import org.apache.nifi.processor.ProcessContext;
import org.apache.nifi.processor.ProcessSession;
import org.apache.nifi.processor.Relationship;
import org.jspecify.annotations.Nullable;
import org.nifidq.api.DataQualityService;
import org.nifidq.api.LastingStoreException;
import org.nifidq.api.QualityStore;
import org.nifidq.api.StoreException;
import org.nifidq.api.StoreTransaction;
import org.nifidq.api.TryAgainException;
import org.nifidq.core.model.value.BadInputException;
import org.nifidq.core.rulebook.Dataset;
import org.nifidq.core.rulebook.Rulebook;
import org.nifidq.core.support.threads.OwnerThread;
import org.nifidq.core.support.threads.Termination;

/**
 * The base of every processor that reads records. No transaction spans NiFi and the store, so the store commits first, and a
 * repeated run replaces what it wrote. Small FlowFiles share a transaction, which is most of what each would cost alone.
 */
@ReadsAttribute(
        attribute = Attributes.RESEND,
        description =
                "'true' if the FlowFile replaces an earlier load, and 'false' if it does not. Without it, its name and keys decide.")
@WritesAttributes({
    @WritesAttribute(
            attribute = "dq.dataset, dq.source, dq.batch.id, dq.business.date",
            description = "The batch, which later processors take as their default."),
    @WritesAttribute(
            attribute = Attributes.LOAD_ID,
            description = "The load that the records came in with. It is absent after a merge of several loads."),
    @WritesAttribute(
            attribute = Attributes.RESEND_OF,
            description = "The load that this one replaced, if it is a resend."),
    @WritesAttribute(
            attribute = Attributes.RECEIVED,
            description =
                    "Always 'true', so that it outlasts a merge and the records are not counted as received again."),
    @WritesAttribute(
            attribute = Attributes.RUNS,
            description = "The keys of the runs that the records have been through."),
    @WritesAttribute(
            attribute = "dq.records.in, dq.records.out, dq.records.rejected, dq.records.flagged",
            description = "How many records were read, delivered, rejected, and delivered with a new flag."),
    @WritesAttribute(attribute = Attributes.ERROR_COUNT, description = "How many failures were found."),
    @WritesAttribute(attribute = Attributes.MAX_SEVERITY, description = "The highest severity among them, or 0."),
    @WritesAttribute(
            attribute = Attributes.TEXT_FIELDS,
            description = "The fields that are written as text because a value did not fit their type."),
    @WritesAttribute(
            attribute = Attributes.PART,
            description = "Tells rejected records, and other side outputs, from the file that they came from."),
    @WritesAttribute(attribute = Attributes.HALT_REASON, description = "On 'halted', the cause."),
    @WritesAttribute(
            attribute = Attributes.HALT_ID,
            description =
                    "On 'halted', the halt that a steward can release or discard. It is absent if the load was replaced, withdrawn or discarded."),
    @WritesAttribute(attribute = Attributes.FAILURE_REASON, description = "On 'failure', the cause."),
    @WritesAttribute(attribute = "record.count, mime.type", description = "The records in the FlowFile, and its type.")
})
public abstract class QualityProcessor extends AbstractProcessor {
    /** What a processor's FlowFiles can be. */
    protected enum Takes {
        LOADS,
        /** It can deliver rejects that are fed back, too. */
        LOADS_AND_REJECTS,
        /** Instructions, which are not counted as records received. */
        NO_LOADS
    }

    /** A reading may find the FlowFile's proper batch, and the next one what it replaces there. */
    private static final int MAX_READINGS = 4;

    private static final int GROUP_FLOWFILES = 250;
    private static final long GROUP_BYTES = 1 << 20;

    /** How many FlowFiles are still to be taken one at a time, because their shared transaction had to be repeated. */
    private final AtomicInteger singly = new AtomicInteger();

    private final Takes takes;
    private final List<PropertyDescriptor> properties;
    private final Set<Relationship> relationships;
    private volatile @Nullable Boolean commitsLater;

    protected QualityProcessor(Takes takes, List<PropertyDescriptor> properties, Set<Relationship> relationships) {
        this.takes = takes;
        this.properties = properties;
        this.relationships = relationships;
    }

    /** Reads a FlowFile and writes its outputs. It may be called again with a new attempt, so it must change nothing outside it. */
    protected abstract CommitSteps read(Attempt attempt);

    @Override
    protected final List<PropertyDescriptor> getSupportedPropertyDescriptors() {
        return properties;
    }

    @Override
    public final Set<Relationship> getRelationships() {
        return relationships;
    }

    /** The processor's type, with its stage if it has one. */
    final String step(ProcessContext context, FlowFile flowFile) {
        return getClass().getSimpleName()
                + properties.stream()
                        .filter(property -> property.getName().equals(SharedProperties.STAGE))
                        .flatMap(stage -> SharedProperties.evaluate(context, stage, flowFile).stream())
                        .map(stage -> " " + stage)
                        .collect(Collectors.joining());
    }

    final Takes takes() {
        return takes;
    }

    /** The dataset of a FlowFile, given the name from its property or attribute, which may be empty. */
    protected Dataset dataset(String name, FlowFile flowFile, Rulebook rulebook) {
        return rulebook.dataset(name);
    }

    /** Whether small FlowFiles may share a transaction. They cannot where each must see what the one before it stored. */
    protected boolean sharesTransactions() {
        return true;
    }

    @Override
    public void onTrigger(ProcessContext context, ProcessSession session) {
        process(context, session);
    }

    /** Processes the next FlowFiles, and says whether there were any. */
    protected final boolean process(ProcessContext context, ProcessSession session) {
        return process(context, session, () -> take(session));
    }

    /** The same for FlowFiles that the processor takes or creates in its own way. */
    protected final boolean process(ProcessContext context, ProcessSession session, Supplier<List<FlowFile>> source) {
        boolean later = commitsLater(session);
        List<FlowFile> inputs = source.get();
        if (inputs.isEmpty()) {
            return false;
        }
        List<FlowFileRun> runs = new ArrayList<>();
        try {
            try {
                DataQualityService service = SharedProperties.service(context);
                TriggerContext trigger = new TriggerContext(
                        context,
                        session,
                        new OwnerThread(),
                        later,
                        getLogger(),
                        getIdentifier(),
                        getRelationships(),
                        service.rules(),
                        service.store());
                for (FlowFile input : inputs) {
                    if (isSecondCopy(trigger.store(), input)) {
                        getLogger()
                                .info(
                                        "Dropping {}: its corrected records were emitted twice, and have come before",
                                        input);
                        session.remove(input);
                    } else {
                        runs.add(new FlowFileRun(trigger, this, input));
                    }
                }
                runs.forEach(FlowFileRun::read);
                settle(trigger.store(), runs);
            } finally {
                runs.forEach(FlowFileRun::close);
            }
            runs.forEach(FlowFileRun::route);
            session.commitAsync(() -> runs.forEach(FlowFileRun::committed));
        } catch (TryAgainException | CancellationException e) {
            getLogger().debug("Returning {} to the queue: {}", inputs, e.getMessage());
            singly.set(inputs.size());
            session.rollback();
        } catch (StoreException | UncheckedIOException e) {
            throw Outages.waitOut(e, context, session);
        }
        return true;
    }

    /** FetchCorrectedRecords emits its records again if NiFi stopped before the store learned that they were committed. */
    private static boolean isSecondCopy(QualityStore store, FlowFile input) {
        String fetchId = input.getAttribute(Attributes.FETCH_ID);
        return fetchId != null
                && LineageAttributes.isRejects(input)
                && SharedProperties.present(input.getAttribute(Attributes.FETCH_COPY))
                        .filter(copy -> !store.rejects().receive(fetchId, copy))
                        .isPresent();
    }

    private void settle(QualityStore store, List<FlowFileRun> runs) {
        try {
            for (int readings = 1; !commit(store, runs); readings++) {
                if (readings == MAX_READINGS) {
                    throw new TryAgainException("Other runs keep changing what the FlowFile replaces");
                }
                runs.getFirst().readAgain();
            }
            runs.forEach(FlowFileRun::write);
        } catch (BadInputException | LastingStoreException e) {
            if (runs.size() > 1) {
                throw new TryAgainException("One FlowFile of a group was refused");
            }
            recordFailure(store, runs.getFirst(), e);
        }
    }

    private void recordFailure(QualityStore store, FlowFileRun run, RuntimeException cause) {
        run.fail(cause);
        try {
            commit(store, List.of(run));
        } catch (LastingStoreException e) {
            getLogger().warn("The store has no record of this failure: {}", e.getMessage());
            run.fail(cause);
        }
    }

    /** Returns false if the one FlowFile has only taken earlier runs back, and must be read again. */
    private static boolean commit(QualityStore store, List<FlowFileRun> runs) {
        try (StoreTransaction transaction = store.begin()) {
            boolean settled = runs.stream()
                    .sorted(Comparator.comparing(FlowFileRun::lockOrder))
                    .allMatch(run -> run.settle(transaction));
            if (!settled && runs.size() > 1) {
                throw new TryAgainException("One FlowFile of a group replaces earlier runs");
            }
            // Do not commit after termination: another task may have these FlowFiles.
            Termination.check();
            transaction.commit();
            return settled;
        }
    }

    /** Commits the session while it is still empty, to see whether NiFi does so at once. A Stateless group has processors of its own, so once is enough. */
    private boolean commitsLater(ProcessSession session) {
        Boolean known = commitsLater;
        if (known == null) {
            AtomicBoolean committed = new AtomicBoolean();
            session.commitAsync(() -> committed.set(true));
            known = !committed.get();
            commitsLater = known;
        }
        return known;
    }

    private List<FlowFile> take(ProcessSession session) {
        int limit =
                singly.getAndUpdate(left -> Math.max(0, left - 1)) > 0 || !sharesTransactions() ? 1 : GROUP_FLOWFILES;
        long[] taken = new long[2];
        return session.get(flowFile -> {
            taken[1] += flowFile.getSize();
            return taken[0]++ == 0 || (taken[0] <= limit && taken[1] <= GROUP_BYTES)
                    ? FlowFileFilterResult.ACCEPT_AND_CONTINUE
                    : FlowFileFilterResult.REJECT_AND_TERMINATE;
        });
    }
}
