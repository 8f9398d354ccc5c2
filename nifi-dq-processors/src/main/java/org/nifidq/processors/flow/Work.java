package org.nifidq.processors.flow;

import org.nifidq.api.Counts;
import org.nifidq.api.OpenRun;
import org.nifidq.api.Settlement;
import org.nifidq.api.Transaction;

/** What a processor has left to do for a FlowFile once it has read it. The steps are called in this order. */
public interface Work {
    /** Inside the transaction: adds to the job's ledger whatever depends on the store. */
    default void judge(Transaction transaction, OpenRun run) {}

    Counts counts();

    /** Inside the transaction: stores the processor's own facts, knowing the run's outcome. */
    default void keep(Transaction transaction, OpenRun run, Settlement settlement) {}

    /** After the transaction, unless the FlowFile is halted: writes outputs that depend on what was stored. */
    default void deliver(Settlement settlement) {}

    /** After NiFi has committed too. A crash can skip this. */
    default void committed() {}
}
