package org.nifidq.api;

import java.util.List;
import java.util.Map;
import org.nifidq.core.audit.AuditRow;
import org.nifidq.core.event.Judgement;
import org.nifidq.core.event.RuleTotal;
import org.nifidq.core.screen.Memory;

/** A run inside its transaction, holding the lock on its batch. */
public interface OpenRun {
    long key();

    long batchKey();

    /** The runs whose facts this one replaces: itself if it is a repeat, and those that it supersedes. */
    List<Long> replaced();

    /** The totals of the batch's other runs. */
    List<RuleTotal> restOfBatch();

    /** Stores the run's events and totals, and decides what becomes of its FlowFile. */
    Settlement settle(Judgement judgement, Counts counts);

    /** Stores a run that only observes, which no halt holds. */
    Settlement settleUnheld(Judgement judgement, Counts counts);

    /** Stores the audit rows that the run's records use, by their keys. */
    void keepAudit(Map<Long, AuditRow> rows);

    /** Takes what screens remember of this run, in place of what they remembered of those that it replaces. */
    Memory.Keeper memory();
}
