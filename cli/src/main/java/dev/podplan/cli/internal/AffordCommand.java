package dev.podplan.cli.internal;

import dev.podplan.engine.internal.analysis.Affordable;
import dev.podplan.engine.internal.analysis.Analyst;
import dev.podplan.engine.internal.result.PlanResult;
import dev.podplan.engine.internal.result.Question;
import dev.podplan.engine.internal.scenario.Job;
import dev.podplan.engine.internal.scenario.Scenario;
import dev.podplan.engine.internal.search.Planner;
import dev.podplan.engine.internal.search.SearchResult;
import dev.podplan.engine.internal.simulation.Workers;
import dev.podplan.reports.internal.plan.AffordReport;
import dev.podplan.scenarios.internal.input.BadInputException;
import dev.podplan.scenarios.internal.input.Location;
import dev.podplan.scenarios.internal.input.Words;
import dev.podplan.scenarios.internal.scenario.ScenarioReader;
import dev.podplan.scenarios.internal.scenario.ScenarioSource;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

@Command(
        name = "afford",
        description = "Say how many tokens fit in a budget, a deadline or a reservation.",
        footerHeading = "%nExamples:%n",
        footer = {
            "  podplan afford --model llama-3.1-70b --budget 250k --deadline 30d",
            "  podplan afford scenario.yaml --nodes 16 --set purchase.options=training-plan --set purchase.days=14"
        })
final class AffordCommand implements Callable<Integer> {
    @ParentCommand
    private Podplan podplan;

    @Parameters(arity = "0..1", paramLabel = "SCENARIO", description = "A YAML or JSON scenario.")
    private @Nullable Path file;

    @Option(
            names = "--job",
            paramLabel = "NAME",
            description = "The job to lengthen or shorten (default: the first that trains).")
    private @Nullable String name;

    @Mixin
    private ScenarioOptions options;

    @Mixin
    private OutputOptions output;

    @Override
    public Integer call() {
        ScenarioSource given = options.source(file);
        ScenarioSource source = given.jobNames().size() == 1 ? given.withSomeAmounts() : given;
        ScenarioReader reader = podplan.surroundings().reader();
        Scenario scenario = reader.read(source);
        Job.Train job = job(scenario);
        try (Workers workers = options.workers()) {
            Planner planner = new Planner(workers);
            long steps = source.located(() -> Affordable.steps(scenario, job.name(), planner));
            long shown = Math.max(steps, Affordable.stepsDone(scenario, job.name()) + 1);
            Scenario resized =
                    reader.read(source.withSteps(job.name(), job.training().steps(), shown));
            SearchResult found = source.located(() -> planner.answer(resized, Question.PLAN));
            PlanResult result = Analyst.result(found, output.analyses(), List.of(), planner);
            output.deliver(new AffordReport(Affordable.result(job, steps, result)), podplan.surroundings());
            return steps > 0 ? ExitCode.DONE : ExitCode.LIMITS_MISSED;
        }
    }

    private Job.Train job(Scenario scenario) {
        List<Job.Train> jobs = scenario.sites().get(0).trainingJobs();
        return jobs.stream()
                .filter(job -> name == null || job.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new BadInputException(
                        new Location("--job", 0),
                        "",
                        jobs.isEmpty()
                                ? "the scenario has no training job."
                                : "names no training job. "
                                        + Words.advice(
                                                String.valueOf(name),
                                                jobs.stream().map(Job::name).toList())));
    }
}
