package dev.podplan.engine.internal.search;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import com.sun.management.ThreadMXBean;
import dev.podplan.engine.internal.ScenarioSketch;
import dev.podplan.engine.internal.evidence.Choice;
import dev.podplan.engine.internal.evidence.InfeasibleException;
import dev.podplan.engine.internal.plan.Evaluation;
import dev.podplan.engine.internal.plan.RunModels;
import dev.podplan.engine.internal.plan.Speeds;
import dev.podplan.engine.internal.purchase.Offering;
import dev.podplan.engine.internal.purchase.PurchaseKind;
import dev.podplan.engine.internal.result.Alternative;
import dev.podplan.engine.internal.result.Question;
import dev.podplan.engine.internal.scenario.Job;
import dev.podplan.engine.internal.scenario.Scenario;
import dev.podplan.engine.internal.simulation.Assumption;
import dev.podplan.engine.internal.simulation.Workers;
import dev.podplan.engine.internal.storage.Interval;
import dev.podplan.engine.internal.units.Uncertain;
import java.lang.management.ManagementFactory;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The search against brute force. */
class SearchTest {

    /** A job that scales less than perfectly over many sizes, with spares, storage and purchases all left open. */
    private static ScenarioSketch mixed() {
        Map<Integer, Uncertain> steps = Stream.of(4, 5, 6, 8, 10, 12, 15, 16, 20, 24, 30, 32, 40, 48, 60, 64)
                .collect(Collectors.toMap(
                        nodes -> nodes, nodes -> Uncertain.range(0.87, 1.15).times(140.0 / nodes + 0.25)));
        return new ScenarioSketch()
                .jobs(ScenarioSketch.saving(ScenarioSketch.training("train", 50_000, steps), 100, Choice.open()))
                .nodes(new Choice.Between<>(4, 64))
                .spares(0, 1, 2)
                .storage(Choice.open(), Choice.open())
                .with(Assumption.RATE, 6, 20)
                .with(Assumption.REPLACE, 3600, 10_800)
                .with(Assumption.RESTART, 180, 540)
                .buying(PurchaseKind.ON_DEMAND, PurchaseKind.TRAINING_PLAN);
    }

    @ParameterizedTest
    @CsvSource({"9, ON_DEMAND", "30, TRAINING_PLAN"})
    void theFirstLookFindsTheOptimumAndTheFrontierOfTheWholeSpace(int deadlineDays, PurchaseKind besidesPlans) {
        Scenario scenario = mixed().deadline(deadlineDays)
                .buying(PurchaseKind.TRAINING_PLAN, besidesPlans)
                .scenario();
        Speeds speeds = new Speeds();
        SearchSpace space = new SearchSpace(scenario, speeds, Workers.single(), Effort.FINALIST);
        Search search = new Search(scenario, space, new RunModels(scenario, speeds), Workers.single(), Effort.FINALIST);

        search.explore();

        List<Score> seen = search.coarse().all();
        List<Score> all = search.coarse().score(space.candidates(space.clusterSizes()));
        assertThat(seen).hasSizeLessThan(all.size());
        assertThat(Collections.min(seen, Ranking.CHEAPEST_FEASIBLE))
                .isEqualTo(Collections.min(all, Ranking.CHEAPEST_FEASIBLE))
                .matches(Score::feasible);
        assertThat(search.frontier())
                .allMatch(point -> seen.stream()
                        .anyMatch(
                                found -> found.cost() <= point.cost() * 1.03 && found.hours() <= point.hours() * 1.03));
    }

    @Test
    void noHandPickedPlanBeatsThePlannersChoice() {
        Job.Train job = ScenarioSketch.training(
                "train",
                40_000,
                Map.of(8, Uncertain.range(36, 44), 16, Uncertain.range(19, 24), 32, Uncertain.range(11, 14)));
        ScenarioSketch sketch = new ScenarioSketch()
                .jobs(ScenarioSketch.saving(job, 900, Choice.open()))
                .nodes(Choice.open())
                .storage(Choice.open(), Choice.open())
                .with(Assumption.RATE, 20, 60)
                .with(Assumption.REPLACE, 600, 1800)
                .with(Assumption.RESTART, 180, 540)
                .buying(PurchaseKind.ON_DEMAND, PurchaseKind.TRAINING_PLAN)
                .deadline(16)
                .tolerance(0)
                .runs(4000);
        Evaluation chosen = sketch.best(Question.PLAN);
        SplittableRandom random = new SplittableRandom(7);
        List<Double> picks = IntStream.range(0, 40)
                .mapToObj(i -> sketch.nodes(Choice.of(i % 4 == 0 ? 32 : 16))
                        .days(i % 4 == 0 ? random.nextInt(4, 8) : random.nextInt(8, 13))
                        .storage(Choice.of(250 << random.nextInt(3)), Choice.of(2400 * random.nextInt(2, 8)))
                        .jobs(ScenarioSketch.saving(job, 900, Choice.of(new Interval.Steps(random.nextInt(100, 600)))))
                        .best(Question.SIMULATE))
                .filter(Evaluation::meetsLimits)
                .map(Evaluation::cost)
                .toList();

        assertThat(picks).hasSizeGreaterThan(30).allMatch(cost -> cost >= chosen.cost() * 0.998);
    }

    @ParameterizedTest
    @CsvSource({"5.04, 0.01, 8", "5.06, 0.01, 4", "5.04, 0, 4", "5.2, 0.05, 8"})
    void aPlanThatEndsMuchSoonerWinsWithinTheTolerance(double stepOnEight, double tolerance, int nodes) {
        Evaluation best = new ScenarioSketch()
                .jobs(ScenarioSketch.training(
                        "train", 10_000, Map.of(4, Uncertain.exactly(10), 8, Uncertain.exactly(stepOnEight))))
                .nodes(Choice.open())
                .tolerance(tolerance)
                .best(Question.PLAN);

        assertThat(best.config().nodes()).isEqualTo(nodes);
    }

    /** Setup takes 20 lives of a spot node, so no run gets anywhere, and each would be reclaimed 120,000 times. */
    @Test
    void spotNodesThatLiveAMinuteAreLeftOutUnplayed() {
        ScenarioSketch sketch =
                new ScenarioSketch().with(Assumption.SPOT_LIFE, 60, 60).with(Assumption.SETUP, 1200, 1200);

        assertThatExceptionOfType(InfeasibleException.class)
                .isThrownBy(() -> sketch.buying(PurchaseKind.SPOT).best(Question.PLAN))
                .satisfies(refusal -> assertThat(refusal.key()).isEqualTo("spot.life"));
        assertThat(sketch.buying(PurchaseKind.SPOT, PurchaseKind.ON_DEMAND)
                        .result(Question.PLAN)
                        .alternatives())
                .extracting(Alternative::role)
                .contains(Alternative.Role.ON_DEMAND)
                .doesNotContain(Alternative.Role.SPOT);
    }

    /** The bytes that a thread allocates follow its work and, unlike its time, not the load on the machine. */
    @Test
    void theWorkGrowsNoFasterThanTheOfferings() {
        workFor(100);

        assertThat(workFor(1500)).isLessThan(4 * workFor(500));
    }

    /** Four nodes are in time in just nine runs of ten, so the search's draws and the reported ones often disagree. */
    @Test
    void aWinnerThatMissesALimitOnFreshDrawsGivesWayToTheNext() {
        Job.Train job =
                ScenarioSketch.training("train", 36_000, Map.of(4, Uncertain.range(8, 12), 8, Uncertain.range(5, 7.5)));
        int overturned = 0;
        for (int seed = 0; seed < 12; seed++) {
            Scenario scenario = new ScenarioSketch()
                    .jobs(job)
                    .nodes(Choice.open())
                    .deadline(5)
                    .seed(seed)
                    .runs(200)
                    .scenario();
            Speeds speeds = new Speeds();
            SearchSpace space = new SearchSpace(scenario, speeds, Workers.single(), Effort.FINALIST);
            Search search =
                    new Search(scenario, space, new RunModels(scenario, speeds), Workers.single(), Effort.FINALIST);
            Selection selection = Selection.of(search, candidate -> true);
            Candidate cheap = space.candidates(space.clusterSizes()).stream()
                    .filter(candidate -> candidate.plan().config().nodes() == 4)
                    .findFirst()
                    .orElseThrow();

            assertThat(selection.best().meetsLimits()).as("seed %d", seed).isTrue();
            if (search.fine().score(cheap).feasible()
                    && !selection.evaluation(cheap).meetsLimits()) {
                assertThat(selection.best().config().nodes()).isEqualTo(8);
                overturned++;
            }
        }
        assertThat(overturned).isPositive();
    }

    private static long workFor(int offerings) {
        ScenarioSketch sketch = new ScenarioSketch()
                .buying(PurchaseKind.TRAINING_PLAN)
                .offered(IntStream.range(0, offerings)
                        .mapToObj(i -> ScenarioSketch.offering(
                                "o" + i, Offering.Standing.FOR_SALE, i % 50, i % 50 + 5, 3800 + i))
                        .toList());
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long before = threads.getCurrentThreadAllocatedBytes();
        assertThat(new Planner(Workers.single())
                        .answer(sketch.scenario(), Question.RESERVE)
                        .verdicts())
                .hasSize(offerings);
        return threads.getCurrentThreadAllocatedBytes() - before;
    }
}
