package dev.podplan.cli.internal;

import dev.podplan.api.internal.PlanningService;
import dev.podplan.api.internal.Tracked;
import dev.podplan.engine.internal.result.TrackAnswer;
import dev.podplan.reports.internal.tracking.TrackReport;
import dev.podplan.scenarios.internal.input.BadInputException;
import dev.podplan.scenarios.internal.input.Location;
import dev.podplan.scenarios.internal.input.Quantities;
import dev.podplan.scenarios.internal.tracking.ApprovedResult;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

@Command(
        name = "track",
        description = "Set the approved result against the run's logs and bills: how late, how dear, and what to do.",
        footerHeading = "%nExamples:%n",
        footer = {
            "  podplan track approved --steps-done 10800",
            "  podplan track approved train.log sacct.txt cur/*.csv.gz --out today",
            "",
            "Exits with 3 where the deadline or the budget can no longer be met."
        })
final class TrackCommand implements Callable<Integer> {
    private static final String STEPS = "--steps-done";

    @ParentCommand
    private Podplan podplan;

    @Parameters(
            index = "0",
            paramLabel = "APPROVED",
            description = "A saved result.json, or the folder that --out wrote.")
    private Path approved = Path.of("");

    @Parameters(
            index = "1..*",
            paramLabel = "FILE",
            description =
                    "Training logs, sacct listings, and bills: CUR or FOCUS as CSV or .gz, or Cost Explorer's JSON.")
    private List<Path> files = new ArrayList<>();

    @Option(
            names = "--as-of",
            paramLabel = "TIME",
            description = "When the run stood at this step, or when it ended. Default: now.")
    private @Nullable String asOf;

    @Option(
            names = STEPS,
            paramLabel = "[JOB=]N",
            description = "The step reached. Default: the last in the logs. Repeat it for jobs that run side by side.")
    private List<String> steps = new ArrayList<>();

    @Option(
            names = "--job",
            paramLabel = "NAME",
            description = "The job that the logs and N are of. Default: the first that trains.")
    private @Nullable String job;

    @Option(
            names = "--done",
            split = ",",
            paramLabel = "JOB",
            description = "Jobs that are complete, with all that they wait for.")
    private List<String> done = new ArrayList<>();

    @Option(names = "--print-scenario", description = "Print only the updated scenario, for plan or reserve.")
    private boolean printScenario;

    @Option(names = "--runs", paramLabel = "N", description = "Simulated runs of the forecast. Default: as approved.")
    private @Nullable String runs;

    @Mixin
    private ThreadOptions threads;

    @Mixin
    private OutputOptions output;

    @Override
    public Integer call() {
        Surroundings surroundings = podplan.surroundings();
        try (Delivery delivery = new Delivery(output, surroundings, TrackReport.SCENARIO_FILE);
                PlanningService service = threads.service(surroundings)) {
            TrackAnswer answer = service.track(
                    ScenarioOptions.open(ApprovedResult.file(approved), service, surroundings),
                    tracked(),
                    delivery.call());
            if (printScenario) {
                delivery.deliver(
                        new TrackReport(answer),
                        answer.scenario().orElse("# The run is finished, so nothing is left to plan.\n"));
            } else {
                delivery.deliver(new TrackReport(answer));
            }
            return answer.result().meetsLimits() ? ExitCode.DONE : ExitCode.LIMITS_MISSED;
        }
    }

    private Tracked tracked() {
        Map<String, Long> byJob = new LinkedHashMap<>();
        for (String given : steps) {
            int equals = given.lastIndexOf('=');
            String name = given.substring(0, Math.max(0, equals)).strip();
            long step = OptionValues.parse(STEPS, given.substring(equals + 1), Quantities.count(0, 1_000_000_000_000L));
            if (byJob.put(name, step) != null) {
                throw new BadInputException(
                        new Location(STEPS, 0), "", "is given twice for one job. Name each, like ablation-3=4000.");
            }
        }
        Optional<Long> bare = Optional.ofNullable(byJob.remove(""));
        return new Tracked(
                files,
                Optional.ofNullable(asOf),
                Optional.ofNullable(job),
                bare,
                byJob,
                done,
                Optional.ofNullable(runs));
    }
}
