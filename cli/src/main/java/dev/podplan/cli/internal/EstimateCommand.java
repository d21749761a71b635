package dev.podplan.cli.internal;

import dev.podplan.api.internal.PlanningService;
import dev.podplan.reports.internal.throughput.EstimateReport;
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

    @Parameters(arity = "0..1", paramLabel = "SCENARIO", description = ScenarioOptions.SCENARIO)
    private @Nullable Path file;

    @Mixin
    private ScenarioOptions options;

    @Mixin
    private OutputOptions output;

    @Override
    public Integer call() {
        Surroundings surroundings = podplan.surroundings();
        try (Delivery delivery = new Delivery(output, surroundings);
                PlanningService service = options.service(surroundings)) {
            delivery.deliver(
                    new EstimateReport(service.estimate(options.source(file, service, surroundings), delivery.call())));
        }
        return ExitCode.DONE;
    }
}
