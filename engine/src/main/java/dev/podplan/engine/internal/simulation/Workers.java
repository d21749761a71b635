package dev.podplan.engine.internal.simulation;

import java.util.List;
import java.util.concurrent.ForkJoinPool;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Spreads independent tasks over threads and returns their results in order, so threads never change an answer. */
public final class Workers implements AutoCloseable {
    private final @Nullable ForkJoinPool pool;

    public Workers(int threads) {
        this.pool = threads > 1 ? new ForkJoinPool(threads) : null;
    }

    /** The calling thread alone. */
    public static Workers single() {
        return new Workers(1);
    }

    public <T, R> List<R> map(List<T> items, Function<T, R> task) {
        if (pool == null || items.size() < 2) {
            return items.stream().map(task).toList();
        }
        var tasks =
                items.stream().map(item -> pool.submit(() -> task.apply(item))).toList();
        return tasks.stream().map(submitted -> submitted.join()).toList();
    }

    @Override
    public void close() {
        if (pool != null) {
            pool.shutdownNow();
        }
    }
}
