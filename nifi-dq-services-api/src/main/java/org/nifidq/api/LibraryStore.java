package org.nifidq.api;

import java.time.LocalDate;
import java.util.Optional;
import org.nifidq.core.library.Library;
import org.nifidq.core.library.Owed;
import org.nifidq.core.library.SourceKey;

/** One dataset's match library. It is read outside any transaction, and changed through {@link Transaction#keepRevision}. */
public interface LibraryStore extends Library {
    /** What a fact takes from its dimension. */
    record Member(long surrogateKey, long matchKey, double score, long dimensionVersion) {}

    /**
     * Names the outputs of a run.
     *
     * @param run the same when the very FlowFile is processed again
     * @param file the same too when it comes back with another uuid, as in a Stateless group
     */
    record Delivery(String run, String file) {}

    /** The row of the record's entity that is valid on the day, or else the Unknown member. */
    Member member(SourceKey id, LocalDate day);

    /** What this run committed in an earlier attempt, or another FlowFile of the same file committed and never delivered. */
    Optional<Owed> owed(Delivery delivery);

    /** Notes that NiFi has committed the run's outputs. */
    void delivered(Delivery delivery);
}
