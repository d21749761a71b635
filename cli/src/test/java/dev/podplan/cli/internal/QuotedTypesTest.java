package dev.podplan.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** An instance type that only an offering or an owned reservation names. */
class QuotedTypesTest {
    private static final String SCENARIO = """
            start: 2027-01-11T11:30Z
            deadline: 20d
            runs: 50
            jobs:
            - {name: train, model: llama-3.1-8b, steps: 20000, global_batch: 128, sequence_length: 8192}
            cluster: {nodes: 4, spares: 0}
            storage: none
            purchase:
              offerings:
              - {id: usual, instance: ml.p5.48xlarge, nodes: 4, start: 2027-01-12T11:30Z, end: 2027-01-22T11:30Z, upfront: 9000}
              - {id: other, instance: ml.p5en.48xlarge, nodes: 4, start: 2027-01-12T11:30Z, end: 2027-01-22T11:30Z, upfront: 2000}
            """;

    private static final String CHECKPOINT = "jobs.train.checkpoint={every: 500 steps, save_time: 10s, load_time: 10s}";

    @TempDir
    Path folder;

    @Test
    void aCheaperQuoteOfAnotherTypeWins() {
        Run run = reserve();

        assertThat(run.text("plan.instance")).isEqualTo("ml.p5en.48xlarge");
        assertThat(run.each("offerings", "verdict")).containsExactly("possible", "buy");
        assertThat(assumed(run, "cluster.instance", "origin")).isEqualTo("quoted");
    }

    @Test
    void itsPlanYamlRepeatsTheFigures() {
        Run run = reserve("jobs.train.measured={nodes: 4, step_time: 5s..6s}", "prices.on_demand=$50");

        Run again = Scenarios.json(folder, "simulate", run.text("plan_yaml"));

        assertThat(again.text("plan.instance")).isEqualTo("ml.p5en.48xlarge");
        assertThat(again.number("cost_usd.mean")).isEqualTo(run.number("cost_usd.mean"));
        assertThat(again.number("hours.mean")).isEqualTo(run.number("hours.mean"));
    }

    @Test
    void aPriceAndAMeasurementStayWithTheDefaultType() {
        Run run = reserve("jobs.train.measured={nodes: 4, step_time: 6s}", "prices.on_demand=$50");

        assertThat(run.text("plan.instance")).isEqualTo("ml.p5en.48xlarge");
        assertThat(assumed(run, "prices.on_demand", "origin")).isNotEqualTo("stated");
        assertThat(assumed(run, "prices.on_demand", "value")).isNotEqualTo("$50");
        assertThat(assumed(run, "jobs.train.step_time", "origin")).isEqualTo("estimated");
        assertThat(run.each("warnings", "message"))
                .anyMatch(message -> message.startsWith("prices.on_demand ($50) was given for p5.48xlarge"));
    }

    @Test
    void aTypeThatAMeasurementCannotBeCarriedToIsLeftOutWithThatReason() {
        Run run = Scenarios.json(
                folder,
                "reserve",
                SCENARIO.replaceFirst("model: .*8192", "steps: 20000, measured: {nodes: 4, step_time: 6s}"),
                CHECKPOINT);

        assertThat(run.code()).as(run.err()).isZero();
        assertThat(run.text("plan.instance")).isEqualTo("ml.p5.48xlarge");
        assertThat(run.each("warnings", "message"))
                .anyMatch(message ->
                        message.startsWith("Left out p5en.48xlarge: jobs: train was not measured on this type"));
    }

    @Test
    void aTypeThatTheCatalogLacksIsLeftOutWithThatReason() {
        Path reply = Scenarios.write(folder, "offerings.json", """
                {"TrainingPlanOfferings": [{"TrainingPlanOfferingId": "new", "TargetResources": ["hyperpod-cluster"],
                  "UpfrontFee": "10", "ReservedCapacityOfferings": [{"InstanceType": "ml.p9.48xlarge", "InstanceCount": 4,
                  "StartTime": "2027-01-12T11:30:00Z", "EndTime": "2027-01-22T11:30:00Z"}]}]}
                """);

        Run run = reserve("--offerings=" + reply);

        assertThat(run.text("plan.instance")).isEqualTo("ml.p5.48xlarge");
        assertThat(run.each("excluded", "what")).contains("ml.p9.48xlarge");
        assertThat(run.each("warnings", "message"))
                .anyMatch(message -> message.contains("catalog has no speed or price"));
    }

    @Test
    void aTypeWithoutAPriceIsLeftOutAndIsNoError() {
        Run run = reserve(
                "cluster.platform=ec2",
                "purchase.offerings=[{id: g, instance: trn2.48xlarge, nodes: 4,"
                        + " start: 2027-01-12T11:30Z, end: 2027-01-22T11:30Z, upfront: 2000}]");

        assertThat(run.code()).as(run.err()).isZero();
        assertThat(run.each("warnings", "message"))
                .anyMatch(message -> message.startsWith("Left out trn2.48xlarge: prices.on_demand is missing"));
    }

    @Test
    void aTypeThatTheJobDoesNotFitOnIsLeftOutWithThatReason() {
        Run run = Scenarios.json(
                folder,
                "reserve",
                SCENARIO.replace("p5en.48", "p4d.24")
                        .replace("8b, steps: 20000", "70b, steps: 100")
                        .replace("nodes: 4", "nodes: 2"),
                CHECKPOINT,
                "jobs.train.layout.offload=none");

        assertThat(run.text("plan.instance")).isEqualTo("ml.p5.48xlarge");
        assertThat(run.each("warnings", "message"))
                .anyMatch(message ->
                        message.startsWith("Left out 2 nodes (p4d.24xlarge): job train") && message.contains("GiB"));
    }

    @Test
    void anOwnedPlanOfAnotherTypeIsUsed() {
        Run run = Scenarios.json(
                folder,
                "plan",
                SCENARIO.replaceFirst(".*id: usual.*\n", "").replace("offerings:", "owned:"),
                CHECKPOINT);

        assertThat(run.text("plan.instance")).isEqualTo("ml.p5en.48xlarge");
        assertThat(run.text("plan.purchase.description")).isEqualTo("owned reservation");
    }

    @Test
    void aStatedTypeIsKeptAndTheAnswerSaysHowToAddTheOther() {
        String both = "cluster.instance=p5.48xlarge,p5en.48xlarge";

        Run run = reserve("cluster.instance=ml.p5.48xlarge");

        assertThat(run.each("offerings", "verdict")).containsExactly("buy", "rejected");
        assertThat(run.each("warnings", "message")).anyMatch(message -> message.endsWith("--set " + both + "."));
        Run advised = reserve(both);
        assertThat(advised.each("plan.purchase.offerings", "")).containsExactly("other");
        assertThat(advised.each("warnings", "code")).doesNotContain("type-not-searched");
    }

    @Test
    void aRunUnderWayStaysOnItsType() {
        Run run = reserve("progress={as_of: 2027-01-11T12:00Z, steps_done: 100}");

        assertThat(run.text("plan.instance")).isEqualTo("ml.p5.48xlarge");
        assertThat(run.each("warnings", "code")).contains("type-not-searched");
    }

    private Run reserve(String... settings) {
        return Scenarios.json(
                folder,
                "reserve",
                SCENARIO,
                Stream.concat(Stream.of(CHECKPOINT), Stream.of(settings)).toArray(String[]::new));
    }

    private static String assumed(Run run, String key, String field) {
        return run.text("assumptions." + run.each("assumptions", "key").indexOf(key) + "." + field);
    }
}
