package dev.podplan.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.podplan.engine.internal.Shared;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Figures that several formats show, and that must be the same in all. */
class OneAnswerTest {
    private static final Path CASES = Shared.root().resolve("cli/src/test/resources/cases");

    @TempDir
    private Path folder;

    /** Five days of 4 nodes are 119 hours at $8: $3,808 at the list price, $3,046.40 net and $3,351.04 with tax. */
    @Test
    void whatThePayerPaysUpFrontIsOneAmountEverywhere() throws IOException {
        Path scenario =
                Scenarios.write(folder, "scenario.yaml", Scenarios.PLAIN + "tax: 10%\ndiscounts: {reservation: 20%}\n");
        List<Object> terms = List.of(scenario, "--set", "prices.training_plan=8", "--set", "purchase.days=5");
        Path out = folder.resolve("out");
        Run screen = run("reserve", terms, "--sensitivity", "--out", out);
        Run json = new Run(0, Files.readString(out.resolve("result.json")), "");
        String page = Files.readString(out.resolve("report.md"));

        assertThat(Stream.of("memo.non_refundable_usd", "sign_off.non_refundable_usd", "plan.purchase.fee.taxed")
                        .map(json::number))
                .containsOnly(3351.04);
        assertThat(json.number("plan.purchase.fee.net")).isEqualTo(3046.4);
        assertThat(json.number("plan.purchase.upfront_usd"))
                .isEqualTo(json.number("plan.purchase.fee.list"))
                .isEqualTo(3808);
        assertThat(screen.out())
                .containsPattern("Up front +\\$3,350 with discount and tax")
                .containsPattern("5-day reservation +\\$3,350");
        assertThat(page).contains("Not refundable: **$3,350**", "| 5 days (this plan) | $3,350 |");
        assertThat(Stream.concat(screen.out().lines(), page.lines()).filter(line -> line.matches(".*\\$3,?8(08|10).*")))
                .hasSizeGreaterThan(2)
                .allMatch(line -> line.contains("AWS's list price"));
        assertThat(Files.readAllLines(out.resolve("plans.csv")).get(1))
                .contains(",3808,")
                .contains(",true,,3351.04,");
        assertThat(run("compare", terms, "--change", "tax=0").out()).containsPattern("Up front +\\$3,350 +\\$3,050");
    }

    @Test
    void aGoNeverStandsBesideAShortfall() {
        Path scenario = Scenarios.write(folder, "scenario.yaml", Scenarios.PLAIN.replace("10s", "8s..12s"));
        List<Object> terms = List.of(scenario, "--runs", 10);
        double p90 = run("simulate", terms, "--format", "json").number("cost_usd.p90");
        Set<Boolean> verdicts = new HashSet<>();
        for (double budget : List.of(0.8 * p90, p90 - 2, p90, p90 + 2)) {
            String page = run("simulate", terms, "--budget", Math.round(budget), "--format", "markdown")
                    .out();

            assertThat(page.contains("It is short by")).as(page).isEqualTo(page.contains("**No-go."));
            verdicts.add(page.contains("**Go"));
        }
        assertThat(verdicts).hasSize(2);
    }

    /** The plan's nodes go an hour before the work is done, and that hour takes 20 nodes at $10. */
    @Test
    void theOverrunCountsOnlyTheNodesAfterTheReservation() {
        assertThat(Run.of("reserve", CASES.resolve("mix.yaml"), "--format", "json")
                        .number("memo.overrun_usd"))
                .isCloseTo(200, within(1e-6));
    }

    @Test
    void aFirstJobOfNoLengthCostsNothing() {
        String eventful = Scenarios.PLAIN.replace("10s", "8s..12s").replace("rate: 0", "rate: 100..400");
        Run run = Run.of(
                "compare",
                Scenarios.write(folder, "a.yaml", eventful),
                Scenarios.write(
                        folder, "b.yaml", eventful.replace("jobs:\n", "jobs:\n  - {name: first, duration: 0s}\n")),
                "--runs",
                200,
                "--format",
                "json");

        assertThat(run.number("cases.0.interruptions")).isGreaterThan(1);
        assertThat(run.number("differences.0.cost_usd.mean")).isZero();
        assertThat(run.number("differences.0.cost_usd.std_error")).isZero();
    }

    @Test
    void aJobsNameDoesNotChangeTheOriginsOfItsValues() {
        Function<String, List<String>> origins =
                name -> Scenarios.json(folder, "simulate", Scenarios.PLAIN.replace("name: train", "name: " + name))
                        .each("assumptions", "origin");

        assertThat(origins.apply("measured")).contains("measured", "stated").isEqualTo(origins.apply("train"));
    }

    @Test
    void anOwnedPlanOfAnotherTypeIsNamed() {
        Run run = Scenarios.json(folder, "plan", Scenarios.PLAIN, "purchase.owned=" + CASES.resolve("owned-p5en.json"));

        assertThat(run.each("warnings", "code")).contains("owned-not-used");
        assertThat(run.each("warnings", "message"))
                .anyMatch(message -> message.matches("Your reservation .*mine is not used.*ml.p5en.48xlarge.*"));
    }

    private static Run run(String command, List<Object> terms, Object... more) {
        return Run.of(Stream.of(Stream.of(command), terms.stream(), Stream.of(more))
                .flatMap(words -> words)
                .toArray());
    }
}
