package dev.podplan.engine.internal.simulation;

import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ForkJoinPool;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Spreads independent tasks over threads and returns their results in order, so threads never change an answer. */
public final class Workers implements AutoCloseable {
    private final @Nullable ForkJoinPool pool;
    private final BooleanSupplier cancelled;

    public Workers(int threads) {
        this(threads > 1 ? new ForkJoinPool(threads) : null, () -> false);
    }

    private Workers(@Nullable ForkJoinPool pool, BooleanSupplier cancelled) {
        this.pool = pool;
        this.cancelled = cancelled;
    }

    /** The calling thread alone. */
    public static Workers single() {
        return new Workers(1);
    }

    /** The same threads, for work that stops once the test passes. Any thread may ask the test, and very often. */
    public Workers until(BooleanSupplier stop) {
        return new Workers(pool, stop);
    }

    /** The calling thread alone, for work inside a task. It stops when these workers do. */
    public Workers serial() {
        return new Workers(null, cancelled);
    }

    /** Throws {@link CancellationException} if the work is no longer wanted. */
    public void checkCancelled() {
        if (cancelled.getAsBoolean()) {
            throw new CancellationException("the request was cancelled");
        }
    }

    public <T, R> List<R> map(List<T> items, Function<T, R> task) {
        Function<T, R> checked = item -> {
            checkCancelled();
            return task.apply(item);
        };
        if (pool == null || items.size() < 2) {
            return items.stream().map(checked).toList();
        }
        var tasks = items.stream()
                .map(item -> pool.submit(() -> checked.apply(item)))
                .toList();
        return tasks.stream().map(submitted -> submitted.join()).toList();
    }

    @Override
    public void close() {
        if (pool != null) {
            pool.shutdownNow();
        }
    }
}
