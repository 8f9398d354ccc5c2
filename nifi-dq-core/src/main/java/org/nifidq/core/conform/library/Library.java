package org.nifidq.core.conform.library;

import java.time.LocalDate;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.nifidq.core.conform.library.journal.FormerRecord;
import org.nifidq.core.conform.library.journal.JournalEntry;
import org.nifidq.core.conform.library.journal.JournalRevision;
import org.nifidq.core.conform.library.model.LibraryRecord;
import org.nifidq.core.conform.library.model.LibraryState;
import org.nifidq.core.conform.library.model.PairIds;
import org.nifidq.core.conform.library.model.SourceKey;
import org.nifidq.core.conform.library.model.StewardDecision;
import org.nifidq.core.deliver.dimension.DimensionRow;

/** One dataset's library, as the engine reads it. Only the methods named {@code forEach...} read it whole. */
public interface Library {
    LibraryState state();

    /** Names the pairs of records that are compared on these columns. */
    PairIds pairIds(List<String> compared);

    /** A version of the model, as rulebook YAML. */
    String model(long version);

    List<LibraryRecord> find(Collection<SourceKey> ids);

    List<LibraryRecord> records(Collection<Long> numbers);

    /** The entities that these records are in. */
    List<Long> matchKeysOf(Collection<Long> numbers);

    /** The records of these entities, withdrawn ones included. */
    List<LibraryRecord> members(Collection<Long> matchKeys);

    void forEachRecord(Consumer<LibraryRecord> action);

    /** Gives a source's records, withdrawn ones included, some at a time. */
    void forRecordsOf(String source, Consumer<List<LibraryRecord>> action);

    /** The first day after this one for which the source has sent a full load, other than in these revisions. */
    Optional<LocalDate> nextFullLoad(String source, LocalDate after, Set<Long> except);

    /** The record numbers under each of these blocking keys that is in use. */
    Map<Long, long[]> blocks(Collection<Long> blockingKeys);

    /** Every decision that names one of these records. */
    List<StewardDecision> decisions(Collection<Long> records);

    /** Oldest first. */
    void forEachDecision(Consumer<StewardDecision> action);

    /** The rows of these entities, retired ones included. */
    List<DimensionRow> rowsOf(Collection<Long> matchKeys);

    List<DimensionRow> rows(Collection<Long> surrogateKeys);

    void forEachRow(Consumer<DimensionRow> action);

    /** The match keys that merges into these entities made obsolete. */
    Set<Long> aliases(Collection<Long> matchKeys);

    /** The surrogate keys whose facts were re-keyed to any of these. */
    Set<Long> predecessors(Collection<Long> surrogateKeys);

    /** The journal's revisions from this one on, oldest first. */
    List<JournalRevision> journalFrom(long revision);

    /** Gives, some at a time, the numbers of the records that these revisions brought, confirmed or moved. One may come twice. */
    void forRecordsChangedBy(Collection<Long> revisions, Consumer<List<Long>> action);

    /** The journal's entries for these records, from a revision on. */
    List<JournalEntry> journalOf(Collection<Long> records, long fromRevision);

    Map<SourceKey, FormerRecord> formerRecords(Collection<SourceKey> ids);
}
