package dev.podplan.cli.internal;

import dev.podplan.api.internal.PlanningService;
import dev.podplan.engine.internal.result.SweepResult;
import dev.podplan.engine.internal.whatif.Sweep;
import dev.podplan.reports.internal.whatif.SweepOrder;
import dev.podplan.reports.internal.whatif.SweepReport;
import dev.podplan.scenarios.internal.whatif.Variations;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

@Command(
        name = "sweep",
        description = "Try one or two keys over lists or ranges, up to 10,000 points.",
        footerHeading = "%nExamples:%n",
        footer = {
            "  podplan sweep scenario.yaml --vary cluster.nodes=8,16,32",
            "  podplan sweep scenario.yaml --nodes 16 --vary purchase.days=10..16 --out days",
            "  podplan sweep scenario.yaml --vary cluster.nodes=4..64:x2 --vary failures.rate=2,8 --format csv",
            "  podplan sweep scenario.yaml --vary deadline=10d..30d:5d --plan"
        })
final class SweepCommand implements Callable<Integer> {
    @ParentCommand
    private Podplan podplan;

    @Parameters(arity = "0..1", paramLabel = "SCENARIO", description = ScenarioOptions.SCENARIO)
    private @Nullable Path file;

    @Option(
            names = Variations.FLAG,
            required = true,
            paramLabel = "KEY=VALUES",
            description =
                    "A list (8,16,32) or a range (4..32, 10m..2h:10m, 4..64:x2). Values in brackets are taken as they are: [2..8, 4..16]. Once or twice.")
    private List<String> assignments = new ArrayList<>();

    @Option(names = "--sort", paramLabel = "BY", description = "given (default), cost, p90 or hours.")
    private SweepOrder order = SweepOrder.GIVEN;

    @Mixin
    private ModeOptions mode;

    @Mixin
    private ScenarioOptions options;

    @Mixin
    private OutputOptions output;

    @Override
    public Integer call() {
        List<Sweep.Variation> variations = Variations.read(assignments);
        Surroundings surroundings = podplan.surroundings();
        try (Delivery delivery = new Delivery(output, surroundings);
                PlanningService service = options.service(surroundings)) {
            SweepResult result = service.sweep(
                    options.source(file, service, surroundings), variations, mode.mode(), delivery.call());
            delivery.deliver(new SweepReport(result, order));
        }
        return ExitCode.DONE;
    }
}
