package dev.podplan.cli.internal;

import static dev.podplan.cli.internal.TrackedRun.CUR;
import static dev.podplan.cli.internal.TrackedRun.NODES;
import static dev.podplan.cli.internal.TrackedRun.hour;
import static dev.podplan.cli.internal.TrackedRun.nodes;
import static dev.podplan.cli.internal.TrackedRun.row;
import static dev.podplan.cli.internal.TrackedRun.table;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.podplan.engine.internal.Shared;
import dev.podplan.scenarios.internal.input.Node;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.assertj.core.data.Offset;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Unless a test says otherwise, the plan is 36,000 steps of 10 s on 4 nodes at $10: 100 hours and $4,000. */
class TrackTest {
    private static final Offset<Double> CENT = within(0.005);
    private static final Offset<Double> EXACT = within(1e-6);

    /** Five days of reservation for $3,600. Its nodes go after 119 hours. */
    private static final String[] RESERVED = {
        "purchase.segments=[{kind: training-plan, nodes: 4, start: 2027-01-11T11:30Z, end: 2027-01-16T11:30Z, upfront: $3600}]",
        "purchase.lead_time=0",
        "prices.training_plan=$7.50"
    };

    @TempDir
    Path folder;

    // After 50 hours the plan is at step 50 × 360 = 18,000 and has cost 50 × $40 = $2,000. So has the run.
    @Test
    void onTime() {
        TrackedRun plan = TrackedRun.plain(folder, "budget=4100", "deadline=5d");
        Run run = plan.at(50, plan.file("bill.csv", CUR + nodes(0, 50, 10)), "--steps-done", 18_000);

        assertThat(run.code()).isZero();
        assertThat(run.text("status")).isEqualTo("on-track");
        assertThat(run.number("days_behind")).isZero();
        assertThat(run.number("spent_usd")).isEqualTo(2000);
        assertThat(table(run, "lines", "line", "planned_usd")).isEqualTo(Map.of("on_demand", 2000.0));
        Stream.of("mean", "p10", "p50", "p90")
                .forEach(figure ->
                        assertThat(run.number("forecast_usd." + figure)).isCloseTo(4000, CENT));
        assertThat(run.text("finish.p50")).isEqualTo(hour(100).toString());
        assertThat(run.each("warnings", "code")).isEmpty();
    }

    // Step 18,000 was due after 50 hours, and came after 60: 10 hours behind, at 12 s a step. The other 18,000 take 60
    // hours too, so the run costs 120 × $40 = $4,800. That is inside a deadline of 6 days, and outside one of 110
    // hours.
    @ParameterizedTest
    @CsvSource({"6d, 0", "110h, 3", "55h, 3"})
    void behind(String deadline, int exitCode) {
        Run run = TrackedRun.plain(folder, "deadline=" + deadline).at(60, "--steps-done", 18_000);

        assertThat(run.code()).as(run.err()).isEqualTo(exitCode);
        assertThat(run.text("status")).isEqualTo("behind");
        assertThat(run.number("days_behind")).isCloseTo(10 / 24.0, EXACT);
        assertThat(run.number("spent_usd")).isCloseTo(2400, CENT);
        assertThat(run.number("forecast_usd.p50")).isCloseTo(4800, CENT);
        assertThat(run.text("finish.p50")).isEqualTo(hour(120).toString());
        assertThat(run.number("on_time")).isEqualTo(exitCode == 0 ? 1 : 0);
        assertThat(table(run, "why", "cause", "usd")).containsEntry("speed-or-downtime", 800.0);
        // The approved $4,000 last until hour 100.
        int more = run.each("decisions", "action").indexOf("approve-more");
        assertThat(run.text("decisions." + more + ".by")).isEqualTo(hour(100).toString());
    }

    // Step 18,000 after 40 hours is 10 hours early, at 8 s a step: 80 × $40 = $3,200.
    @Test
    void ahead() {
        Run run = TrackedRun.plain(folder).at(40, "--steps-done", 18_000);

        assertThat(run.text("status")).isEqualTo("on-track");
        assertThat(run.number("days_behind")).isCloseTo(-10 / 24.0, EXACT);
        assertThat(run.number("forecast_usd.mean")).isCloseTo(3200, CENT);
    }

    // On schedule, but billed $12.50 a node-hour: 50 × 4 × 12.50 = $2,500 so far, and as much again. A file system that
    // the plan lacks costs $2 an hour: $100 so far, and $100 to come. In all $5,200, against a budget of $4,500.
    @Test
    void overBudget() {
        TrackedRun plan = TrackedRun.plain(folder, "budget=4500");
        Path bill = plan.file(
                "bill.csv",
                CUR + nodes(0, 50, 12.5) + row(0, 50, "Usage", "AmazonFSx", "USE1-Storage.SSD.250", 400, 100));
        Run run = plan.at(50, bill, "--steps-done", 18_000);

        assertThat(run.code()).isEqualTo(3);
        assertThat(run.text("status")).isEqualTo("over-budget");
        assertThat(run.number("spent_usd")).isEqualTo(2600);
        assertThat(run.number("forecast_usd.mean")).isCloseTo(5200, CENT);
        assertThat(table(run, "why", "cause", "usd"))
                .isEqualTo(Map.of("speed-or-downtime", 0.0, "price", 1000.0, "unplanned-lines", 200.0));
    }

    // The run's $2,000 stand beside $500 of another service, $300 in another region, $200 on another instance type,
    // $100
    // for a notebook and $400 before the start. SageMaker's charges are $3,000, so two thirds of its tax of $240 and of
    // its credit of $600 are the run's: $160 and $400. They count where the plan has them.
    @Test
    void otherServicesTaxAndCredits() {
        String bill = CUR
                + nodes(0, 50, 10)
                + row(0, 24, "Usage", "AmazonRDS", "InstanceUsage:db.m5.large", 24, 500)
                + row(0, 24, "Usage", "AmazonSageMaker", "USW2-Cluster:ml.p5.48xlarge", 30, 300)
                + row(0, 24, "Usage", "AmazonSageMaker", "USE1-Cluster:ml.p4d.24xlarge", 8, 200)
                + row(0, 24, "Usage", "AmazonSageMaker", "USE1-Notebk:ml.t3.medium", 24, 100)
                + row(-72, -62, "Usage", "AmazonSageMaker", NODES, 40, 400)
                + row(-200, 400, "Tax", "AmazonSageMaker", "", 1, 240)
                + row(-200, 400, "Tax", "AmazonRDS", "", 1, 40)
                + row(-200, 400, "Credit", "AmazonSageMaker", "", 0, -600);
        TrackedRun bare = TrackedRun.plain(folder);
        Run without = bare.at(50, bare.file("bill.csv", bill), "--steps-done", 18_000);

        assertThat(without.number("spent_usd")).isEqualTo(2000);
        assertThat(without.number("forecast_usd.mean")).isCloseTo(4000, CENT);
        assertThat(table(without, "left_out", "reason", "usd"))
                .isEqualTo(Map.of(
                        "other-service",
                        500.0,
                        "other-region",
                        300.0,
                        "other-instance",
                        200.0,
                        "other-usage",
                        100.0,
                        "before-the-run",
                        400.0,
                        "tax",
                        280.0,
                        "credit",
                        -600.0));

        // With tax of 10% and a credit of $400, the plan is (4,000 - 400) × 1.1 = $3,960, and so is the forecast.
        TrackedRun taxed = TrackedRun.plain(folder, "tax=10%", "credits=[{amount: $400}]");
        Run with = taxed.at(50, taxed.file("bill.csv", bill), "--steps-done", 18_000);

        assertThat(table(with, "lines", "line", "actual_usd"))
                .isEqualTo(Map.of("on_demand", 2000.0, "credits", -400.0, "tax", 160.0))
                .isEqualTo(table(with, "lines", "line", "planned_usd"));
        assertThat(with.number("spent_usd")).isCloseTo(1760, CENT);
        assertThat(with.number("forecast_usd.mean")).isCloseTo(3960, CENT);
    }

    // A subsidy of half is on no bill. A credit of $1,000 that expired after 10 hours paid $400. So of $2,000 billed,
    // 400 + 800 are not owed, and the whole run costs (4,000 - 400) / 2 = $1,800.
    @Test
    void aSubsidyAndAnExpiredCredit() {
        TrackedRun plan = TrackedRun.plain(folder, "credits=[{amount: $1000, expires: 10h}, {share: 50%}]");
        Run run = plan.at(50, "--steps-done", 18_000);

        assertThat(run.number("spent_usd")).isCloseTo(800, CENT);
        assertThat(run.number("forecast_usd.mean")).isCloseTo(1800, CENT);
    }

    // The log's 11 s a step explain 18,000 × 1 s = 5 of the 10 hours. So does a history in which no job ran for 5
    // hours.
    // The rest takes 55 hours if that downtime was a one-off, and 60 if it goes on: $4,600 to $4,800 in all.
    @ParameterizedTest
    @ValueSource(strings = {"log", "sacct"})
    void speedIsToldFromDowntime(String kind) {
        TrackedRun plan = TrackedRun.plain(folder, "runs=2000");
        Path file = kind.equals("log") ? plan.file("log.csv", log(18_000, 11)) : plan.file("sacct.txt", """
                        JobID|State|Start|Elapsed|NNodes
                        7|CANCELLED|2027-01-11T11:30:00|20:00:00|4
                        8|RUNNING|2027-01-12T12:30:00|1-11:00:00|4
                        """);
        Run run = kind.equals("log") ? plan.at(60, file) : plan.at(60, file, "--steps-done", 18_000);

        assertThat(run.number("why.0.days")).isCloseTo(5 / 24.0, EXACT);
        assertThat(run.number("why.1.days")).isCloseTo(5 / 24.0, EXACT);
        assertThat(run.number("forecast_usd.p10")).isCloseTo(4600, within(15.0));
        assertThat(run.number("forecast_usd.p90")).isCloseTo(4800, within(15.0));
        // All 36,000 steps take 1 s more: 10 hours, or $400.
        assertThat(run.number("why.0.usd")).isCloseTo(400, within(5.0));
        assertThat(run.each("why", "usd").stream()
                        .mapToDouble(Double::parseDouble)
                        .sum())
                .isCloseTo(run.number("over_usd"), CENT);
    }

    // The history was listed after 40 hours, of which 5 were without a job. The 20 hours since are not downtime.
    @Test
    void anOldHistorySaysNothingOfTheTimeSince() {
        TrackedRun plan = TrackedRun.plain(folder);
        Path history = plan.file("sacct.txt", """
                JobID|State|Start|Elapsed|NNodes
                7|CANCELLED|2027-01-11T11:30:00|20:00:00|4
                8|RUNNING|2027-01-12T12:30:00|15:00:00|4
                """);

        Run run = plan.at(60, history, "--steps-done", 18_000);

        assertThat(run.number("why.0.days")).isCloseTo(5 / 24.0, EXACT);
        assertThat(run.number("why.1.days")).isCloseTo(5 / 24.0, EXACT);
    }

    // After one hour the run is only 8 minutes late, but steps of 11.8 s will make it 18 hours.
    @Test
    void aSlowLogIsNotOnTrackEvenAtTheStart() {
        TrackedRun plan = TrackedRun.plain(folder);
        Run run = plan.at(1, plan.file("log.csv", log(300, 11.8)));

        assertThat(run.text("status")).isEqualTo("behind");
        assertThat(run.number("forecast_usd.mean")).isCloseTo(40 + 35_700 * 11.8 / 3600 * 40, CENT);
    }

    // A start that is 3 hours late is no pace: with 1% done, the rest still takes 99 hours.
    @Test
    void aLateStartIsNotProjected() {
        assertThat(TrackedRun.plain(folder).at(4, "--steps-done", 360).text("finish.p50"))
                .isEqualTo(hour(103).toString());
    }

    // At 13 s a step the run needs 130 hours, and the reservation has 119. One day more is 4 × 24 × $7.50 = $720.
    @Test
    void aSlowRunIsToldWhenToExtend() {
        TrackedRun plan = TrackedRun.plain(folder, RESERVED);
        Path bill = plan.file(
                "bill.csv",
                CUR
                        + row(
                                -500,
                                -499,
                                "Fee",
                                "AmazonSageMaker",
                                "USE1-TrainingPlanUpfrontFee:ml.p5.48xlarge",
                                480,
                                3600));
        Run run = plan.at(65, bill, "--steps-done", 18_000);

        assertThat(run.number("spent_usd")).isEqualTo(3600);
        assertThat(run.text("decisions.0.action")).isEqualTo("extend");
        assertThat(run.text("decisions.0.by")).isEqualTo(hour(119).toString());
        assertThat(run.number("decisions.0.days")).isEqualTo(1);
        assertThat(run.number("forecast_usd.mean")).isCloseTo(4320, CENT);

        Run printed = plan.at(65, bill, "--steps-done", 18_000, "--print-scenario");
        Run replanned = Scenarios.json(folder, "plan", printed.out());
        assertThat(replanned.text("cost_usd.mean")).isEqualTo(run.text("forecast_usd.mean"));

        // Once that is approved, its extension is owned, and the run is on its new schedule.
        Run later = TrackedRun.of(folder, replanned).at(97.5, "--steps-done", 27_000);
        assertThat(later.text("status")).isEqualTo("on-track");
        assertThat(later.number("days_behind")).isCloseTo(0, EXACT);
        assertThat(later.number("forecast_usd.mean")).isCloseTo(4320, CENT);
    }

    // The bill reports 20 of 50 hours and lacks the fee, which is owed all the same.
    @Test
    void whatIsOnNoBillStillCounts() {
        TrackedRun plan = TrackedRun.plain(folder);
        Run lagging = plan.at(50, plan.file("bill.csv", CUR + nodes(0, 20, 10)));

        assertThat(lagging.number("spent_usd")).isEqualTo(800);
        assertThat(lagging.number("unbilled_usd")).isCloseTo(1200, CENT);
        assertThat(lagging.number("forecast_usd.mean")).isCloseTo(4000, CENT);
        assertThat(lagging.node("days_behind")).isInstanceOf(Node.Nothing.class);
        assertThat(lagging.each("warnings", "code")).containsExactly("steps-unknown");

        TrackedRun reserved = TrackedRun.plain(folder, RESERVED);
        Path bill = plan.file("bill.csv", CUR + row(0, 50, "Usage", "AmazonSageMaker", NODES, 200, 0));
        Run run = reserved.at(50, bill, "--steps-done", 18_000);
        assertThat(run.number("forecast_usd.mean")).isCloseTo(3600, CENT);
        assertThat(run.each("warnings", "code")).contains("fee-not-billed");
    }

    // 125 hours for 100 of steady steps is a field factor of 1.25. One failure in 4 × 125 / 24 node-days is 48 per
    // 1000.
    @Test
    void aFinishedRunTeachesTheNextPlan() {
        TrackedRun plan = TrackedRun.plain(folder, "budget=4500");
        Path history = plan.file("sacct.txt", """
                JobID|State|Start|Elapsed|NNodes
                7|NODE_FAIL|2027-01-11T11:30:00|1-01:00:00|4
                7|COMPLETED|2027-01-12T12:30:00|4-04:00:00|4
                """);
        Path bill = plan.file("bill.csv", CUR + nodes(0, 125, 10));
        Run run = Run.of("track", plan.approved(), history, bill, "--steps-done", 36_000, "--format", "json");

        assertThat(run.code()).isEqualTo(3);
        assertThat(run.text("finished")).isEqualTo("true");
        assertThat(run.text("as_of")).isEqualTo(hour(125).toString());
        assertThat(run.number("forecast_usd.p90")).isEqualTo(5000);
        assertThat(run.number("measured.field_factor")).isCloseTo(1.25, EXACT);
        assertThat(run.number("measured.failure_rate")).isCloseTo(48, EXACT);
    }

    // 100 hours of train, 10 of checks, and 20 of tune, whose step 3,600 of 7,200 is due after 120 hours. A bare 39,600
    // counts on through train's 36,000. Having trained for 110 hours in 121, tune's other 10 take 11: 142 × $40.
    @ParameterizedTest
    @ValueSource(strings = {"--steps-done=39600", "--steps-done=tune=3600", "--steps-done=3600 --job=tune"})
    void aChain(String options) {
        String chain = Scenarios.PLAIN.replace("cluster:", """
                  - {name: checks, duration: 10h}
                  - {name: tune, steps: 7200, measured: {nodes: 4, step_time: 10s}, checkpoint: {every: 360 steps, save_time: 0s, load_time: 0s}}
                cluster:""");
        Run run = TrackedRun.of(folder, Scenarios.json(folder, "simulate", chain))
                .at(131, (Object[]) options.split(" ", -1));

        assertThat(run.number("days_behind")).isCloseTo(11 / 24.0, EXACT);
        assertThat(run.number("forecast_usd.mean")).isCloseTo(142 * 40, CENT);
    }

    // Two copies of 10 hours run side by side on 2 nodes each, and then 5 hours of report on all 4. After 6 hours, a-1
    // is
    // on schedule and a-2 is an hour behind, at 12 s a step. It ends at hour 12, and the report at 17.
    @Test
    void aProgrammeIsAsLateAsItsLatestJob() {
        String programme = Scenarios.PLAIN
                .replace("name: train", "name: a\n    count: 2\n    nodes: 2")
                .replace("36000", "3600")
                .replace("{nodes: 4, step_time", "{nodes: 2, step_time")
                .replace("cluster:", "  - {name: report, duration: 5h, after: [a]}\ncluster:");
        TrackedRun plan = TrackedRun.of(folder, Scenarios.json(folder, "simulate", programme));
        Run run = plan.at(6, "--steps-done", "a-1=2160", "--steps-done", "a-2=1800");

        assertThat(run.number("days_behind")).isCloseTo(1 / 24.0, EXACT);
        assertThat(run.text("finish.p50")).isEqualTo(hour(17).toString());
        assertThat(plan.at(15, "--done", "report").text("finished")).isEqualTo("true");
        assertThat(plan.at(6, "--steps-done", "a=5").err()).contains("a has 2 copies. Name one, such as a-1.");
    }

    // Release 0.1.0's plan sets up for 30 min and starts in 6.5, and 5,000 steps of 36 s with 10 saves take 50 h 10
    // min.
    @Test
    void aResultOfTheFirstRelease() {
        Path saved = Shared.root().resolve("cli/src/test/resources/version-1");
        Run run = new TrackedRun(folder, saved).at(0.5 + 6.5 / 60 + 50 + 10 / 60.0, "--steps-done", 5000);

        assertThat(run.text("status")).isEqualTo("on-track");
        assertThat(run.number("days_behind")).isCloseTo(0, within(0.002));
        assertThat(run.number("forecast_usd.mean")).isCloseTo(214_677.51, within(250.0));
    }

    @Test
    void everyFormatIsWritten() throws IOException {
        TrackedRun plan = TrackedRun.plain(folder);
        Path out = folder.resolve("out");
        Path bill = plan.file("bill.csv", CUR + nodes(0, 60, 10) + row(0, 1, "Usage", "<b>=x", "y", 1, 7));
        Run run = Run.of("track", plan.approved(), bill, "--as-of", hour(60), "--steps-done", 18_000, "--out", out);

        assertThat(run.out())
                .startsWith("Behind: 10 h late. Expect about $4,800, $800 more than planned, done around 2027-01-16.");
        assertThat(Files.readString(out.resolve("report.html")))
                .contains("Planned, P10 to P90", "<svg", "&lt;b&gt;=x")
                .doesNotContain("<b>=x");
        assertThat(Files.readString(out.resolve("lines.csv")))
                .isEqualTo("line,planned_usd,actual_usd,unbilled_usd\non_demand,2400,2400,0\n");
        assertThat(Files.readString(out.resolve("updated.yaml"))).contains("steps_done: 18000", "step_time: 12s");
    }

    // From January 30, 11:30, the run has 36.5 hours in January and 63.5 in February, on 4 nodes at $10.
    @Test
    void thePlansBillJoinsToAnInvoice() throws IOException {
        Path out = folder.resolve("out");
        Path scenario = Scenarios.write(
                folder, "plain.yaml", Scenarios.PLAIN.replace("01-11", "01-30") + "region: ap-northeast-1");
        Run.of("simulate", scenario, "--out", out);

        assertThat(Files.readString(out.resolve("bill.csv"))).isEqualTo("""
                line,mean_usd,month,service,usage_type,quantity,unit,usage_type_verified
                on_demand,1460,2027-01,AmazonSageMaker,APN1-Cluster:ml.p5.48xlarge,146,node-hours,true
                on_demand,2540,2027-02,AmazonSageMaker,APN1-Cluster:ml.p5.48xlarge,254,node-hours,true
                """);
    }

    // EC2 writes no prefix in us-east-1. The account's other instances and its volumes are not the run's.
    @Test
    void aRunOnEc2() {
        TrackedRun plan = TrackedRun.plain(folder, "cluster.platform=ec2", "prices.on_demand=10");
        String bill = CUR
                + row(0, 50, "Usage", "AmazonEC2", "BoxUsage:p5.48xlarge", 200, 2000)
                + row(0, 50, "Usage", "AmazonEC2", "EU-BoxUsage:p5.48xlarge", 1, 10)
                + row(0, 50, "Usage", "AmazonEC2", "BoxUsage:m5.large", 50, 5)
                + row(0, 50, "Usage", "AmazonEC2", "EBS:VolumeUsage.gp3", 50, 4);
        Run run = plan.at(50, plan.file("bill.csv", bill), "--steps-done", 18_000);

        assertThat(run.number("spent_usd")).isEqualTo(2000);
        assertThat(table(run, "left_out", "reason", "usd"))
                .isEqualTo(Map.of("other-region", 10.0, "other-instance", 5.0, "other-usage", 4.0));
    }

    // An allowance of 20% after the training is 20 hours, however much of the training is done: 120 × $40.
    @Test
    void anAllowanceIsOfAllTheTraining() {
        String scenario = Scenarios.PLAIN.replace("cluster:", "  - {name: debugging, allowance: 20%}\ncluster:");
        TrackedRun plan = TrackedRun.of(folder, Scenarios.json(folder, "simulate", scenario));

        assertThat(plan.at(50, "--steps-done", 18_000).number("forecast_usd.mean"))
                .isCloseTo(4800, CENT);
        assertThat(plan.at(100, "--steps-done", 36_000).number("forecast_usd.mean"))
                .isCloseTo(4800, CENT);
    }

    @Test
    void whatHadToBeAssumedIsSaid() {
        TrackedRun plain = TrackedRun.plain(folder);
        Run.of("track", plain.approved(), "--steps-done", 36_000, "--format", "json")
                .assertWarns("end-unknown", "--as-of");

        TrackedRun.plain(folder, "purchase.on_demand_wait=10h")
                .at(5, "--steps-done", 900)
                .assertWarns("before-the-start", "2027-01-11 21:30");

        String chain = Scenarios.PLAIN.replace("cluster:", """
                  - {name: tune, steps: 7200, measured: {nodes: 4, step_time: 10s}, checkpoint: {save_time: 0s, load_time: 0s}}
                cluster:""");
        TrackedRun.of(folder, Scenarios.json(folder, "simulate", chain))
                .at(110, "--steps-done", 39_600)
                .assertWarns("job-assumed", "step 3,600 of tune");

        TrackedRun reserved = TrackedRun.plain(folder, RESERVED);
        String fee = "USE1-TrainingPlanUpfrontFee:ml.p5.48xlarge";
        Path bill = reserved.file(
                "bill.csv",
                CUR
                        + row(-500, -499, "Fee", "AmazonSageMaker", fee, 480, 3600)
                        + row(40, 41, "Fee", "AmazonSageMaker", fee, 96, 720));
        reserved.at(50, bill, "--steps-done", 18_000).assertWarns("more-reserved", "If you have extended");
    }

    @Test
    void mistakesAreNamed() {
        TrackedRun plan = TrackedRun.plain(folder);

        assertThat(plan.at(5, "--steps-done", 36_001).err()).contains("36,001 is not one of", "0 to 36,000");
        assertThat(plan.at(-5).err()).contains("--as-of", "before the approved plan's start");
        assertThat(plan.at(5, "--steps-done", "trian=5").err()).contains("trian is not a job", "has train.");
        assertThat(plan.at(5, plan.file("notes.txt", "hello\n")).err()).contains("notes.txt", "CUR and FOCUS");
        Run scenario = Run.of("track", folder.resolve("scenario.yaml"));
        assertThat(scenario.code()).isEqualTo(2);
        assertThat(scenario.err()).contains("is not a saved result");
    }

    /** Thirty readings, up to this step. */
    private static String log(int lastStep, double seconds) {
        return IntStream.rangeClosed(1, 30)
                .mapToObj(i -> lastStep / 30 * i + "," + seconds)
                .collect(Collectors.joining("\n", "step,step_seconds\n", "\n"));
    }
}
