package dev.podplan.engine.internal.simulation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.podplan.engine.internal.billing.CostLine;
import dev.podplan.engine.internal.billing.Tariff;
import dev.podplan.engine.internal.result.HourLine;
import dev.podplan.engine.internal.result.Story;
import java.util.Arrays;
import java.util.Collection;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Test;

/** What must hold of any model, on seeded random ones. */
class SimulatorPropertiesTest {
    private static final int MODELS = Integer.getInteger("models", 4000);
    private static final int RUNS = 3;
    private static final double SECONDS = 1e-3;

    @Test
    void agreesWithTheStepByStepReferenceOnEveryRun() {
        Map<String, Integer> covered = new TreeMap<>();
        for (int seed = 0; seed < MODELS; seed++) {
            RunModel model = RandomModels.of(seed);
            Draws draws = seed % 4 == 0 ? Draws.stratified(seed, RUNS) : Draws.fresh(seed, RUNS);
            Run run = Run.of(model, draws);
            for (int number = 0; number < RUNS; number++) {
                run.play(number);
                StepByStep reference = new StepByStep(model, draws, number);
                String which = "model " + seed + ", run " + number;
                compare(run, reference, () -> which + ": " + reference.seen + " " + reference.lines);
                reference.seen.forEach(event -> covered.merge(event, 1, Integer::sum));
            }
        }
        assertThat(covered)
                .containsKeys(
                        "FULL",
                        "SHARDED",
                        "ASYNC",
                        "TIERED",
                        "one write in flight",
                        "timed job",
                        "timed job paused",
                        "cut-off",
                        "gap",
                        "tail",
                        "resize",
                        "window missed",
                        "too few nodes",
                        "reserved nodes work meanwhile",
                        "on-demand nodes kept",
                        "longest job",
                        "cluster per job",
                        "Poisson",
                        "Weibull",
                        "fault trace",
                        "crash",
                        "hang",
                        "spare",
                        "spare awaited",
                        "in hours",
                        "out of hours",
                        "rollback",
                        "elastic rejoin",
                        "checkpointless",
                        "resumed from memory",
                        "memory lost",
                        "spot with notice",
                        "spot without notice",
                        "spot trace",
                        "fall-back",
                        "resubmission",
                        "stopped")
                .allSatisfy((event, runs) -> assertThat(runs).as(event).isGreaterThan(20));
    }

    private static void compare(Run run, StepByStep reference, Supplier<String> which) {
        Timesheet sheet = run.sheet();
        Assertions.assertEquals(reference.finished(), run.finished(), which);
        same("held", reference.now - reference.lines.get(HourLine.WAITING), sheet.held(), which);
        if (!reference.finished() && reference.interruptions >= 2 * HopelessRunCheck.PATIENCE) {
            // The simulator may have seen that the run was hopeless, and estimated the rest.
            return;
        }
        same("seconds", reference.now, sheet.now(), which);
        same("interruptions", reference.interruptions, sheet.interruptions(), which);
        // Steps that were made in earlier windows are taken back at their mean time, which only moves time between
        // lines.
        if (reference.seen.contains("rollback past a cut-off")) {
            for (HourLine line : List.of(HourLine.TRAINING, HourLine.FIELD_FACTOR)) {
                reference.move(HourLine.LOST_WORK, line, sheet.seconds(line) - reference.lines.get(line));
            }
        }
        reference.lines.forEach((line, seconds) -> same(line.key(), seconds, sheet.seconds(line), which));

        double cluster = reference.now + reference.idle - reference.firstSetup;
        Tariff tariff = reference.model.tariff();
        double net = tariff.fixed().get(CostLine.RESERVATION).usd()
                + (66 * reference.onDemandNodeSeconds
                                + 21 * reference.spotNodeSeconds
                                + 0.3 * reference.heldNodeSeconds
                                + 4.2 * cluster)
                        / 3600;
        double billed = tariff.meter().bill(run.usage(), new double[CostLine.values().length]);
        same("dollars", net * (1 + tariff.taxShare()), billed, which);
    }

    private static void same(String what, double expected, double actual, Supplier<String> which) {
        Assertions.assertEquals(expected, actual, SECONDS, () -> what + " of " + which.get());
    }

    @Test
    void hoursAndDollarsAddUpAndNoLineIsNegative() {
        for (int seed = 0; seed < 500; seed++) {
            Outcome outcome = Simulator.run(RandomModels.of(seed), Draws.fresh(seed, 20), Workers.single());

            // A field factor under 1 takes time off the training, so those two lines are held to this together.
            Map<HourLine, Double> hours = new EnumMap<>(outcome.hourLines());
            hours.merge(HourLine.TRAINING, hours.remove(HourLine.FIELD_FACTOR), Double::sum);
            assertAddsUp(hours.values(), outcome.hours().mean());
            assertAddsUp(outcome.costLines().values(), outcome.costUsd().mean());
            assertThat(List.of(
                            outcome.goodput(),
                            outcome.onTime(),
                            outcome.withinBudget(),
                            outcome.reserved().doneAtCutoff()))
                    .allMatch(share -> share >= 0 && share <= 1 + 1e-9);
            assertThat(outcome.onTime() + outcome.stopped()).isLessThanOrEqualTo(1 + 1e-9);
        }
    }

    private static void assertAddsUp(Collection<Double> lines, double total) {
        assertThat(lines).allMatch(line -> line >= 0 && Double.isFinite(line));
        assertThat(lines.stream().mapToDouble(line -> line).sum()).isCloseTo(total, withinPercentage(1e-7));
    }

    @Test
    void threadsDoNotChangeASingleBit() {
        try (Workers several = new Workers(3)) {
            for (int seed = 0; seed < 10; seed++) {
                RunModel model = RandomModels.of(seed);
                Draws draws = Draws.fresh(seed, 1700);

                assertThat(bits(Simulator.run(model, draws, several)))
                        .isEqualTo(bits(Simulator.run(model, draws, Workers.single())));
            }
        }
    }

    private static List<Object> bits(Outcome outcome) {
        return List.of(
                outcome.toString().replaceAll("@\\w+", ""),
                List.of(outcome.costUsd().mean(), outcome.costUsd().stdError()),
                List.of(outcome.hours().mean(), outcome.hours().stdError()),
                Arrays.stream(outcome.costUsd().samples()).boxed().toList(),
                Arrays.stream(outcome.hours().samples()).boxed().toList());
    }

    @Test
    void aStoryIsTheSameRunStretchByStretch() {
        for (int seed = 0; seed < 300; seed++) {
            RunModel model = RandomModels.of(seed);
            Draws draws = Draws.fresh(seed, 5);
            Outcome outcome = Simulator.run(model, draws, Workers.single());

            Story story = Simulator.story(model, draws, 4);

            assertThat(story.cost().usd()).isCloseTo(outcome.costUsd().samples()[4], withinPercentage(1e-7));
            double at = 0;
            for (Story.Stretch stretch : story.stretches()) {
                Assertions.assertEquals(at, stretch.from());
                at = stretch.to();
            }
            assertThat(at / 3600).isCloseTo(outcome.hours().samples()[4], withinPercentage(1e-7));
        }
    }

    @Test
    void aPairedDifferenceIsTheDifferenceOfTheMeans() {
        RunModel first = RandomModels.of(1);
        RunModel second = first.withStepSeconds(step -> step.times(1.2));
        Draws draws = Draws.fresh(1, 1200);

        Difference difference = Simulator.difference(first, second, draws, Workers.single());

        assertThat(difference.hours().mean())
                .isCloseTo(
                        Simulator.run(second, draws, Workers.single()).hours().mean()
                                - Simulator.run(first, draws, Workers.single())
                                        .hours()
                                        .mean(),
                        within(1e-9));
    }
}
