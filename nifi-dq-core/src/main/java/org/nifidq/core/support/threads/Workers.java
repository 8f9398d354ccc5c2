package org.nifidq.core.support.threads;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/**
 * The threads of a long job, with its log and its signal to stop. Work is cut into chunks whose bounds do not depend on
 * the number of threads, so neither do results.
 *
 * @param progress takes a line for the log, which never holds a value
 * @param cancelled asked often, from any thread; once true, the job ends with a {@link CancellationException}
 */
public record Workers(int threads, Consumer<String> progress, BooleanSupplier cancelled) {
    private static final int CHUNK = 512;
    private static final long REPORT_NANOS = TimeUnit.SECONDS.toNanos(10);

    /** Works on the indexes from {@code from} up to, but without, {@code to}. */
    public interface Range<T> {
        T apply(int from, int to);
    }

    public static Workers quiet(int threads) {
        return new Workers(threads, line -> {}, () -> false);
    }

    public void report(String line) {
        checkCancelled();
        progress.accept(line);
    }

    public void checkCancelled() {
        if (cancelled.getAsBoolean() || Termination.isRequested()) {
            throw new CancellationException("Matching was asked to stop.");
        }
    }

    /** Runs many small steps. */
    public void forEach(int count, IntConsumer step) {
        chunks(count, CHUNK, (from, to) -> {
            for (int i = from; i < to; i++) {
                step.accept(i);
            }
            return to;
        });
    }

    /** Runs many small steps, and gives their results in order. */
    public <T, R> List<R> mapEach(List<T> items, Function<T, R> step) {
        int count = items.size();
        return chunks(
                        count,
                        CHUNK,
                        (from, to) -> items.subList(from, to).stream().map(step).toList())
                .stream()
                .flatMap(List::stream)
                .toList();
    }

    /** Runs a few large steps, and gives their results in order. */
    public <T, R> List<R> map(List<T> items, Function<T, R> step) {
        return chunks(items.size(), 1, (from, to) -> step.apply(items.get(from)));
    }

    /** Gives the result of each chunk, in order. */
    public <T> List<T> chunks(int count, int size, Range<T> range) {
        int chunks = Math.ceilDiv(count, size);
        List<T> results = new ArrayList<>(Collections.nCopies(chunks, null));
        AtomicInteger next = new AtomicInteger();
        AtomicLong reported = new AtomicLong(System.nanoTime());
        IntUnaryOperator drain = thread -> {
            try {
                for (int chunk = next.getAndIncrement(); chunk < chunks; chunk = next.getAndIncrement()) {
                    checkCancelled();
                    results.set(chunk, range.apply(chunk * size, Math.min(count, (chunk + 1) * size)));
                    long last = reported.get();
                    if (System.nanoTime() - last > REPORT_NANOS && reported.compareAndSet(last, System.nanoTime())) {
                        progress.accept("This step is " + 100L * chunk / chunks + "% done");
                    }
                }
                return thread;
            } finally {
                // After a failure, the other threads stop too.
                next.set(chunks);
            }
        };
        try (HelperThreads helpers = new HelperThreads("matching", threads - 1)) {
            helpers.map(IntStream.range(0, Math.min(threads, chunks)).boxed().toList(), drain::applyAsInt);
        }
        return results;
    }
}
