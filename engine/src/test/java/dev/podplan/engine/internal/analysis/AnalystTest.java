package dev.podplan.engine.internal.analysis;

import static dev.podplan.engine.internal.Warnings.assertWarns;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.podplan.engine.internal.RandomMarkets;
import dev.podplan.engine.internal.ScenarioSketch;
import dev.podplan.engine.internal.billing.Fee;
import dev.podplan.engine.internal.evidence.Choice;
import dev.podplan.engine.internal.evidence.Warning;
import dev.podplan.engine.internal.plan.Evaluation;
import dev.podplan.engine.internal.plan.Speeds;
import dev.podplan.engine.internal.purchase.Offering;
import dev.podplan.engine.internal.purchase.PurchaseKind;
import dev.podplan.engine.internal.result.Analyses;
import dev.podplan.engine.internal.result.Analysis;
import dev.podplan.engine.internal.result.Approval;
import dev.podplan.engine.internal.result.EstimateResult;
import dev.podplan.engine.internal.result.PlanResult;
import dev.podplan.engine.internal.result.Question;
import dev.podplan.engine.internal.result.Sensitivity;
import dev.podplan.engine.internal.scenario.Scenario;
import dev.podplan.engine.internal.simulation.Assumption;
import dev.podplan.engine.internal.simulation.Workers;
import dev.podplan.engine.internal.units.Uncertain;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AnalystTest {

    /** Five days of 4 nodes are billed as 119 hours at $8. */
    @Test
    void theFeeIsTheListPriceLessTheDiscountPlusTax() {
        PlanResult result = new ScenarioSketch()
                .buying(PurchaseKind.TRAINING_PLAN)
                .discount(0.2)
                .tax(0.1)
                .result(Question.RESERVE);

        Fee fee = result.chosen().purchase().fee();
        assertThat(fee.list().usd())
                .isEqualTo(4 * 119 * 8)
                .isEqualTo(result.chosen().purchase().upfrontUsd());
        assertThat(fee.net().usd()).isCloseTo(3046.40, within(1e-9));
        assertThat(fee.taxed().usd())
                .isCloseTo(3351.04, within(1e-9))
                .isEqualTo(result.approval().nonRefundableUsd());
        assertThat(result.chosen().meanCost()).isCloseTo(3351.04, within(1e-9));
        assertThat(result.approval().approveUsd()).isEqualTo(3360);
    }

    /** With so few runs the percentile lies well between two of them, on either side of the run that decides. */
    @ParameterizedTest
    @CsvSource({"10, 0.9", "11, 0.82", "200, 0.9"})
    void theAmountToApproveIsOnTheSameSideOfTheBudgetAsTheVerdict(int runs, double confidence) {
        ScenarioSketch sketch = new ScenarioSketch().steps(8, 12).runs(runs).confidence(confidence);
        double needed = sketch.best(Question.SIMULATE).outcome().costUsd().at(confidence);
        Set<Boolean> verdicts = new HashSet<>();
        for (double budget = 0.85 * needed; budget < 1.15 * needed; budget += 7.3) {
            Evaluation plan = sketch.budget(budget).best(Question.SIMULATE);
            double amount = Approvals.amountUsd(sketch.scenario(), plan);

            assertThat(amount <= budget).as("a budget of %s", budget).isEqualTo(plan.meetsLimits());
            assertThat(amount).isGreaterThanOrEqualTo(Math.min(budget, needed - 0.01));
            verdicts.add(plan.meetsLimits());
        }
        assertThat(verdicts).hasSize(2);
    }

    /** The jobs take 100 and 2 of the plan's 119 hours after an hour's setup, at $32 an hour, which leaves 16. */
    @Test
    void theFeeIsSharedOutByWhatItsHoursBuy() {
        Approval approval = new ScenarioSketch()
                .jobs(
                        ScenarioSketch.training("train", 36_000, Map.of(4, Uncertain.exactly(10))),
                        ScenarioSketch.timed("check", 7200))
                .with(Assumption.SETUP, 3600, 3600)
                .buying(PurchaseKind.TRAINING_PLAN)
                .result(Question.PLAN)
                .approval();

        Approval.NodeUses uses = approval.uses();
        assertThat(new double[] {uses.training(), uses.notTraining(), uses.overhead(), uses.unusedReservation()})
                .containsExactly(new double[] {3200, 64, 32, 512}, within(1e-6));
        assertThat(approval.jobs().stream()
                        .mapToDouble(Approval.JobShare::hours)
                        .toArray())
                .containsExactly(new double[] {100, 2}, within(1e-6));
    }

    @ParameterizedTest
    @ValueSource(ints = {3, 4, 6})
    void theUsesAddUpToTheBillForNodes(int days) {
        PlanResult result = new ScenarioSketch()
                .steps(8, 12)
                .spares(1)
                .with(Assumption.RATE, 50, 200)
                .with(Assumption.IDLE_AFTER, 600, 7200)
                .buying(PurchaseKind.TRAINING_PLAN, PurchaseKind.ON_DEMAND)
                .days(days)
                .runs(200)
                .result(Question.SIMULATE);

        Approval.NodeUses uses = result.approval().uses();
        assertThat(uses.training() + uses.notTraining() + uses.overhead() + uses.unusedReservation())
                .isCloseTo(result.chosen().meanCost(), within(1e-6));
        assertThat(uses.idle()).isBetween(0.0, uses.overhead());
    }

    @ParameterizedTest
    @CsvSource({
        "labelling, true",
        "regression tests, true",
        "transfer learning, true",
        "Data transfer out, false",
        "S3 egress, false"
    })
    void onlyAnExtraThatSaysSoCoversDataTransfer(String extra, boolean stillLeftOut) {
        List<String> notIncluded =
                new ScenarioSketch().extra(extra, 100).result(Question.SIMULATE).notIncluded();

        assertThat(notIncluded.contains("data transfer")).isEqualTo(stillLeftOut);
    }

    @Test
    void onlyTheAnalysesThatAreAskedForAreMade() {
        ScenarioSketch sketch = new ScenarioSketch();
        Function<Analyses, List<Boolean>> made =
                all -> Stream.of(all.margins(), all.advice(), all.sensitivity(), all.page())
                        .map(Optional::isPresent)
                        .toList();

        assertThat(made.apply(sketch.result(Question.PLAN).analyses())).containsOnly(false);
        assertThat(made.apply(sketch.result(Question.RESERVE, Analysis.ADVICE).analyses()))
                .containsExactly(true, true, false, false);
        assertThat(made.apply(sketch.result(Question.PLAN, Analysis.PAGE).analyses()))
                .containsOnly(true);
    }

    @Test
    void theEndsOfAnAssumptionAreNumbersAsWellAsText() {
        Sensitivity.Swing step = new ScenarioSketch()
                .steps(8, 12)
                .result(Question.SIMULATE, Analysis.SENSITIVITY)
                .analyses()
                .sensitivity()
                .orElseThrow()
                .swings()
                .get(0);

        assertThat(step.unit()).isEqualTo(Sensitivity.Unit.SECONDS);
        assertThat(step.high().amount()).isCloseTo(12, within(1e-9));
        assertThat(step.high().value()).isEqualTo("12 s");
        assertThat(step.hours()).isCloseTo(40, within(1e-6));
    }

    @Test
    void eachOwnedPlanThatIsNotUsedIsNamedWithItsReason() {
        Offering.Standing owned = Offering.Standing.OWNED;
        Instant from = ScenarioSketch.day(0);
        Instant to = ScenarioSketch.day(9);
        PlanResult result = new ScenarioSketch()
                .buying(PurchaseKind.ON_DEMAND, PurchaseKind.TRAINING_PLAN)
                .owning(
                        ScenarioSketch.offering("used", owned, 0, 5, 1),
                        ScenarioSketch.offering(
                                "h200", owned, new Offering.Block("ml.p5en.48xlarge", 4, from, to, ""), 1),
                        ScenarioSketch.offering(
                                "tokyo",
                                owned,
                                new Offering.Block("ml.p5.48xlarge", 4, from, to, "ap-northeast-1a"),
                                1),
                        ScenarioSketch.offering("over", owned, -9, -2, 1),
                        ScenarioSketch.offering("later", owned, 30, 35, 1))
                .result(Question.PLAN);

        assertThat(result.chosen().meanCost()).isZero();
        assertThat(result.warnings())
                .filteredOn(warning -> warning.code().equals("owned-not-used"))
                .extracting(Warning::message)
                .containsExactly(
                        "Your reservation h200 is not used (wrong type: it holds ml.p5en.48xlarge, not ml.p5.48xlarge).",
                        "Your reservation tokyo is not used (wrong region: it is in ap-northeast-1a, not us-east-1).",
                        "Your reservation over is not used (too early: it is over before the start, 2027-01-11 11:30 UTC).",
                        "Your reservation later is not used (not needed: it starts 2027-02-10 11:30 UTC, and the best plan does without it).");
    }

    /** 64,000 tokens a step on 16 GPUs, in 1 to 4 seconds. */
    @Test
    void inAnEstimateTheSlowStepIsTheLowRate() {
        Scenario scenario = new ScenarioSketch()
                .jobs(ScenarioSketch.training("train", 100, Map.of(2, Uncertain.range(1, 4))))
                .nodes(new Choice.OneOf<>(List.of(2, 3)))
                .scenario();

        List<EstimateResult.JobEstimate> jobs =
                JobEstimates.of(scenario, new Speeds(), Workers.single()).jobs();

        EstimateResult.Rate rate = jobs.get(0).tokensPerGpuSecond().orElseThrow();
        assertThat(new double[] {rate.p10(), rate.p50(), rate.p90()})
                .containsExactly(new double[] {1000, 2000, 4000}, within(1e-6));
        assertThat(jobs.get(1).fits()).isFalse();
        assertThat(jobs.get(1).reason().orElseThrow()).contains("no step time is measured on 3");
    }

    /** A long job among 80 quotes of a few days can be pieced together in too many ways. */
    @Test
    void aSearchThatStopsEarlySaysWhatItMayHaveMissed() {
        PlanResult result = RandomMarkets.sketch(1, 1, 4)
                .buying(PurchaseKind.TRAINING_PLAN)
                .offered(RandomMarkets.quotes(1, 80, 1))
                .result(Question.PLAN);

        assertWarns(result.warnings(), "search-not-exhaustive", "None can cost less than about $");
    }
}
