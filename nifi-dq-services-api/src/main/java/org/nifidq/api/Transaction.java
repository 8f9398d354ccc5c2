package org.nifidq.api;

/** A unit of work on the store. Closing it without a commit undoes it. */
public interface Transaction extends AutoCloseable {
    /** Locks the run's batch, takes back any earlier pass of the run, and supersedes the runs that it resends. */
    OpenRun open(Run run);

    /** Records a run whose input could not be processed. It supersedes and releases nothing. */
    void recordFailure(Run run, String reason);

    void commit();

    @Override
    void close();
}
