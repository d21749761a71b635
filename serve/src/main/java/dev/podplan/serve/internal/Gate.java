package dev.podplan.serve.internal;

import io.javalin.http.HttpStatus;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.function.Function;

/** Lets a few requests work at a time, has some more wait their turn, and turns the rest away. */
final class Gate implements AutoCloseable {
    private final RequestLimits limits;
    private final Semaphore places;
    private final Semaphore turns;
    private final Set<Work> admitted = ConcurrentHashMap.newKeySet();

    Gate(RequestLimits limits) {
        this.limits = limits;
        this.places = new Semaphore(limits.admitted());
        this.turns = new Semaphore(limits.running(), true);
    }

    <T> T through(Function<Work, T> task) {
        if (!places.tryAcquire()) {
            throw new Refusal(
                    HttpStatus.TOO_MANY_REQUESTS,
                    "Too many requests are waiting. Try again when one has been answered.");
        }
        Work work = new Work();
        admitted.add(work);
        turns.acquireUninterruptibly();
        try {
            return work.run(limits.time(), () -> task.apply(work));
        } finally {
            turns.release();
            admitted.remove(work);
            places.release();
        }
    }

    @Override
    public void close() {
        admitted.forEach(Work::stop);
    }
}
