package dev.podplan.cli.internal;

import dev.podplan.api.internal.Cases;
import dev.podplan.api.internal.PlanningService;
import dev.podplan.reports.internal.whatif.ComparisonReport;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

@Command(
        name = "compare",
        description = "Set scenarios, saved results or named changes side by side, on the same random draws.",
        footerHeading = "%nExamples:%n",
        footer = {
            "  podplan compare tokyo.yaml virginia.yaml --set deadline=30d",
            "  podplan compare approved/result.json scenario.yaml --out since",
            "  podplan compare scenario.yaml --change cluster.spares=1 --change failures.rate=16",
            "  podplan compare scenario.yaml --change h200:cluster.instance=p5en --change h200:budget=400k"
        })
final class CompareCommand implements Callable<Integer> {
    @ParentCommand
    private Podplan podplan;

    @Parameters(
            arity = "0..*",
            paramLabel = "FILE",
            description = "Scenarios, or the result.json of earlier runs. Each is set against the first.")
    private List<Path> files = new ArrayList<>();

    @Option(
            names = CompareArguments.CHANGE,
            paramLabel = "[NAME:]KEY=VALUE",
            description = "A further case: the first file with this change. Changes of one name make one case.")
    private List<String> changes = new ArrayList<>();

    @Mixin
    private ModeOptions mode;

    @Mixin
    private ScenarioOptions options;

    @Mixin
    private OutputOptions output;

    @Override
    public Integer call() {
        Surroundings surroundings = podplan.surroundings();
        try (Delivery delivery = new Delivery(output, surroundings);
                PlanningService service = options.service(surroundings)) {
            Cases cases = new CompareArguments(files, changes, options).cases(service, surroundings);
            delivery.deliver(new ComparisonReport(service.compare(cases, mode.mode(), delivery.call())));
        }
        return ExitCode.DONE;
    }
}
