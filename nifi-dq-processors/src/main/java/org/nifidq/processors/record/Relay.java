package org.nifidq.processors.record;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Works on chunks on one thread of its own, while the task's thread delivers the results of earlier ones. Order is kept. */
public final class Relay<T> implements AutoCloseable {
    private static final int DEPTH = 8;
    /** A load of a few chunks is done before a second thread would pay. */
    private static final int INLINE_CHUNKS = 4;

    private final Consumer<T> deliver;
    private final Deque<Future<T>> pending = new ArrayDeque<>();
    private @Nullable ExecutorService thread;
    private long chunks;

    public Relay(Consumer<T> deliver) {
        this.deliver = deliver;
    }

    public void submit(Supplier<T> work) {
        if (chunks++ < INLINE_CHUNKS) {
            deliver.accept(work.get());
            return;
        }
        if (thread == null) {
            thread = Executors.newSingleThreadExecutor(Thread.ofPlatform()
                    .daemon()
                    .name(Thread.currentThread().getName() + " rules")
                    .factory());
        }
        pending.add(thread.submit(work::get));
        if (pending.size() > DEPTH) {
            deliver.accept(ReadAhead.await(pending.remove()));
        }
    }

    /** Delivers what is still under way. */
    public void finish() {
        while (!pending.isEmpty()) {
            deliver.accept(ReadAhead.await(pending.remove()));
        }
    }

    /** Returns once the thread has stopped working. */
    @Override
    public void close() {
        pending.forEach(chunk -> chunk.cancel(false));
        if (thread != null) {
            thread.close();
        }
    }
}
