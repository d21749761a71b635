package dev.podplan.engine.internal.search;

import static dev.podplan.engine.internal.ScenarioSketch.day;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.offset;

import dev.podplan.engine.internal.RandomMarkets;
import dev.podplan.engine.internal.ScenarioSketch;
import dev.podplan.engine.internal.evidence.Choice;
import dev.podplan.engine.internal.plan.Evaluation;
import dev.podplan.engine.internal.plan.Plan;
import dev.podplan.engine.internal.plan.RunConfig;
import dev.podplan.engine.internal.purchase.Offering;
import dev.podplan.engine.internal.purchase.Purchase;
import dev.podplan.engine.internal.purchase.PurchaseKind;
import dev.podplan.engine.internal.purchase.Reservation;
import dev.podplan.engine.internal.purchase.Segment;
import dev.podplan.engine.internal.result.Question;
import dev.podplan.engine.internal.result.Verdict;
import dev.podplan.engine.internal.scenario.Scenario;
import dev.podplan.engine.internal.simulation.Workers;
import dev.podplan.engine.internal.units.Uncertain;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The choice of reservations, against brute force and against what must hold of any true optimum. */
class PurchaseSearchTest {
    private static final PurchaseKind[] RESERVED = {PurchaseKind.TRAINING_PLAN};
    private static final PurchaseKind[] BOTH = {PurchaseKind.TRAINING_PLAN, PurchaseKind.ON_DEMAND};

    /** What the means of two plans may differ by on 2,000 runs, where one is as good as the other. */
    private static final double NOISE = 0.005;

    static IntStream seeds() {
        // In market 120 the search's first choice fails on the reported draws.
        return IntStream.concat(IntStream.rangeClosed(1, Integer.getInteger("markets", 19)), IntStream.of(120));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void onReservationsAloneTheAnswerIsTheOptimum(int seed) {
        List<Offering> quotes = RandomMarkets.quotes(seed, 9, 1 + seed % 2);
        List<Offering> owned = seed % 3 == 0
                ? List.of(ScenarioSketch.offering("own", Offering.Standing.OWNED, 3, 6, 2000))
                : List.of();

        Evaluation found = RandomMarkets.sketch(seed, 1)
                .buying(RESERVED)
                .offered(quotes)
                .owning(owned.toArray(Offering[]::new))
                .best(Question.PLAN);

        assertThat(cost(found))
                .isCloseTo(
                        bruteForce(RandomMarkets.sketch(seed, 1).buying(RESERVED), quotes, owned, List.of(0)),
                        offset(0.01));
    }

    /** The brute force has no on-demand nodes before the tail, so an answer that has some may be cheaper still. */
    @ParameterizedTest
    @MethodSource("seeds")
    void withATailOfAnySizeTheAnswerIsTheOptimum(int seed) {
        List<Offering> quotes = RandomMarkets.quotes(seed, 7, 1 + seed % 2);

        Evaluation found =
                RandomMarkets.sketch(seed, 1).buying(BOTH).offered(quotes).best(Question.PLAN);

        double optimum = bruteForce(RandomMarkets.sketch(seed, 1).buying(BOTH), quotes, List.of(), RandomMarkets.SIZES);
        assertThat(cost(found))
                .isBetween(found.purchase().onDemandSpans().isEmpty() ? optimum - 0.01 : 0, optimum + 0.01);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5, 6})
    void withAnUncertainSpeedTheAnswerIsTheOptimumToWithinNoise(int seed) {
        List<Offering> quotes = RandomMarkets.quotes(seed, 6, 1);
        PurchaseKind[] kinds = seed % 2 == 0 ? RESERVED : BOTH;

        Evaluation found =
                RandomMarkets.sketch(seed, 1.25).buying(kinds).offered(quotes).best(Question.PLAN);

        assertThat(cost(found))
                .isLessThanOrEqualTo((1 + NOISE)
                        * bruteForce(
                                RandomMarkets.sketch(seed, 1.25).buying(kinds),
                                quotes,
                                List.of(),
                                seed % 2 == 0 ? List.of(0) : List.of(4, 16)));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void moreChoiceIsNeverDearer(int seed) {
        double tolerance = seed % 4 < 2 ? 0 : 0.02;
        List<Offering> quotes = RandomMarkets.quotes(seed, 20, 2);
        Supplier<ScenarioSketch> narrow = () -> RandomMarkets.sketch(seed, 1.25)
                .buying(seed % 2 == 0 ? RESERVED : BOTH)
                .offered(quotes.subList(0, 19))
                .nodes(new Choice.Between<>(8, 12))
                .deadline(9 + seed % 5)
                .tolerance(tolerance);

        double most = cost(narrow.get().best(Question.PLAN)) * (1 + tolerance + NOISE);

        assertThat(cost(narrow.get().offered(quotes).best(Question.PLAN)))
                .as("another offering")
                .isLessThanOrEqualTo(most);
        assertThat(cost(narrow.get().deadline(10 + seed % 5).best(Question.PLAN)))
                .as("a day more")
                .isLessThanOrEqualTo(most);
        assertThat(cost(narrow.get().nodes(Choice.open()).best(Question.PLAN)))
                .as("more sizes")
                .isLessThanOrEqualTo(most);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void noPlanThatIsShownBeatsTheWinner(int seed) {
        ScenarioSketch sketch = RandomMarkets.sketch(seed, 1.4)
                .buying(seed % 2 == 0 ? RESERVED : BOTH)
                .tolerance(0.01)
                .runs(300);
        if (seed % 3 == 0) {
            sketch.owning(ScenarioSketch.offering("own", Offering.Standing.OWNED, 3, 8, 2000));
        } else {
            sketch.offered(RandomMarkets.quotes(seed, 16, 2));
        }

        SearchResult found = new Planner(Workers.single()).answer(sketch.scenario(), Question.RESERVE);

        double least = cost(found.best()) / 1.01 - Losses.HALF_A_DOLLAR;
        assertThat(found.allowed()).isNotEmpty().allMatch(shown -> cost(shown) >= least);
        assertThat(found.verdicts())
                .filteredOn(verdict -> verdict.verdict() == Verdict.Ruling.POSSIBLE)
                .allMatch(verdict -> verdict.meanCostUsd().orElseThrow() >= least);
    }

    /** Two quotes in a row hold the 100 hours for $3,970, and one does for $4,000. */
    @ParameterizedTest
    @CsvSource({"0.01, whole", "0.005, first second"})
    void fewerPiecesWinWithinTheTolerance(double tolerance, String bought) {
        Evaluation best = new ScenarioSketch()
                .buying(RESERVED)
                .tolerance(tolerance)
                .offered(List.of(
                        forSale("whole", 0, 5, 4000), forSale("first", 0, 3, 2000), forSale("second", 3, 5, 1970)))
                .best(Question.PLAN);

        assertThat(best.purchase().offerings()).containsExactly(bought.split(" "));
    }

    @Test
    void anOfferingIsJudgedByTheBestSetThatNeedsIt() {
        List<Offering> quotes = List.of(
                forSale("whole", 0, 5, 3000),
                forSale("first", 0, 3, 2000),
                forSale("second", 3, 5, 1500),
                ScenarioSketch.offering(
                        "alone",
                        Offering.Standing.FOR_SALE,
                        new Offering.Block("ml.p5.48xlarge", 4, day(0), day(3), "us-east-1b"),
                        10));

        List<Verdict> verdicts = new ScenarioSketch()
                .buying(RESERVED)
                .offered(quotes)
                .result(Question.RESERVE)
                .verdicts();

        assertThat(verdicts)
                .extracting(
                        verdict -> verdict.verdict() + " " + verdict.reason().full())
                .containsExactly(
                        "BUY the best purchase that meets the limits",
                        "POSSIBLE dearer by $500; that is together with second",
                        "POSSIBLE dearer by $500; that is together with first",
                        "REJECTED too short: holds 0% of runs, not 90%; no set of offerings in its zone was found that meets the limits and needs it");
    }

    /** 8 nodes do the work in 50 hours, or in three days of 4 beside the 4 that are owned, which cost 4 × 71 × $8. */
    @Test
    void anOwnedPlanIsToppedUpBesideIt() {
        Evaluation best = new ScenarioSketch()
                .jobs(ScenarioSketch.training("train", 36_000, Map.of(8, Uncertain.exactly(5))))
                .nodes(Choice.of(8))
                .buying(RESERVED)
                .owning(ScenarioSketch.offering("own", Offering.Standing.OWNED, 2, 9, 5000))
                .best(Question.PLAN);

        assertThat(best.cost()).isCloseTo(4 * 71 * 8, offset(0.01));
        assertThat(best.purchase().toBuy()).extracting(Reservation::start).containsExactly(day(2));
    }

    private static Offering forSale(String id, int fromDay, int toDay, double fee) {
        return ScenarioSketch.offering(id, Offering.Standing.FOR_SALE, fromDay, toDay, fee);
    }

    /** A plan that misses a limit is worth nothing, and counts as dearer than any. */
    private static double cost(Evaluation plan) {
        return plan.meetsLimits() ? plan.cost() : 1e12;
    }

    /** Simulates every subset of the quotes in one zone, on every cluster size, with every tail; 0 stands for none. */
    private static double bruteForce(
            ScenarioSketch sketch, List<Offering> quotes, List<Offering> owned, List<Integer> tails) {
        Scenario scenario = sketch.scenario();
        Planner planner = new Planner(Workers.single());
        List<Offering> all = Stream.concat(owned.stream(), quotes.stream()).toList();
        double cheapest = 1e12;
        for (int nodes : RandomMarkets.SIZES) {
            RunConfig config = planner.likeliest(sketch.nodes(Choice.of(nodes))
                            .segments(new Segment.UntilDone(PurchaseKind.ON_DEMAND, nodes))
                            .scenario())
                    .config();
            for (int subset = 0; subset < 1 << all.size(); subset++) {
                List<Segment> segments = new ArrayList<>();
                for (int i = 0; i < all.size(); i++) {
                    Offering.Block block = all.get(i).blocks().get(0);
                    if ((subset >> i & 1) == 1) {
                        segments.add(new Reservation(
                                PurchaseKind.TRAINING_PLAN,
                                block.nodes(),
                                block.start(),
                                block.end(),
                                all.get(i).fee().orElseThrow(),
                                Optional.of(all.get(i).id()),
                                Optional.of(block.zone()),
                                i < owned.size(),
                                false));
                    }
                }
                for (int tail : Purchase.of(segments).inOneZone() ? tails : List.<Integer>of()) {
                    if (tail <= nodes) {
                        Purchase purchase = Purchase.of(segments)
                                .plus(
                                        tail == 0
                                                ? List.of()
                                                : List.of(new Segment.UntilDone(PurchaseKind.ON_DEMAND, tail)));
                        cheapest = Math.min(cheapest, cost(planner.evaluate(scenario, new Plan(config, purchase))));
                    }
                }
            }
        }
        return cheapest;
    }
}
