package org.nifidq.core.support.threads;

import java.util.concurrent.CancellationException;

/** NiFi terminates a task by interrupting its thread. The thread runs on, while another task may already have its work. */
public final class Termination {
    private Termination() {}

    public static boolean isRequested() {
        return Thread.currentThread().isInterrupted();
    }

    /** Call it before a change that others can see, and now and then in long work. */
    public static void check() {
        if (isRequested()) {
            throw exception();
        }
    }

    static CancellationException exception() {
        return new CancellationException("The task was terminated");
    }
}
