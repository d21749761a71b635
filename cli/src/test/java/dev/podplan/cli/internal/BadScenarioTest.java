package dev.podplan.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A bad scenario exits with 2, and each message names the place, the value and the fix. */
class BadScenarioTest {
    @TempDir
    Path folder;

    @Test
    void onePriceOrMeasurementForSeveralInstanceTypesIsRefused() {
        Run run = Scenarios.json(
                folder, "simulate", Scenarios.PLAIN.replace("cluster: {", "cluster: {instance: [p5, p5en], "));
        assertThat(run.code()).isEqualTo(2);
        assertThat(run.err()).contains("each naming its own", "Say which it was measured on");
    }

    @Test
    void allProblemsAreReportedAtOnceWithTheirLines() {
        Run run = Scenarios.json(folder, "plan", """
                deadline: 20
                jobs:
                  - model: llama-3.1-70
                    tokens: 100X
                cluster:
                  nodse: 4
                storage: {capacity: 5TiB}
                """);
        assertThat(run.code()).isEqualTo(2);
        assertThat(run.out()).isEmpty();
        assertThat(run.err().lines())
                .satisfiesExactly(
                        line -> assertThat(line).contains("scenario.yaml:1: deadline: \"20\" needs a unit"),
                        line -> assertThat(line).contains(":3: jobs.pretrain.model", "llama-3.1-70b"),
                        line -> assertThat(line).contains(":4: jobs.pretrain.tokens: \"100X\""),
                        line -> assertThat(line).contains(":6: cluster.nodse", "Did you mean nodes?"),
                        line -> assertThat(line).contains(":7: storage.capacity", "The next is 7.2TiB"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            version=2                                   | needs a newer podplan
            deadline=2026-01-01                         | is not after the start
            runs=11M                                    | from 1 to 10,000,000
            jobs.trian.steps=5                          | Did you mean train?
            jobs.train.checkpoint.every=500             | 500 steps
            jobs.train.checkpoint.mode=tiered           | hyperpod-slurm has no tiered checkpoints
            failures.recovery=checkpointless            | use hyperpod-eks
            purchase.options=capacity-block             | hyperpod-slurm has no capacity-block
            cluster.instance=BM.GPU.H100.8              | use gcp, oci, custom
            cluster.instance=p5en.48xlarge              | no step time is measured on 4 p5en
            cluster.nodes=8                             | no step time
            cluster.nodes=4..8                          | simulate needs one node count
            prices.on_demand=0                          | must be more than $0
            jobs.train.checkpoint={every: 1h}           | give save_time and load_time
            purchase.segments=[{kind: training-plan, nodes: 4, start: 2027-01-12, end: 2027-01-20}] | upfront: is missing
            """)
    void refuses(String setting, String message) {
        Run run = Scenarios.json(folder, "simulate", Scenarios.PLAIN, setting);
        assertThat(run.code()).isEqualTo(2);
        assertThat(run.err()).contains(message);
    }

    @Test
    void aDiskThatWouldFillIsCaughtWithTheSizeThatWouldDo() {
        Run run = Scenarios.json(
                folder,
                "simulate",
                Scenarios.PLAIN,
                "jobs.train.checkpoint.size=1000GiB",
                "jobs.train.checkpoint.keep=2",
                "storage={capacity: 2.4TiB}");
        assertThat(run.code()).isEqualTo(2);
        assertThat(run.err()).contains("storage.capacity", "3,000 GiB", "Use 4.8TiB");
    }

    @Test
    void aModelThatDoesNotFitIsRefusedWithTheReason() {
        Run run = Run.of("plan", "--model", "llama-3.1-405b", "--tokens", "1B", "--nodes", "1..2");
        assertThat(run.code()).isEqualTo(2);
        assertThat(run.err()).contains("cluster.nodes", "GiB");
    }

    @Test
    void aRegionWithoutAPriceAsksForIt() {
        Run run = Scenarios.json(folder, "simulate", Scenarios.PLAIN, "region=af-south-1", "prices=");
        assertThat(run.code()).isEqualTo(2);
        assertThat(run.err()).contains("prices.on_demand", "af-south-1");
    }
}
