package dev.podplan.serve.internal;

import dev.podplan.api.internal.Watcher;
import dev.podplan.engine.internal.units.Format;
import io.javalin.http.HttpStatus;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** The work on one answer: how far it is, and whether it may go on. */
final class Work implements Watcher {
    private final long began = System.nanoTime();
    private volatile Step step = Step.SEARCH;
    private volatile boolean stopped;
    private volatile boolean late;

    /** Throws a {@link Refusal} where the task is stopped or outlasts the limit, and wraps any other failure. */
    <T> T run(Duration limit, Supplier<T> task) {
        // A flag and a timer, since the simulator asks before every run, too often to read a clock.
        CompletableFuture<Boolean> overrun =
                new CompletableFuture<Boolean>().completeOnTimeout(true, limit.toMillis(), TimeUnit.MILLISECONDS);
        CompletableFuture<?> unused = overrun.thenAccept(over -> late = over);
        try {
            return task.get();
        } catch (RuntimeException | VirtualMachineError e) {
            // Work that is cut short may end in other ways than a cancellation, as when its threads are shut down.
            if (!cancelled()) {
                throw new CompletionException(e);
            }
            throw new Refusal(
                    HttpStatus.SERVICE_UNAVAILABLE,
                    late
                            ? "This was stopped at the limit of " + Format.duration(limit.toMillis() / 1000.0)
                                    + ". Ask for fewer runs or sizes, or use the command line, which has no limit."
                            : "This was stopped.");
        } finally {
            overrun.complete(false);
        }
    }

    void stop() {
        stopped = true;
    }

    Step step() {
        return step;
    }

    long seconds() {
        return Duration.ofNanos(System.nanoTime() - began).toSeconds();
    }

    @Override
    public void began(Step next, int number, int of) {
        step = next;
    }

    @Override
    public boolean cancelled() {
        return stopped || late;
    }
}
