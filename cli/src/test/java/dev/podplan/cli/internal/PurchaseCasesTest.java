package dev.podplan.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Markets whose best purchase is known, and purchases that the simulator's rules once got wrong. */
class PurchaseCasesTest {
    private static final String RESERVATION =
            "{kind: training-plan, nodes: %d, start: 2027-01-11T11:30Z, end: 2027-01-%dT11:30Z, upfront: $1000}";

    @TempDir
    Path folder;

    private static Run expected() throws IOException {
        return new Run(0, Files.readString(WorkedCasesTest.file("purchases/expected.json")), "");
    }

    @ParameterizedTest
    @ValueSource(strings = {"chain", "stack", "tail"})
    void buysWhatBruteForceProvedBest(String name) throws IOException {
        Run run = plan(name);

        assertThat(run.number("cost_usd.mean")).isCloseTo(expected().number(name + ".cost_usd"), within(0.01));
        assertThat(run.each("plan.purchase.offerings", ""))
                .containsExactlyInAnyOrderElementsOf(expected().each(name + ".buy", ""));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"three-in-a-row", "stacked", "big-tail", "before-owned", "top-up", "market-1-only", "market-1-od"
            })
    void doesAsWellAsTheBestPurchaseKnownAndRepeatsIt(String name) throws IOException {
        Run run = plan(name);

        assertThat(run.number("cost_usd.mean")).isLessThan(1.005 * expected().number(name + ".cost_usd"));
        assertThat(Scenarios.json(folder, "simulate", run.text("plan_yaml")).number("cost_usd.mean"))
                .isEqualTo(run.number("cost_usd.mean"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"duration: 3d", "allowance: 72%"})
    void aTimedJobWaitsForItsNodes(String length) {
        // Training is done after 200 hours on the 2 reserved nodes, which go after 239.
        Run run = Scenarios.json(
                folder,
                "simulate",
                Scenarios.PLAIN.replace("cluster:", "  - {name: eval, " + length + ", nodes: 4}\ncluster:"),
                "jobs.train.measured=[{nodes: 2, step_time: 20s}, {nodes: 4, step_time: 10s}]",
                "purchase.segments=[" + RESERVATION.formatted(2, 21) + ", {kind: on-demand, nodes: 4}]");

        assertThat(run.number("hours.mean")).isEqualTo(239 + 72);
        assertThat(run.number("cost_usd.mean")).isCloseTo(1000 + 72 * 40, within(1e-6));
    }

    @Test
    void reservedNodesWorkWhileOnDemandOnesAreAwaited() {
        // 60 hours on 2 nodes do 30% of the job, and the rest takes 70 hours on 4.
        Run run = Scenarios.json(
                folder,
                "simulate",
                Scenarios.PLAIN,
                "jobs.train.measured=[{nodes: 2, step_time: 20s}, {nodes: 4, step_time: 10s}]",
                "purchase.on_demand_wait=60h",
                "purchase.segments=[" + RESERVATION.formatted(2, 21)
                        + ", {kind: on-demand, nodes: 2, start: 2027-01-11T11:30Z, end: 2027-01-21T10:30Z}]");

        assertThat(run.number("hours.mean")).isEqualTo(130);
        assertThat(run.number("cost_usd.mean")).isCloseTo(1000 + 70 * 20, within(1e-6));
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aTailWithinTheQuotaMeetsTheLimits(boolean spelledOut) {
        // The plan's 71 hours leave 29%, which takes 58 hours on 2 nodes.
        Run run = Scenarios.json(
                folder,
                "plan",
                Scenarios.PLAIN + "deadline: 6d\n",
                "jobs.train.measured=[{nodes: 2, step_time: 20s}, {nodes: 4, step_time: 10s}]",
                "purchase.quota.on_demand=2",
                spelledOut
                        ? "purchase.segments=[" + RESERVATION.formatted(4, 14) + ", {kind: on-demand, nodes: 2}]"
                        : "purchase.offerings=[{id: q, nodes: 4, start: 2027-01-11T11:30Z, end: 2027-01-14T11:30Z, upfront: $1000}]");

        assertThat(run.code()).isZero();
        assertThat(run.number("hours.mean")).isEqualTo(71 + 58);
    }

    @Test
    void onDemandNodesMakeIdleOwnedOnesUsefulWithoutWastingThem() {
        // The 3 owned nodes have 239 hours, and the job can use 1 or 4. After t hours on 1, it needs 100 − t / 4 on 4.
        // So the
        // fourth node is needed from hour 185 on, for 53.75 hours.
        Run run = Scenarios.json(
                folder,
                "plan",
                Scenarios.PLAIN,
                "jobs.train.measured=[{nodes: 1, step_time: 40s}, {nodes: 4, step_time: 10s}]",
                "purchase={options: [on-demand], owned: [{id: mine, nodes: 3, start: 2027-01-11T11:30Z, end: 2027-01-21T11:30Z, upfront: $1000}]}");

        assertThat(run.number("cost_usd.mean")).isCloseTo(53.75 * 10, within(0.1));
    }

    @Test
    void onDemandNodesWithinTheQuotaCountThoughATailWouldExceedIt() {
        Run run = Scenarios.json(
                folder,
                "plan",
                Scenarios.PLAIN + "deadline: 6d\n",
                "purchase={quota: {on_demand: 2}, offerings: [{id: q, nodes: 2, start: 2027-01-11T11:30Z, end: 2027-01-16T11:30Z, upfront: $1000}]}");

        assertThat(run.code()).isZero();
        assertThat(run.number("cost_usd.mean")).isCloseTo(1000 + 100 * 20, within(1e-6));
        assertThat(run.each("conditions", "code")).containsExactly("needs-on-demand");
    }

    @Test
    void anExtensionIsInDaysUpToTwoWeeksAndThenInWeeks() {
        // 17 days are left after the plan, and a new one could not start for a month.
        Run run = Scenarios.json(
                folder,
                "plan",
                Scenarios.PLAIN + "deadline: 25d\n",
                "jobs.train.steps=155000",
                "purchase={options: [training-plan], lead_time: 30d}",
                "progress={as_of: 2027-01-11T11:30Z, steps_done: 0, reservation: {nodes: 4, end: 2027-01-12T11:30Z}}");

        assertThat(run.each("plan.purchase.segments", "extension")).containsExactly("false", "true");
        assertThat(run.number("plan.purchase.days")).isEqualTo(21);
    }

    @Test
    void noMoreThan256NodesOfCapacityBlocksAreBought() {
        Run run = Scenarios.json(
                folder,
                "plan",
                Scenarios.PLAIN.replace("nodes: 4", "nodes: 512"),
                "cluster.platform=ec2",
                "prices.capacity_block=$5",
                "purchase.options=on-demand,capacity-block");

        assertThat(run.each("plan.purchase.segments", "kind").stream().filter("capacity-block"::equals))
                .hasSize(256 / 64);
    }

    @Test
    void aLengthThatIsNotSoldIsTwoBlocksInARow() {
        // The run takes 16.5 days.
        Run run = Scenarios.json(
                folder,
                "plan",
                Scenarios.PLAIN,
                "jobs.train.steps=142560",
                "cluster.platform=ec2",
                "prices.capacity_block=$5",
                "purchase.options=capacity-block");

        assertThat(run.each("plan.purchase.segments", "end"))
                .containsExactly("2027-01-25T11:30:00Z", "2027-01-28T11:30:00Z");
    }

    @Test
    void aReplanKeepsTheExtensionThatWasBoughtAndTheLeadTime() {
        String purchase =
                "purchase={options: [training-plan], lead_time: 30d, owned: [{id: mine, nodes: 4, start: 2027-01-11T11:30Z, end: 2027-01-13T11:30Z, upfront: $1000}]}";
        String saved = Scenarios.json(folder, "plan", Scenarios.PLAIN, purchase).text("plan_yaml");

        for (String progress : List.of(
                "{as_of: 2027-01-12T11:30Z, steps_done: 8640}", "{as_of: 2027-01-14T11:30Z, steps_done: 25920}")) {
            Run run = Scenarios.json(folder, "plan", saved, "progress=" + progress);

            assertThat(run.code()).isZero();
            assertThat(run.number("plan.purchase.upfront_usd")).isZero();
            assertThat(run.each("not_included", "")).doesNotContain("lead time");
        }
    }

    @Test
    void theReservationOfARunUnderWayCountsOnceInAWhatIfOnItsPlan() {
        String[] underWay = {
            "jobs.train.measured=[{nodes: 4, step_time: 10s}, {nodes: 8, step_time: 5s}]",
            "purchase.options=training-plan",
            "progress={as_of: 2027-01-11T11:30Z, steps_done: 10, reservation: {nodes: 4, end: 2027-01-13T11:30Z}}"
        };
        String saved = Scenarios.json(folder, "plan", Scenarios.PLAIN, underWay).text("plan_yaml");

        Run run = Scenarios.json(folder, "plan", saved, "cluster.nodes=8");

        assertThat(run.each("plan.purchase.segments", "owned")).containsOnlyOnce("true");
    }

    @Test
    void anExtensionIsForThePlanThatItsFeeFitsAndAZoneThatIsGuessedIsNamed() {
        String dates = "start: 2027-01-11T11:30Z, end: 2027-01-12T11:30Z, upfront: $1}";
        Run run = Scenarios.json(
                folder,
                "reserve",
                Scenarios.PLAIN,
                "prices.training_plan=$8",
                "purchase={options: [training-plan], owned: [{id: large, nodes: 8, " + dates
                        + ", {id: small, nodes: 4, " + dates + "]}",
                "purchase.offerings=[{id: more, extension: true, nodes: 4, start: 2027-01-12T11:30Z, end: 2027-01-14T11:30Z, upfront: $1536},"
                        + " {id: rest, nodes: 4, zone: us-east-1b, start: 2027-01-14T11:30Z, end: 2027-01-16T11:30Z, upfront: $1500}]");

        assertThat(run.each("plan.purchase.segments", "nodes")).containsExactly("8", "4", "4", "4");
        run.assertWarns("extension-guessed", "extend the one of 4 nodes");
        run.assertWarns("zone-unknown", "names no zone, and is taken to be in us-east-1");
    }

    @Test
    void aSizeThatIsNotSoldIsMadeOfSizesThatAre() {
        Run run = Scenarios.json(
                folder, "plan", Scenarios.PLAIN.replace("nodes: 4", "nodes: 24"), "purchase.options=training-plan");

        assertThat(run.each("plan.purchase.segments", "nodes")).containsExactly("16", "8");
    }

    @Test
    void aTrainingJobIsSetUpAgainEvery28Days() {
        Run run = Scenarios.json(
                folder,
                "simulate",
                Scenarios.PLAIN.replace(", spares: 0, controller: none", ""),
                "cluster.platform=training-job",
                "cluster.setup_time=1h",
                "jobs.train.steps=" + 60 * 8640);

        assertThat(run.number("hours.mean")).isEqualTo(60 * 24 + 3);
    }

    @Test
    void anOfferingThatHasBegunIsNotBoughtForARunUnderWay() {
        Run run = Scenarios.json(
                folder,
                "reserve",
                Scenarios.PLAIN,
                "purchase.offerings=[{id: q, nodes: 4, start: 2027-01-11T11:30Z, end: 2027-01-20T11:30Z, upfront: $100}]",
                "progress={as_of: 2027-01-12T11:30Z, steps_done: 8000}");

        assertThat(run.text("offerings.0.reason")).startsWith("no longer on sale");
    }

    private static Run plan(String name) {
        Run run = Run.of("plan", WorkedCasesTest.file("purchases/" + name + ".yaml"), "--format", "json");
        assertThat(run.code()).as(run.err()).isZero();
        return run;
    }
}
