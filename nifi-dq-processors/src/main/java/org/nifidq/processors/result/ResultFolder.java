package org.nifidq.processors.result;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import org.apache.nifi.flowfile.FlowFile;
import org.apache.nifi.flowfile.attributes.CoreAttributes;
import org.apache.nifi.logging.ComponentLog;
import org.apache.nifi.processor.ProcessSession;
import org.apache.nifi.processor.Relationship;
import org.nifidq.api.ResultFiles;
import org.nifidq.api.ResultFiles.Claim;
import org.nifidq.api.ResultFiles.Entry;
import org.nifidq.api.ResultFiles.Kind;
import org.nifidq.core.support.threads.Termination;
import org.nifidq.processors.flow.Attributes;
import org.nifidq.processors.flow.Relationships;

/**
 * Writes FlowFiles as files, and sets aside the files that no longer hold. Each is written under a hidden name, claimed in the store,
 * and only then given its name, so that a repeat after a crash finds its own file.
 */
public final class ResultFolder {
    public static final Relationship SUCCESS =
            Relationships.named("success", "The FlowFiles that were written, each with the filename that it got.");
    public static final Relationship FAILURE = Relationships.named(
            "failure", "The FlowFiles that could not be written. Connect it back to this processor to try again.");

    /** The absolute directories of one FlowFile. */
    public record Place(Path directory, Path superseded) {}

    /** A file whose content is at {@code source}: under a hidden name, or at its target if it was written before. */
    private record Draft(FlowFile flowFile, Path source, Path target, Entry entry) {}

    private final ProcessSession session;
    private final ComponentLog log;
    private final ResultFiles files;
    private final Set<Path> chosen = new HashSet<>();
    private boolean swept;

    public ResultFolder(ProcessSession session, ComponentLog log, ResultFiles files) {
        this.session = session;
        this.log = log;
        this.files = files;
    }

    public void write(List<FlowFile> flowFiles, Function<FlowFile, Place> places) {
        List<Draft> drafts = new ArrayList<>();
        List<HiddenFile> hiddenFiles = new ArrayList<>();
        try {
            for (FlowFile flowFile : flowFiles) {
                try {
                    Place place = places.apply(flowFile);
                    hiddenFiles.add(HiddenFile.create(place.directory(), uuid(flowFile)));
                    drafts.add(draft(flowFile, place, hiddenFiles.getLast().path()));
                } catch (IOException | InvalidPathException e) {
                    fail(flowFile, e);
                }
            }
            List<Entry> outdated =
                    files.claim(drafts.stream().map(ResultFolder::claim).toList());
            drafts.forEach(draft -> publish(draft, outdated.contains(draft.entry())));
        } finally {
            hiddenFiles.forEach(this::removeHidden);
        }
    }

    /** Moves the files that no longer hold. One that was changed since it was written may be someone's work, and stays. */
    public void sweep() {
        swept = true;
        List<Entry> done = new ArrayList<>();
        for (Entry entry : files.outdated()) {
            Path file = Path.of(entry.path());
            try {
                if (ResultFileSystem.holds(file, entry.digest())) {
                    // A successor may have put a new result here while the old one was read.
                    Termination.check();
                    log.info("{} no longer holds, and was moved to {}", file, setAside(file, entry));
                }
                done.add(entry);
            } catch (IOException e) {
                log.warn("{} no longer holds, but cannot be moved: {}", file, e.toString());
            }
        }
        files.forget(done);
    }

    private Draft draft(FlowFile flowFile, Place place, Path hidden) throws IOException {
        Termination.check();
        String digest;
        try (OutputStream out = Files.newOutputStream(hidden);
                InputStream in = session.read(flowFile)) {
            digest = ResultFileSystem.copy(in, out);
        }
        List<Path> candidates = ResultNames.candidates(
                place.directory(),
                ResultNames.filename(flowFile.getAttributes()),
                Attributes.lastNumber(flowFile, Attributes.RUNS),
                uuid(flowFile));
        if (!swept && ResultFileSystem.isTaken(candidates.getFirst())) {
            sweep();
        }
        Optional<Path> own = writtenBefore(candidates, uuid(flowFile), digest);
        Path target = own.or(() -> candidates.stream()
                        .filter(path -> !chosen.contains(path) && !ResultFileSystem.isTaken(path))
                        .findFirst())
                .orElseGet(() -> place.directory().resolve(UUID.randomUUID().toString()));
        chosen.add(target);
        return new Draft(
                flowFile,
                own.orElse(hidden),
                target,
                new Entry(target.toString(), uuid(flowFile), place.superseded().toString(), digest));
    }

    private Optional<Path> writtenBefore(List<Path> candidates, String uuid, String digest) throws IOException {
        for (Path path : candidates) {
            if (ResultFileSystem.isTaken(path)
                    && files.at(path.toString())
                            .filter(entry -> entry.flowFileUuid().equals(uuid))
                            .isPresent()
                    && ResultFileSystem.holds(path, digest)) {
                return Optional.of(path);
            }
        }
        return Optional.empty();
    }

    private static Claim claim(Draft draft) {
        FlowFile flowFile = draft.flowFile();
        OptionalLong runKey = Attributes.lastNumber(flowFile, Attributes.RUNS);
        Kind kind;
        if (flowFile.getAttribute(Attributes.DISCARD_REASON) != null) {
            kind = Kind.DISCARDED;
        } else if (flowFile.getAttribute(Attributes.FAILURE_REASON) != null) {
            kind = Kind.FAILED;
        } else if ((Relationships.REJECTED.getName() + "-" + runKey.orElse(0))
                .equals(flowFile.getAttribute(Attributes.PART))) {
            kind = Kind.REJECTS;
        } else {
            kind = Kind.RESULT;
        }
        return new Claim(
                draft.entry(),
                kind,
                runKey,
                kind == Kind.RESULT ? Attributes.lastNumber(flowFile, Attributes.HALT_ID) : OptionalLong.empty());
    }

    private void publish(Draft draft, boolean outdated) {
        Termination.check();
        Path file = draft.target();
        try {
            if (outdated) {
                file = setAside(draft.source(), draft.entry());
            } else if (!draft.source().equals(file)) {
                ResultFileSystem.move(draft.source(), file);
            }
        } catch (IOException e) {
            fail(draft.flowFile(), e);
            return;
        }
        FlowFile written = session.putAllAttributes(
                draft.flowFile(),
                Map.of(
                        CoreAttributes.FILENAME.key(),
                        String.valueOf(file.getFileName()),
                        CoreAttributes.ABSOLUTE_PATH.key(),
                        String.valueOf(file.getParent())));
        session.getProvenanceReporter().send(written, file.toUri().toString());
        session.transfer(written, SUCCESS);
    }

    private static Path setAside(Path source, Entry entry) throws IOException {
        Path directory = Path.of(entry.supersededDirectory());
        Files.createDirectories(directory);
        String name = String.valueOf(Path.of(entry.path()).getFileName());
        for (Path target : ResultNames.candidates(
                directory, name, OptionalLong.empty(), UUID.randomUUID().toString())) {
            if (!ResultFileSystem.isTaken(target)) {
                ResultFileSystem.move(source, target);
                return target;
            }
        }
        throw new FileAlreadyExistsException(directory.resolve(name).toString());
    }

    private void fail(FlowFile flowFile, Exception cause) {
        log.error("Routing {} to failure, since it cannot be written: {}", flowFile, cause.toString());
        session.transfer(session.penalize(flowFile), FAILURE);
    }

    private void removeHidden(HiddenFile hidden) {
        try {
            hidden.remove();
        } catch (IOException e) {
            log.warn("The unfinished file {} cannot be removed: {}", hidden.path(), e.toString());
        }
    }

    private static String uuid(FlowFile flowFile) {
        return flowFile.getAttribute(CoreAttributes.UUID.key());
    }
}
