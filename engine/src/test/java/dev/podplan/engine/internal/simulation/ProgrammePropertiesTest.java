package dev.podplan.engine.internal.simulation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.podplan.engine.internal.billing.CostLine;
import dev.podplan.engine.internal.evidence.Choice;
import dev.podplan.engine.internal.programme.Copy;
import dev.podplan.engine.internal.units.Uncertain;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** What must hold of jobs that run side by side, on seeded random programmes with every feature of the simulator. */
class ProgrammePropertiesTest {
    private static final int MODELS = Integer.getInteger("models", 1500);
    private static final double NEVER = Double.POSITIVE_INFINITY;

    /** The stages of a few random chains, with random sizes, dates and dependencies, on the timeline of the first. */
    private static RunModel programme(long seed) {
        SplittableRandom random = new SplittableRandom(~seed);
        RunModel base = RandomModels.of(seed);
        List<Stage> stages = new ArrayList<>();
        List<Copy> copies = new ArrayList<>();
        for (Stage stage : LongStream.range(seed, seed + 4)
                .mapToObj(RandomModels::of)
                .flatMap(model -> model.stages().stream())
                .toList()) {
            String name = "job " + stages.size();
            stages.add(
                    stage instanceof Stage.Train train
                            ? new Stage.Train(
                                    name,
                                    0,
                                    train.steps(),
                                    train.predicted(),
                                    train.fieldFactor(),
                                    List.of(train.paces().get(random.nextInt(3))))
                            : new Stage.Timed(
                                    name, ((Stage.Timed) stage).seconds(), Uncertain.exactly(0), stage.nodes(0)));
            copies.add(copy(
                    name,
                    copies.stream()
                            .map(Copy::name)
                            .filter(earlier -> random.nextInt(5) == 0)
                            .toList(),
                    random.nextInt(5) == 0 ? random.nextDouble(8000) : 0,
                    stages.get(stages.size() - 1).nodes(0)));
        }
        List<Window> timeline = new ArrayList<>();
        for (Window window : base.timeline()) {
            Window last = timeline.isEmpty() ? null : timeline.get(timeline.size() - 1);
            int staying = last != null && last.closes() == window.opens() && random.nextBoolean()
                    ? Math.min(last.reserved(), window.reserved())
                    : 0;
            timeline.add(new Window(
                    window.opens(),
                    window.closes(),
                    window.entry(),
                    window.reserved(),
                    window.onDemand(),
                    window.spot(),
                    0,
                    window.working(),
                    staying,
                    Optional.empty()));
        }
        return with(base, stages, Optional.of(new JobQueue(copies, random.nextBoolean())), timeline);
    }

    private static Copy copy(String name, List<String> after, double notBefore, int nodes) {
        return new Copy(name, name, 1, after, notBefore, NEVER, Choice.of(nodes), Optional.empty());
    }

    private static RunModel with(RunModel base, List<Stage> stages, Optional<JobQueue> queue, List<Window> timeline) {
        return new RunModel(
                stages,
                queue,
                timeline,
                base.spares(),
                base.importSeconds(),
                base.assumptions(),
                base.policy(),
                base.tariff(),
                base.deadlineSeconds(),
                base.budget(),
                1,
                true);
    }

    @Test
    void jobsKeepToTheNodesHeldTheirDependenciesAndTheirDates() {
        int sideBySide = 0;
        int paused = 0;
        for (int seed = 0; seed < MODELS; seed++) {
            RunModel model = programme(seed);
            JobQueue queue = model.queue().orElseThrow();
            List<Stint> stints = Simulator.stints(model, Draws.fresh(seed, 1), 0).stream()
                    .filter(stint -> stint.until() > stint.from())
                    .toList();
            NavigableMap<Double, Integer> changes = new TreeMap<>();
            Map<String, Double> ends = new HashMap<>();
            for (Window window : model.timeline()
                    .subList(
                            model.timeline().get(0).spot() > 0 ? 1 : 0,
                            model.timeline().size())) {
                changes.merge(window.opens(), window.nodes() - model.spares(), Integer::sum);
                changes.merge(window.closes(), model.spares() - window.nodes(), Integer::sum);
            }
            for (Stint stint : stints) {
                Copy copy = queue.copy(stint.job());
                double ready = Math.max(copy.notBefore(), ends.getOrDefault(copy.name(), 0.0));
                assertThat(stint.from()).as("model %d", seed).isGreaterThanOrEqualTo(ready);
                sideBySide += ends.values().stream().anyMatch(end -> end > stint.from()) ? 1 : 0;
                ends.put(copy.name(), stint.until());
                changes.merge(stint.from(), -stint.nodes(), Integer::sum);
                changes.merge(stint.until(), stint.nodes(), Integer::sum);
            }
            int free = 0;
            for (int change : changes.values()) {
                free += change;
                assertThat(free).as("model %d", seed).isNotNegative();
            }
            for (Stint stint : stints) {
                assertThat(queue.copy(stint.job()).after())
                        .as("model %d", seed)
                        .allMatch(name -> ends.get(name) <= stint.from());
            }
            paused += stints.size() > queue.size() ? 1 : 0;
        }
        assertThat(List.of(sideBySide, paused)).allMatch(seen -> seen > MODELS / 5);
    }

    @Test
    void nodeHoursHoursAndDollarsAddUp() {
        for (int seed = 0; seed < MODELS / 3; seed++) {
            RunModel model = programme(seed);
            Draws draws = Draws.fresh(seed, 1);
            Outcome outcome = Simulator.run(model, draws, Workers.single());
            double held = Simulator.stints(model, draws, 0).stream()
                    .mapToDouble(stint -> stint.nodes() * (stint.until() - stint.from()) / 3600)
                    .sum();
            double reserved = model.timeline().stream()
                    .filter(window -> window.reserved() > 0)
                    .mapToDouble(window -> window.reserved() * (window.closes() - window.opens()) / 3600)
                    .sum();
            String which = "model " + seed;
            assertThat(outcome.jobs().each().stream()
                            .mapToDouble(Outcome.OfJob::nodeHours)
                            .sum())
                    .as(which)
                    .isCloseTo(held, within(1e-6));
            assertThat(sum(outcome.hourLines().values()))
                    .as(which)
                    .isCloseTo(outcome.hours().mean(), within(1e-6));
            assertThat(66 * outcome.cost(CostLine.SPOT) + 21 * outcome.cost(CostLine.ON_DEMAND))
                    .as(which)
                    .isCloseTo(66 * 21 * outcome.jobs().unreservedNodeHours(), within(1e-3));
            if (outcome.stopped() == 0) {
                assertThat(held)
                        .as(which)
                        .isLessThanOrEqualTo(reserved + outcome.jobs().unreservedNodeHours() + 1e-6);
            }
        }
    }

    private static double sum(Collection<Double> parts) {
        return parts.stream().mapToDouble(part -> part).sum();
    }

    /** The chain's own loop is held to a step-by-step reference, so this holds the scheduler to that too. */
    @Test
    void jobsThatEachWaitForTheLastEndWhenTheirChainDoesWhereNothingFails() {
        int compared = 0;
        for (int seed = 0; seed < MODELS; seed++) {
            RunModel given = RandomModels.of(seed);
            RunModel calm = given.withAssumptions(given.assumptions()
                    .with(Assumption.RATE, Uncertain.exactly(0))
                    .with(Assumption.ROLLBACK_EVERY, Uncertain.exactly(0)));
            boolean plain = calm.policy().faultTrace().isEmpty()
                    && !calm.policy().clusterPerJob()
                    && calm.timeline().stream()
                            .allMatch(window -> window.pace() == 0
                                    && window.entry() == Window.Entry.SETUP
                                    && window.spot() == 0
                                    && (window.onDemand() == 0 || Double.isInfinite(window.closes())));
            if (plain) {
                List<Copy> copies = new ArrayList<>();
                calm.stages()
                        .forEach(stage -> copies.add(copy(
                                stage.name(), copies.stream().map(Copy::name).toList(), 0, stage.nodes(0))));
                Draws draws = Draws.fresh(seed, 2);
                Outcome chain = Simulator.run(calm, draws, Workers.single());
                Outcome programme = Simulator.run(
                        with(calm, calm.stages(), Optional.of(new JobQueue(copies, false)), calm.timeline()),
                        draws,
                        Workers.single());
                assertThat(programme.hours().mean())
                        .as("model " + seed)
                        .isCloseTo(chain.hours().mean(), within(1e-6));
                assertThat(programme.cost(CostLine.ON_DEMAND))
                        .as("model " + seed)
                        .isCloseTo(chain.cost(CostLine.ON_DEMAND), within(1e-3));
                compared++;
            }
        }
        assertThat(compared).isGreaterThan(MODELS / 10);
    }

    @Test
    void aJobFailsAsOftenInAProgrammeAsTheClosedFormSays() {
        // Daly's exact mean for 100 saves of 1,000 s of work and 20 s of saving, a restart of 50 s and an MTBF of 5,000
        // s.
        double expected = 50 + 100 * 5000 * Math.exp(50 / 5000.0) * Math.expm1(1020 / 5000.0);
        RunModel one = new Sketch(10_000, 10, 100, 20)
                .mtbf(5000)
                .with(Assumption.RESTART, 50)
                .model();
        Stage.Train train = (Stage.Train) one.stages().get(0);
        List<Stage> stages =
                List.of(train, new Stage.Train("twin", 0, train.steps(), false, train.fieldFactor(), train.paces()));
        List<Copy> copies = stages.stream()
                .map(stage -> copy(stage.name(), List.of(), 0, Sketch.NODES))
                .toList();
        RunModel both = with(
                one,
                stages,
                Optional.of(new JobQueue(copies, false)),
                List.of(new Window(0, NEVER, Window.Entry.SETUP, 0, 20, 0, 0, 20, 0, Optional.empty())));
        Outcome outcome = Simulator.run(both, Draws.fresh(1, 4000), Workers.single());
        assertThat(outcome.jobs().each())
                .allSatisfy(job ->
                        assertThat(job.nodeHours() / Sketch.NODES * 3600).isCloseTo(expected, withinPercentage(0.2)));
        // Each has failures of its own, so the later of the two ends later than either does on average.
        assertThat(outcome.hours().mean() * 3600).isGreaterThan(1.01 * expected);
    }

    @Test
    void threadsDoNotChangeASingleBit() {
        try (Workers several = new Workers(3)) {
            for (int seed = 0; seed < 6; seed++) {
                Draws draws = Draws.fresh(seed, 1100);
                assertThat(Simulator.run(programme(seed), draws, several))
                        .usingRecursiveComparison()
                        .isEqualTo(Simulator.run(programme(seed), draws, Workers.single()));
            }
        }
    }
}
