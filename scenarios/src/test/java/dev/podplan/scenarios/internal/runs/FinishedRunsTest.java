package dev.podplan.scenarios.internal.runs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.podplan.engine.internal.backtest.Backtest;
import dev.podplan.engine.internal.backtest.FieldBacktest;
import dev.podplan.engine.internal.backtest.FinishedRun;
import dev.podplan.engine.internal.backtest.Fit;
import dev.podplan.engine.internal.backtest.PlannedRun;
import dev.podplan.engine.internal.units.Percentiles;
import dev.podplan.engine.internal.units.Uncertain;
import dev.podplan.engine.internal.workload.Workload;
import dev.podplan.scenarios.internal.catalog.Defaults;
import dev.podplan.scenarios.internal.input.Quantities;
import dev.podplan.scenarios.internal.workload.FittedConstants;
import dev.podplan.scenarios.internal.workload.PilotDefaults;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The bundled field factor, and the forecasts made with it, against finished runs. */
class FinishedRunsTest {
    private static final Fit FIT = FittedConstants.fit();
    private static final List<FinishedRun> RUNS = PublishedRuns.finished();
    private static final FieldBacktest LEFT_OUT = FieldBacktest.leavingTeamsOut(RUNS, List.of(), FIT);

    /** One error of the model, with what it shares with others. */
    private record Miss(String group, String gpu, Workload workload, double log) {}

    private static double median(ToDoubleFunction<FieldBacktest.Forecast> figure) {
        return Percentiles.of(LEFT_OUT.forecasts().stream().mapToDouble(figure).toArray(), 50);
    }

    private static FieldBacktest.Forecast forecast(FieldBacktest backtest, String id) {
        return backtest.forecasts().stream()
                .filter(forecast -> forecast.run().id().equals(id))
                .findFirst()
                .orElseThrow();
    }

    @Test
    void theChancesComeTrueForTeamsThatTheFitNeverSaw() {
        long inTime = LEFT_OUT.forecasts().stream()
                .filter(FieldBacktest.Forecast::doneByP90)
                .count();
        PlannedRun.Hours swallow = forecast(LEFT_OUT, "swallow-3.3-70b").hours();

        assertThat(LEFT_OUT.forecasts()).hasSize(40);
        assertThat(inTime / 40.0).isBetween(0.8, 0.95);
        assertThat(median(FieldBacktest.Forecast::ratio)).isBetween(0.9, 1.1);
        assertThat(median(run -> run.hours().p90() / run.hours().p50())).isLessThanOrEqualTo(1.6);
        assertThat(16 * 24.0).isBetween(swallow.p10(), swallow.p90());
    }

    /** Fails when the model or the simulator has changed without a refit; docs/architecture.md has the command. */
    @Test
    void theDefaultIsWhatARefitGives() {
        Uncertain stored = Quantities.uncertain(Quantities.NUMBER)
                .parse(Defaults.general().get("jobs.field_factor").value());

        assertThat(LEFT_OUT.factor().p10()).isCloseTo(stored.p10(), withinPercentage(2));
        assertThat(LEFT_OUT.factor().p90()).isCloseTo(stored.p90(), withinPercentage(2));
    }

    @Test
    void aTeamsOwnHoursDoNotMoveItsForecast() {
        FinishedRun run = RUNS.get(0);
        FinishedRun slower = new FinishedRun(
                run.id(), run.team(), run.benchmarks(), 9 * run.hours(), run.measures(), run.scenario());
        Function<FinishedRun, PlannedRun.Hours> forecast =
                one -> forecast(FieldBacktest.leavingTeamsOut(List.of(one), RUNS.subList(1, 2), FIT), run.id())
                        .hours();

        assertThat(forecast.apply(slower)).isEqualTo(forecast.apply(run));
    }

    @Test
    void aRunIsNotForecastByConstantsThatSawIt() {
        assertThat(forecast(LEFT_OUT, "bloom-176b")
                        .planned()
                        .plan()
                        .config()
                        .site()
                        .trainingJobs()
                        .get(0)
                        .training()
                        .recipe()
                        .orElseThrow()
                        .constants())
                .isSameAs(FIT.without("bigscience-bloom"))
                .isNotSameAs(FIT.all());
    }

    /** Pythia's 143,000 steps are compared with steps alone, and Swallow's 16 days with all that a run takes. */
    @Test
    void aRunIsComparedWithWhatItsHoursCover() {
        PlannedRun pythia = forecast(LEFT_OUT, "pythia-12b").planned();
        PlannedRun swallow = forecast(LEFT_OUT, "swallow-3.3-70b").planned();
        double step = pythia.plan()
                .config()
                .trainingJobs()
                .get(0)
                .speed()
                .stepSeconds()
                .median();

        assertThat(pythia.forecast(Uncertain.exactly(2)).p50()).isCloseTo(2 * 143_000 * step / 3600, within(1e-6));
        assertThat(swallow.forecast(Uncertain.exactly(1)).p50()
                        / swallow.steadyHours().median())
                .isBetween(1.005, 1.03);
    }

    /**
     * The slope of one error on another, over the pairs of runs that have team and GPU in common but not model and stack.
     * Each source of benchmarks and each team has one vote. Mistakes in the published figures flatten the slope, so it
     * is the least share that carries over to another job.
     */
    @Test
    void aPilotCarriesOverAtLeastAsFarAsOneTeamsErrorsAreAlike() {
        Stream<Miss> benchmarks = Backtest.of(PublishedRuns.tables(), FIT, true).main().stream()
                .map(outcome -> new Miss(
                        outcome.run().source(),
                        outcome.run().machine().accelerator().name(),
                        outcome.run().workload(),
                        Math.log1p(outcome.error().orElseThrow())));
        Stream<Miss> finished = LEFT_OUT.forecasts().stream()
                .map(forecast -> new Miss(
                        forecast.run().team(),
                        forecast.planned().plan().config().site().instance().name(),
                        forecast.planned().workload(),
                        Math.log(forecast.ratio())));
        double products = 0;
        double squares = 0;
        for (List<Miss> group : Stream.concat(benchmarks, finished)
                .collect(Collectors.groupingBy(Miss::group))
                .values()) {
            List<double[]> pairs = group.stream()
                    .flatMap(one -> group.stream()
                            .filter(other -> one.gpu().equals(other.gpu())
                                    && !one.workload().sharesModelAndStack(other.workload()))
                            .map(other -> new double[] {one.log(), other.log()}))
                    .toList();
            products += pairs.stream()
                    .mapToDouble(pair -> pair[0] * pair[1])
                    .average()
                    .orElse(0);
            squares += pairs.stream()
                    .mapToDouble(pair -> pair[0] * pair[0])
                    .average()
                    .orElse(0);
        }

        assertThat(products / squares)
                .isCloseTo(0.1, within(0.05))
                .isLessThan(PilotDefaults.limits().otherJobs());
    }
}
