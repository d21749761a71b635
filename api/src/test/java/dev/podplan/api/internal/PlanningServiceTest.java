package dev.podplan.api.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.podplan.engine.internal.result.Analysis;
import dev.podplan.engine.internal.result.PlanResult;
import dev.podplan.scenarios.internal.input.BadInputException;
import dev.podplan.scenarios.internal.scenario.ScenarioSource;
import dev.podplan.scenarios.internal.whatif.Variations;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PlanningServiceTest {
    private static final int THREADS = 3;
    private static final String SCENARIO = """
            runs: 2000
            jobs: [{steps: 36000, checkpoint: {size: 50GB}, measured: [{nodes: 4, step_time: 9s..11s}, {nodes: 8, step_time: 5s..6s}]}]
            """;

    @TempDir
    private Path folder;

    private Path served;
    private PlanningService service;
    private ScenarioSource source;

    @BeforeEach
    void start() throws IOException {
        served = Files.createDirectory(folder.resolve("served"));
        service = new PlanningService(
                folder.resolve("home"),
                Clock.fixed(Instant.parse("2026-12-25T09:00:00Z"), ZoneOffset.UTC),
                THREADS,
                new FileAccess.Under(served));
        source = ScenarioSource.of(SCENARIO, "test", served);
    }

    @AfterEach
    void stop() {
        service.close();
    }

    @Test
    void requestsAtOnceGetTheAnswersThatTheyGetAlone() throws InterruptedException, ExecutionException {
        List<Callable<PlanResult>> requests = IntStream.range(0, 6)
                .<Callable<PlanResult>>mapToObj(i ->
                        () -> service.plan(source.set("seed", Integer.toString(i % 3), "test"), Call.PLAIN))
                .toList();
        ExecutorService callers = Executors.newFixedThreadPool(requests.size());
        List<Future<PlanResult>> together = callers.invokeAll(requests);
        callers.shutdown();

        for (int i = 0; i < 3; i++) {
            PlanResult alone = service.plan(source.set("seed", Integer.toString(i), "test"), Call.PLAIN);
            assertThat(together.get(i).get())
                    .isEqualTo(together.get(i + 3).get())
                    .isEqualTo(alone);
        }
        assertThat(together.get(0).get().chosen())
                .isNotEqualTo(together.get(1).get().chosen());
    }

    /**
     * The watcher is asked before every run, so the questions count the work. After it says stop, each task that was
     * already queued asks once more and plays nothing.
     */
    @ParameterizedTest
    @ValueSource(doubles = {0.01, 0.3, 0.6, 0.95})
    void aRequestStopsWhereverItIsCancelled(double share) {
        AtomicLong asked = new AtomicLong();
        LongFunction<Call> stoppingAt = most -> new Call(Set.of(Analysis.PAGE), new Watcher() {
            @Override
            public boolean cancelled() {
                return asked.incrementAndGet() > most;
            }
        });
        PlanResult whole = service.plan(source, stoppingAt.apply(Long.MAX_VALUE));
        long work = asked.getAndSet(0);
        long stop = (long) (share * (double) work);

        assertThatThrownBy(() -> service.plan(source, stoppingAt.apply(stop)))
                .isInstanceOf(CancellationException.class);
        assertThat(service.plan(source, Call.PLAIN).chosen()).isEqualTo(whole.chosen());
        assertThat(work).isGreaterThan(100_000);
        assertThat(asked.get() - stop).isLessThan(500);
    }

    @Test
    void aSweepReportsEachPointAndStopsBetweenThem() {
        List<String> heard = new ArrayList<>();
        AtomicBoolean enough = new AtomicBoolean();
        Watcher watcher = new Watcher() {
            @Override
            public void began(Step step, int number, int of) {
                heard.add(step + " " + number + " of " + of);
                enough.set(number == 2);
            }

            @Override
            public boolean cancelled() {
                return enough.get();
            }
        };

        assertThatThrownBy(() -> service.sweep(
                        source, Variations.read(List.of("seed=1..5")), Mode.PLAN, new Call(Set.of(), watcher)))
                .isInstanceOf(CancellationException.class);
        assertThat(heard).containsExactly("POINT 1 of 5", "POINT 2 of 5");
    }

    @Test
    void aScenarioOpensOnlyFilesUnderTheFolderAndTheWatcherHearsOfThem() throws IOException {
        String none = "{\"TrainingPlanOfferings\": []}";
        Path inside = Files.writeString(served.resolve("inside.json"), none);
        Path outside = Files.writeString(folder.resolve("outside.json"), none);
        Files.createSymbolicLink(served.resolve("link.json"), outside);
        List<Path> heard = new ArrayList<>();
        Watcher watcher = new Watcher() {
            @Override
            public void opened(List<Path> files) {
                heard.addAll(files);
            }
        };

        service.reserve(source.set("purchase.offerings", "inside.json", "test"), new Call(Set.of(), watcher));

        assertThat(heard).containsExactly(inside);
        for (String name : List.of("../outside.json", "../absent.json", "link.json", outside.toString())) {
            assertThatThrownBy(() -> service.reserve(source.set("purchase.offerings", name, "test"), Call.PLAIN), name)
                    .isInstanceOf(BadInputException.class)
                    .hasMessageContaining("lies outside");
        }
        assertThatThrownBy(() -> service.open(served.resolve("link.json"))).hasMessageContaining("lies outside");
    }
}
