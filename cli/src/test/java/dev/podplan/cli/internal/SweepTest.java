package dev.podplan.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Clock;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SweepTest {
    private static final String CALM = "src/test/resources/cases/calm.yaml";
    private static final String FAILURES = "src/test/resources/cases/failures.yaml";

    @Test
    void eachPointCostsItsStepsAndSaves() {
        Run run = sweep("json", CALM, "--vary", "jobs.train.steps=1000..3000:1000", "--vary", "prices.on_demand=10,20");
        assertThat(run.each("points", "status")).hasSize(6).containsOnly("ok");
        for (int point = 0; point < 6; point++) {
            int steps = 1000 * (point / 2 + 1);
            double nodeHours = 4 * (steps * 10 + steps / 500.0 * 60) / 3600;
            assertThat(run.number("points." + point + ".cost_usd.mean"))
                    .isCloseTo(nodeHours * 10 * (point % 2 + 1), within(1e-6));
        }
    }

    @Test
    void csvKeepsPointsThatCannotRunOrMissALimitAndSortsThemLast() {
        List<String> lines = sweep(
                        "csv", CALM, "--deadline", "2d", "--vary", "jobs.train.steps=0,20000,5000", "--sort", "cost")
                .out()
                .lines()
                .toList();
        assertThat(lines).hasSize(4);
        assertThat(lines.get(0)).startsWith("jobs.train.steps,status,reason,");
        assertThat(lines.get(1)).startsWith("5000,ok,,hyperpod-slurm,us-east-1,ml.p5.48xlarge,4,0,on-demand,false,");
        assertThat(lines.get(2)).startsWith("20000,misses-limits,\"too late");
        assertThat(lines.get(3)).startsWith("0,infeasible,").contains("must be a whole number");
    }

    @Test
    void aModelThatDoesNotFitStaysInTheTable() {
        Run run = sweep("json", "--model", "llama-3.1-405b", "--tokens", "1B", "--vary", "cluster.nodes=1");
        assertThat(run.code()).isEqualTo(ExitCode.DONE);
        assertThat(run.text("points.0.status")).isEqualTo("infeasible");
        assertThat(run.text("points.0.reason")).contains("GiB");
    }

    @Test
    void openNodesArePlannedAnew() {
        Run run = sweep("json", CALM, "--set", "cluster.nodes=", "--vary", "deadline=1d,2d");
        assertThat(run.text("mode")).isEqualTo("plan");
        assertThat(run.each("points", "status")).containsExactly("misses-limits", "ok");
    }

    @Test
    void thePivotHasARowForEachValueOfTheFirstKey() {
        Run run = sweep(
                "markdown",
                CALM,
                "--vary",
                "jobs.train.steps=9000,4500",
                "--vary",
                "prices.on_demand=100,10",
                "--sort",
                "cost");
        assertThat(run.out()).contains("| 9000 | $10,100 | $1,010 |\n| 4500 | $5,060 | $506 |");
    }

    @Test
    void anUnknownKeyIsBadInput() {
        Run run = sweep("text", CALM, "--vary", "cluster.nodez=4,8");
        assertThat(run.code()).isEqualTo(ExitCode.BAD_INPUT);
        assertThat(run.err()).contains("--vary", "Did you mean nodes?");
    }

    @Test
    void progressShowsOnlyOnATerminal() {
        StringWriter err = new StringWriter();
        Podplan.run(
                new Surroundings(
                        InputStream.nullInputStream(),
                        new PrintWriter(new StringWriter()),
                        new PrintWriter(err),
                        Map.of("PODPLAN_HOME", "target/home"),
                        Clock.fixed(Run.NOW, ZoneOffset.UTC),
                        true),
                "sweep",
                CALM,
                "--runs",
                "1",
                "--vary",
                "seed=1,2");
        assertThat(err.toString()).contains("\rpoint 2 of 2");
        assertThat(sweep("text", CALM, "--vary", "seed=1,2").err()).doesNotContain("\r");
    }

    @Test
    void thePagesAreSound(@TempDir Path folder) throws IOException {
        sweep(
                "text",
                FAILURES,
                "--deadline",
                "34d",
                "--vary",
                "jobs.train.checkpoint.every=10m..160m:x2",
                "--vary",
                "failures.rate=2,4,8",
                "--out",
                folder);
        Browser.open(folder.resolve("report.html")).assertSound().screenshots("sweep");
        sweep("text", CALM, "--vary", "name=<script>,=1+1,東京", "--out", folder);
        assertThat(folder.resolve("sweep.csv")).content(StandardCharsets.UTF_8).contains("\n'=1+1,");
        assertThat(Browser.open(folder.resolve("report.html"))
                        .assertSound()
                        .screenshots("sweep-words")
                        .evaluate("document.scripts.length"))
                .isEqualTo(0L);
    }

    @Test
    void thePointsThatCannotRunAreCounted() {
        sweep("json", CALM, "--vary", "jobs.train.steps=0,5000").assertWarns("points-infeasible", "1 of 2 points");
    }

    private static Run sweep(String format, Object... args) {
        return Run.of(Stream.of(Stream.<Object>of("sweep", "--runs", 100, "--format", format), Stream.of(args))
                .flatMap(part -> part)
                .toArray());
    }
}
