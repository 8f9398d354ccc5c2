package org.nifidq.processors.record;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** Writes the last few chunks on one thread of its own while the task's thread works on the next. Order is kept. */
final class WriteBehind implements Executor, AutoCloseable {
    private static final int DEPTH = 8;

    private final ExecutorService thread = Executors.newSingleThreadExecutor(Thread.ofPlatform()
            .daemon()
            .name(Thread.currentThread().getName() + " write-behind")
            .factory());
    private final Deque<Future<?>> behind = new ArrayDeque<>();

    /** Waits while too many are unwritten, and throws what an earlier one threw. */
    @Override
    public void execute(Runnable writing) {
        if (behind.size() == DEPTH) {
            ReadAhead.await(behind.remove());
        }
        behind.add(thread.submit(writing));
    }

    /** Returns once everything is written. */
    void finish() {
        while (!behind.isEmpty()) {
            ReadAhead.await(behind.remove());
        }
    }

    /** Returns once the thread has left the outputs, which can then be closed. */
    @Override
    public void close() {
        behind.forEach(chunk -> chunk.cancel(false));
        thread.close();
    }
}
