package org.nifidq.processors.record;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Supplier;
import org.apache.nifi.processor.exception.ProcessException;

/** Parses the next few chunks on one thread of its own while the task's thread works on this one. Order is kept. */
final class ReadAhead<T> implements Supplier<T>, AutoCloseable {
    private static final int DEPTH = 8;

    private final ExecutorService thread = Executors.newSingleThreadExecutor(Thread.ofPlatform()
            .daemon()
            .name(Thread.currentThread().getName() + " read-ahead")
            .factory());
    private final Deque<Future<T>> ahead = new ArrayDeque<>();
    private final Supplier<T> source;

    ReadAhead(Supplier<T> source) {
        this.source = source;
    }

    @Override
    public T get() {
        if (ahead.size() <= DEPTH / 2) {
            while (ahead.size() < DEPTH) {
                ahead.add(thread.submit(source::get));
            }
        }
        return await(ahead.remove());
    }

    /** The result of work on another thread, or what that work threw. */
    static <R> R await(Future<R> work) {
        try {
            return work.get();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new ProcessException("The task was terminated", e);
        } catch (ExecutionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : new ProcessException(e.getCause());
        }
    }

    /** Returns once the thread has left the source, which can then be closed. */
    @Override
    public void close() {
        ahead.forEach(chunk -> chunk.cancel(false));
        thread.close();
    }
}
