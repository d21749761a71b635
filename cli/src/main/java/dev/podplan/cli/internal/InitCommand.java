package dev.podplan.cli.internal;

import dev.podplan.api.internal.FileAccess;
import dev.podplan.api.internal.PlanningService;
import dev.podplan.scenarios.internal.configs.Importer;
import dev.podplan.scenarios.internal.input.Quantities;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

@Command(
        name = "init",
        description = "Write a scenario, from my cluster and training configs if given.",
        footerHeading = "%nExamples:%n",
        footer = {
            "  podplan init > scenario.yaml",
            "  podplan init create-cluster.json train.sbatch config.json --tokens 20B > scenario.yaml"
        })
final class InitCommand implements Callable<Integer> {
    @ParentCommand
    private Podplan podplan;

    @Parameters(
            paramLabel = "FILE",
            description =
                    "Cluster descriptions, job scripts, Kubernetes or SkyPilot jobs, a trainer's settings or a config.json.")
    private List<Path> files = List.of();

    @Option(names = "--model", paramLabel = "MODEL", description = "A preset, or the path of a config.json.")
    private @Nullable String model;

    @Option(names = "--tokens", paramLabel = "N", description = "How many tokens to train on, such as 100B.")
    private @Nullable String tokens;

    @Option(names = "--nodes", paramLabel = "N", description = "The nodes that the batch per GPU was written for.")
    private @Nullable String nodes;

    @Override
    public Integer call() {
        if (tokens != null) {
            OptionValues.parse("--tokens", tokens, Quantities.count(1, Long.MAX_VALUE));
        }
        Importer.Given given = new Importer.Given(
                Optional.ofNullable(model),
                Optional.ofNullable(tokens),
                Optional.ofNullable(nodes)
                        .map(count -> OptionValues.parse("--nodes", count, Quantities.integer(1, 100_000))));
        Surroundings surroundings = podplan.surroundings();
        try (PlanningService service =
                new PlanningService(surroundings.home(), surroundings.clock(), 1, FileAccess.ANYWHERE)) {
            Importer.Result result = service.draft(files, given);
            surroundings.out().print(result.scenario());
            surroundings.out().flush();
            result.warnings().forEach(surroundings::warn);
        }
        return ExitCode.DONE;
    }
}
