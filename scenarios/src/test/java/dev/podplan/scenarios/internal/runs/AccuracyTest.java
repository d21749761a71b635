package dev.podplan.scenarios.internal.runs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.podplan.engine.internal.backtest.Backtest;
import dev.podplan.engine.internal.backtest.FieldBacktest;
import dev.podplan.engine.internal.backtest.Fit;
import dev.podplan.engine.internal.backtest.MeasuredRun;
import dev.podplan.engine.internal.backtest.Priors;
import dev.podplan.engine.internal.backtest.RunTables;
import dev.podplan.engine.internal.backtest.Scorecard;
import dev.podplan.engine.internal.constants.Constant;
import dev.podplan.engine.internal.constants.Constants;
import dev.podplan.engine.internal.result.BacktestResult;
import dev.podplan.engine.internal.result.ErrorScore;
import dev.podplan.engine.internal.throughput.Prediction;
import dev.podplan.scenarios.internal.input.TextFiles;
import dev.podplan.scenarios.internal.workload.FittedConstants;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** The bundled constants against the published runs. */
class AccuracyTest {
    private static final RunTables TABLES = PublishedRuns.tables();
    private static final Fit FIT = FittedConstants.fit();
    private static final Backtest LEFT_OUT = Backtest.of(TABLES, FIT, true);

    private static final Path ROOT = Path.of(System.getProperty("podplan.root"));
    private static final Set<String> FIELD =
            PublishedRuns.runs("field-runs.csv").stream().map(MeasuredRun::id).collect(Collectors.toSet());

    @Test
    void theDocumentedTableIsWithinAPointOfTheTruth() {
        Predicate<MeasuredRun> field = run -> FIELD.contains(run.id());
        Predicate<MeasuredRun> tuned = run -> run.workload().software().isTuned();
        Map<String, Optional<BacktestResult.Accuracy>> rows = new LinkedHashMap<>();
        BacktestResult result = Scorecard.of(FieldBacktest.NONE, LEFT_OUT, List.of(), Optional.empty());
        result.groups().forEach(group -> rows.put(group.name(), Optional.of(group.accuracy())));
        rows.put("`runs.csv`", LEFT_OUT.accuracy(field.negate()));
        rows.put("`field-runs.csv`", LEFT_OUT.accuracy(field));
        rows.put("`field-runs.csv`, tuned", LEFT_OUT.accuracy(field.and(tuned)));
        rows.put("`field-runs.csv`, untuned", LEFT_OUT.accuracy(field.and(tuned.negate())));

        String page = TextFiles.read(ROOT.resolve("docs/accuracy.md"));
        rows.forEach((name, found) -> {
            ErrorScore score = found.orElseThrow().score();
            assertThat(percentages(page, "| " + name + " | " + score.count() + " |", 4))
                    .as(name)
                    .containsExactly(
                            new double[] {
                                score.median(),
                                score.p90(),
                                score.bias(),
                                found.orElseThrow().covered().share().orElseThrow()
                            },
                            within(0.01));
        });
    }

    @Test
    void theReadmeIsWithinAPointOfTheTruth() {
        ErrorScore tuned = LEFT_OUT.accuracy(run -> run.workload().software().isTuned())
                .orElseThrow()
                .score();
        ErrorScore untuned = LEFT_OUT.accuracy(run -> !run.workload().software().isTuned())
                .orElseThrow()
                .score();
        ErrorScore field =
                LEFT_OUT.accuracy(run -> FIELD.contains(run.id())).orElseThrow().score();

        assertThat(percentages(TextFiles.read(ROOT.resolve("README.md")), "**Steady step time.**", 6))
                .containsExactly(
                        new double[] {
                            tuned.median(), tuned.p90(), untuned.median(), untuned.p90(), field.median(), field.p90()
                        },
                        within(0.01));
    }

    /** The first so many after the marker, as shares. */
    private static double[] percentages(String page, String marker, int count) {
        assertThat(page).contains(marker);
        return Pattern.compile("([+-]?[\\d.]+)%")
                .matcher(page.substring(page.indexOf(marker)))
                .results()
                .limit(count)
                .mapToDouble(found -> Double.parseDouble(found.group(1)) / 100)
                .toArray();
    }

    /** The publisher of these gives a rate without a unit, so only their ratios can be trusted. */
    @Test
    void deepSpeedsStagesAndOffloadsKeepTheirMeasuredRatios() {
        double[] ratios = LEFT_OUT.main().stream()
                .filter(outcome -> outcome.run().source().equals("chenyaofo-deepspeed")
                        && outcome.prediction().fits())
                .mapToDouble(outcome -> 1 + outcome.error().orElseThrow())
                .sorted()
                .toArray();

        assertThat(ratios).hasSize(8);
        assertThat(ratios[7] / ratios[0]).isLessThan(1.1);
    }

    @Test
    void speedIsWithinItsTargetsAndItsErrorBars() {
        BacktestResult.Accuracy all = LEFT_OUT.accuracy(run -> true).orElseThrow();
        assertThat(FIT.leftOut().keySet()).containsExactlyElementsOf(TABLES.sources());
        assertThat(all.score().count()).isEqualTo(378);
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
        assertThat(BacktestResult.Count.where(
                                LEFT_OUT.main().stream()
                                        .filter(outcome ->
                                                FIELD.contains(outcome.run().id()))
                                        .toList(),
                                outcome -> outcome.prediction().fits())
                        .share()
                        .orElseThrow())
                .isGreaterThan(0.93);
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

    /** Fails when the model has changed without a refit; docs/architecture.md has the command. */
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
