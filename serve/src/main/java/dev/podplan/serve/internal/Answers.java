package dev.podplan.serve.internal;

import dev.podplan.api.internal.Call;
import dev.podplan.api.internal.PlanningService;
import dev.podplan.engine.internal.result.Alternative;
import dev.podplan.engine.internal.result.ComparisonResult;
import dev.podplan.scenarios.internal.input.Problem;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Works out the page's answers in the background. Only the latest question is worked on, and the last good answer stays. */
final class Answers implements AutoCloseable {
    private final PlanningService service;
    private final Duration limit;
    private final PrintWriter log;
    private final ExecutorService thread = Executors.newSingleThreadExecutor(task -> new Thread(task, "podplan-page"));

    private @Nullable Work work;
    private @Nullable Shown shown;
    private @Nullable Answer baseline;
    private List<Problem> problems = List.of();

    /**
     * What is on the screen.
     *
     * @param best what the search found
     * @param answer the same, or the plan at {@code point} of its frontier
     */
    record Shown(Answer best, Optional<Integer> point, Answer answer, Optional<ComparisonResult> difference) {}

    /** How things stand at one moment. The problems are those of the latest question. */
    record State(Optional<Work> work, Optional<Shown> shown, Optional<Answer> baseline, List<Problem> problems) {}

    Answers(PlanningService service, Duration limit, PrintWriter log) {
        this.service = service;
        this.limit = limit;
        this.log = log;
    }

    synchronized State state() {
        return new State(
                Optional.ofNullable(work), Optional.ofNullable(shown), Optional.ofNullable(baseline), problems);
    }

    synchronized void ask(Query query) {
        if (query.scenario().isBlank()) {
            stop();
            problems = List.of();
            return;
        }
        Optional<Answer> pinned = Optional.ofNullable(baseline);
        begin(next -> {
            // Or else the minutes since the baseline was pinned would show as a difference.
            Answer answer = Answer.to(
                    query, pinned.filter(old -> old.query().startsNow()).map(Answer::start), service, next);
            return new Shown(answer, Optional.empty(), answer, difference(pinned, answer, next));
        });
    }

    /** Shows the plan at this place of the frontier, or else the one that the search chose. */
    synchronized void choose(Optional<Integer> place) {
        if (shown == null) {
            return;
        }
        Answer best = shown.best();
        List<Alternative> frontier = best.result().frontier();
        Optional<Answer> pinned = Optional.ofNullable(baseline);
        Optional<Integer> point =
                place.filter(one -> one < frontier.size() && !frontier.get(one).chosen());
        begin(next -> {
            Answer answer = point.map(one -> best.at(one, service, next)).orElse(best);
            return new Shown(best, point, answer, difference(pinned, answer, next));
        });
    }

    /** Makes the answer on the screen the baseline, or else lets the baseline go. */
    synchronized void pin(boolean pinned) {
        if (shown != null) {
            baseline = pinned ? shown.answer() : null;
            shown = new Shown(shown.best(), shown.point(), shown.answer(), Optional.empty());
        }
    }

    synchronized void stop() {
        if (work != null) {
            work.stop();
            work = null;
            notifyAll();
        }
    }

    /** Returns when the work is done, or after this long. */
    synchronized void await(Duration most) throws InterruptedException {
        long end = System.nanoTime() + most.toNanos();
        while (work != null && end - System.nanoTime() > 0) {
            TimeUnit.NANOSECONDS.timedWait(this, end - System.nanoTime());
        }
    }

    @Override
    public synchronized void close() {
        stop();
        thread.shutdown();
    }

    private Optional<ComparisonResult> difference(Optional<Answer> pinned, Answer answer, Work watcher) {
        return pinned.filter(old -> !old.result().equals(answer.result()))
                .map(old -> service.difference(old.found(), answer.found(), new Call(Set.of(), watcher)));
    }

    private void begin(Function<Work, Shown> task) {
        stop();
        problems = List.of();
        Work next = new Work();
        work = next;
        thread.execute(() -> {
            try {
                if (!next.cancelled()) {
                    end(next, next.run(limit, () -> task.apply(next)), List.of());
                }
            } catch (RuntimeException e) {
                end(next, null, Refusal.of(e, log).problems());
            }
        });
    }

    private synchronized void end(Work ended, @Nullable Shown found, List<Problem> why) {
        if (ended.equals(work)) {
            shown = found == null ? shown : found;
            problems = why;
            work = null;
            notifyAll();
        }
    }
}
