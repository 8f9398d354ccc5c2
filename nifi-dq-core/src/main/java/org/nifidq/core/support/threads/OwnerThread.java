package org.nifidq.core.support.threads;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Supplier;

/**
 * The thread that made this object. {@link HelperThreads} hand it the work that only it may do, such as using a NiFi session, and it
 * does that work whenever it waits for them.
 */
public final class OwnerThread {
    private final Thread thread = Thread.currentThread();
    private final BlockingQueue<Runnable> requests = new LinkedBlockingQueue<>();

    public boolean isCurrent() {
        return Thread.currentThread() == thread;
    }

    /** Has the owner do some work, and returns its result. Any thread may call this. */
    public <T> T call(Supplier<T> work) {
        if (isCurrent()) {
            return work.get();
        }
        FutureTask<T> request = new FutureTask<>(work::get);
        requests.add(request);
        try {
            return resultOf(request);
        } finally {
            request.cancel(false);
        }
    }

    /** Waits for a helper's result, and serves the helpers meanwhile. Only the owner calls this. */
    public <T> T await(CompletableFuture<T> work) {
        CompletableFuture<T> announced = work.whenComplete((result, error) -> requests.add(() -> {}));
        try {
            while (!work.isDone() || !requests.isEmpty()) {
                requests.take().run();
            }
        } catch (InterruptedException e) {
            throw terminated();
        }
        return resultOf(announced);
    }

    /** The result of work on another thread, or what that work threw. */
    static <T> T resultOf(Future<T> work) {
        try {
            return work.get();
        } catch (InterruptedException e) {
            throw terminated();
        } catch (ExecutionException e) {
            Throwable cause = requireNonNull(e.getCause());
            Throwables.throwIfUnchecked(cause);
            throw new IllegalStateException(cause);
        }
    }

    private static CancellationException terminated() {
        Thread.currentThread().interrupt();
        return Termination.exception();
    }
}
