package dev.podplan.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.podplan.scenarios.internal.input.Node;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Properties of seeded random scenarios that mix every feature, through the whole program. */
class RandomScenariosTest {
    /** Both tests start from the same plans. */
    private static final Map<Integer, Run> PLANNED = new ConcurrentHashMap<>();

    @TempDir
    Path folder;

    static IntStream seeds() {
        return IntStream.range(0, Integer.getInteger("podplan.seeds", 30));
    }

    private static String pick(SplittableRandom random, String... options) {
        return options[random.nextInt(options.length)];
    }

    private static List<String> settings(int seed) {
        SplittableRandom random = new SplittableRandom(seed);
        int nodes = Integer.parseInt(pick(random, "1", "3", "8", "12", "16", "80"));
        double step = random.nextDouble(2, 30);
        List<String> settings = new ArrayList<>(List.of(
                "runs=300",
                "seed=" + seed,
                "start=2027-01-11T" + pick(random, "00:00Z", "11:30Z", "17:45+09:00"),
                "tolerance=0%",
                "prices=",
                "cluster={platform: hyperpod-eks}",
                "jobs.train.steps=" + pick(random, "1", "700", "20000", "60000"),
                "jobs.train.measured=[{nodes: %d, step_time: %ss..%ss}, {nodes: %d, step_time: %ss}]"
                        .formatted(nodes, step, step * 1.3, 2 * nodes, step * 0.65),
                "jobs.train.checkpoint="
                        + pick(
                                random,
                                "{size: 900GB}",
                                "{size: 20GB..40GB, mode: full, every: 40m}",
                                "{size: 2TB, mode: tiered}",
                                "{save_time: 1m..3m, load_time: 2m}",
                                "{size: 300GB, mode: async, every: 50..900 steps}"),
                "storage="
                        + pick(
                                random,
                                "{type: s3}",
                                "{dataset: 3TB, import: true, kept_after: 2d}",
                                "{type: fsx-scratch-2}",
                                "{efa: true, archive: 30d}"),
                "failures={rate: 5..30}"));
        Stream.of(
                        pick(
                                random,
                                "",
                                "",
                                "failures.weibull_shape=0.7",
                                "failures.hang_share=20%",
                                "failures.rollback_every=5d",
                                "failures.working_hours=Mon-Fri 9-17",
                                "failures.recovery=checkpointless",
                                "failures.stragglers=1%..6%"),
                        pick(
                                random,
                                "",
                                "",
                                "cluster.spares=1",
                                "cluster.deep_health_check=2h",
                                "cluster.idle_after=0..3d",
                                "cluster.ebs=500GB"),
                        pick(
                                random,
                                "",
                                "",
                                "purchase.options=training-plan",
                                "purchase.on_demand_wait=1h..9h",
                                "purchase.lead_time=3d",
                                "cluster.schedule={hours: Mon-Fri 9-18, nodes: " + pick(random, "0", "" + nodes) + "}",
                                "purchase.options=spot,on-demand"),
                        pick(random, "", "tax=8%", "discounts.reservation=10%"))
                .filter(setting -> !setting.isEmpty())
                .forEach(settings::add);
        settings.add("prices.spot=$30");
        return settings;
    }

    private Run planned(int seed) {
        return PLANNED.computeIfAbsent(seed, this::plan);
    }

    private Run plan(int seed, String... more) {
        return Scenarios.json(
                folder,
                "plan",
                Scenarios.PLAIN,
                Stream.concat(settings(seed).stream(), Stream.of(more)).toArray(String[]::new));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void linesAddUpAndThePlanRepeats(int seed) {
        Run run = planned(seed);
        assertThat(run.code()).as(settings(seed) + run.err()).isZero();
        for (String total : List.of("cost_usd", "hours")) {
            List<Double> lines = ((Node.Mapping) run.node(total + ".lines"))
                    .entries().keySet().stream()
                            .map(line -> run.number(total + ".lines." + line))
                            .toList();
            assertThat(lines).allMatch(line -> line >= 0);
            assertThat(lines.stream().mapToDouble(Double::doubleValue).sum())
                    .isCloseTo(run.number(total + ".mean"), withinPercentage(1e-6));
            assertThat(run.number(total + ".p50")).isBetween(run.number(total + ".p10"), run.number(total + ".p90"));
        }
        assertThat(run.each("frontier", "cost_usd.mean").stream()
                        .map(Double::valueOf)
                        .toList())
                .isSorted();
        assertThat(run.each("frontier", "hours.mean").stream()
                        .map(Double::valueOf)
                        .toList())
                .isSortedAccordingTo(Comparator.reverseOrder());
        Run again = Scenarios.json(folder, "simulate", run.text("plan_yaml"));
        ExamplesTest.FIGURES.forEach(figure ->
                assertThat(again.text(figure)).as(settings(seed) + figure).isEqualTo(run.text(figure)));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aHarderWorldIsNeverCheaper(int seed) {
        String[] slowSaves = {
            "jobs.train.checkpoint={save_time: 1m, load_time: 1m}",
            "jobs.train.checkpoint={save_time: 10m, load_time: 1m}"
        };
        Run easy = seed % 3 == 0 ? plan(seed, slowSaves[0]) : planned(seed);
        Run hard = plan(
                seed,
                List.of(
                                slowSaves[1],
                                "failures.rate=20..120",
                                "deadline=" + (easy.number("hours.p50") * 0.9 + 0.01) + "h")
                        .get(seed % 3));
        double noise = 4 * Math.hypot(easy.number("cost_usd.std_error"), hard.number("cost_usd.std_error"));
        assertThat(hard.number("cost_usd.mean"))
                .as(settings(seed).toString())
                .isGreaterThanOrEqualTo(easy.number("cost_usd.mean") * 0.999 - noise);
        // A key that was ignored would pass that too, so each must also leave its own mark.
        switch (seed % 3) {
            case 0 -> assertThat(hard.number("hours.lines.saving")).isNotEqualTo(easy.number("hours.lines.saving"));
            case 1 ->
                assertThat(hard.number("interruptions") > easy.number("interruptions")
                                || hard.text("plan.jobs.0.steps").equals("1"))
                        .isTrue();
            default ->
                assertThat(
                                hard.code() == ExitCode.DONE
                                        ? hard.number("hours.p90") < easy.number("hours.p50")
                                        : hard.each("missed_limits", "").contains("deadline"))
                        .isTrue();
        }
    }
}
