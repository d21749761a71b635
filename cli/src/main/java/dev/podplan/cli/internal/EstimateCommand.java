package dev.podplan.cli.internal;

import dev.podplan.engine.internal.analysis.JobEstimates;
import dev.podplan.engine.internal.plan.Speeds;
import dev.podplan.engine.internal.result.EstimateResult;
import dev.podplan.engine.internal.scenario.Scenario;
import dev.podplan.engine.internal.simulation.Workers;
import dev.podplan.reports.internal.throughput.EstimateReport;
import dev.podplan.scenarios.internal.input.BadInputException;
import dev.podplan.scenarios.internal.scenario.ScenarioSource;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

@Command(
        name = "estimate",
        description =
                "Say how fast each job is, and whether it fits. Without a node count, on the fewest that it fits.",
        footerHeading = "%nExamples:%n",
        footer = {
            "  podplan estimate --model llama-3.1-70b --nodes 16",
            "  podplan estimate scenario.yaml --nodes 8,16,32",
            "  podplan estimate scenario.yaml --set jobs.pretrain.precision=fp8"
        })
final class EstimateCommand implements Callable<Integer> {
    @ParentCommand
    private Podplan podplan;

    @Parameters(arity = "0..1", paramLabel = "SCENARIO", description = "A YAML or JSON scenario.")
    private @Nullable Path file;

    @Mixin
    private ScenarioOptions options;

    @Mixin
    private OutputOptions output;

    @Override
    public Integer call() {
        ScenarioSource source = options.source(file);
        Scenario scenario = podplan.surroundings().reader().readJobs(source.withSomeAmounts());
        EstimateResult result = JobEstimates.of(scenario, new Speeds(), Workers.single());
        if (result.jobs().isEmpty()) {
            throw new BadInputException(
                    source.locate("jobs"), "jobs", "has no training job to estimate. Give one a model.");
        }
        output.deliver(new EstimateReport(result), podplan.surroundings());
        return ExitCode.DONE;
    }
}
