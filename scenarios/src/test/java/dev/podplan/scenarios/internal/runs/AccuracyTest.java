package dev.podplan.scenarios.internal.runs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.podplan.engine.internal.backtest.Backtest;
import dev.podplan.engine.internal.backtest.Fit;
import dev.podplan.engine.internal.backtest.MeasuredRun;
import dev.podplan.engine.internal.backtest.Priors;
import dev.podplan.engine.internal.backtest.RunTables;
import dev.podplan.engine.internal.constants.Constant;
import dev.podplan.engine.internal.constants.Constants;
import dev.podplan.engine.internal.result.BacktestResult;
import dev.podplan.engine.internal.throughput.Prediction;
import dev.podplan.scenarios.internal.workload.FittedConstants;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;

/** The bundled constants against the published runs. */
class AccuracyTest {
    private static final RunTables TABLES = PublishedRuns.tables();
    private static final Fit FIT = FittedConstants.fit();
    private static final Backtest LEFT_OUT = Backtest.of(TABLES, FIT, true);

    @Test
    void speedIsWithinItsTargetsAndItsErrorBars() {
        BacktestResult.Accuracy all = LEFT_OUT.accuracy(run -> true).orElseThrow();
        assertThat(FIT.leftOut().keySet()).containsExactlyElementsOf(TABLES.sources());
        assertThat(all.score().count()).isEqualTo(272);
        assertThat(all.score().median()).isLessThan(0.12);
        assertThat(all.score().p90()).isLessThan(0.35);
        assertThat(all.covered().share().orElseThrow()).isBetween(0.7, 0.9);
        assertThat(LEFT_OUT.accuracy(Backtest::isDense16Bit)
                        .orElseThrow()
                        .score()
                        .median())
                .isLessThan(0.10);
        assertThat(LEFT_OUT.layoutRegret().orElseThrow().median()).isLessThan(0.02);
    }

    @Test
    void memorySeparatesWhatRanFromWhatDidNot() {
        assertThat(LEFT_OUT.saidToFit().share().orElseThrow()).isGreaterThan(0.95);
        assertThat(LEFT_OUT.saidNotToFit().share().orElseThrow()).isGreaterThan(0.85);
        assertThat(LEFT_OUT.memory().orElseThrow().median()).isLessThan(0.10);
    }

    @Test
    void anchoringBeatsFlatScaling() {
        BacktestResult.Accuracy anchored = LEFT_OUT.anchored().orElseThrow();
        assertThat(anchored.score().median())
                .isLessThan(0.04)
                .isLessThan(LEFT_OUT.flatScaling().orElseThrow().median());
        assertThat(anchored.covered().share().orElseThrow()).isBetween(0.7, 0.9);
    }

    /** Fails when the model has changed without a refit; docs/accuracy.md has the command. */
    @Test
    void storedConstantsAreWhatAFitWithoutThatSourceGives() {
        Predicate<MeasuredRun> others = run -> !run.source().equals("hf-ultrascale-playbook");
        RunTables rest = new RunTables(
                TABLES.main().stream().filter(others).toList(),
                TABLES.extra().stream().filter(others).toList(),
                List.of());
        Constants fresh = Fit.physics(rest, FittedConstants.priors());
        for (MeasuredRun run : TABLES.main()) {
            Prediction stored = run.predict(FIT.without("hf-ultrascale-playbook"));
            assertThat(run.predict(fresh).time().seconds())
                    .as(run.id())
                    .isCloseTo(stored.time().seconds(), withinPercentage(0.1));
            assertThat(run.predict(fresh).memory().peak().gib())
                    .as(run.id())
                    .isCloseTo(stored.memory().peak().gib(), withinPercentage(0.1));
        }
    }

    @Test
    void theFitRecoversAConstantFromRunsMadeWithIt() {
        Priors priors = FittedConstants.priors();
        Constants truth = priors.value().with(Constant.MATMUL_HOPPER, 0.66);
        List<MeasuredRun> made = TABLES.main().stream()
                .map(run -> new MeasuredRun(
                        run.id(),
                        run.source(),
                        run.model(),
                        run.workload(),
                        run.layout(),
                        run.machine(),
                        Optional.of(run.predict(truth).tokensPerGpuSecond()),
                        Optional.empty()))
                .toList();
        Priors onlyThatOne =
                new Priors(priors.value(), Constants.of(constant -> constant == Constant.MATMUL_HOPPER ? 1 : 0));
        assertThat(Fit.physics(RunTables.of(made), onlyThatOne).get(Constant.MATMUL_HOPPER))
                .isCloseTo(0.66, withinPercentage(0.2));
    }
}
