package dev.podplan.cli.internal;

import dev.podplan.engine.internal.result.Question;
import dev.podplan.engine.internal.scenario.Scenario;
import dev.podplan.scenarios.internal.input.BadInputException;
import dev.podplan.scenarios.internal.input.Location;
import java.util.stream.Stream;
import picocli.CommandLine.Option;

/** Whether a what-if simulates its scenarios as they are or plans each anew. */
final class ModeOptions {
    @Option(
            names = "--plan",
            description = "Search anew for each one's best plan. The default where any leaves its nodes open.")
    private boolean plan;

    @Option(names = "--simulate", description = "Simulate each as it is. The default where all fix their nodes.")
    private boolean simulate;

    /** One question for all, so that they differ only in what was changed. */
    Question question(Stream<Scenario> scenarios, boolean againstAPlan) {
        if (plan && simulate) {
            throw new BadInputException(new Location("--plan", 0), "", "cannot be given with --simulate. Keep one.");
        }
        boolean search = plan
                || (!simulate
                        && (againstAPlan
                                || scenarios
                                        .flatMap(scenario -> scenario.sites().stream())
                                        .anyMatch(site ->
                                                site.cluster().nodes().fixed().isEmpty())));
        return search ? Question.PLAN : Question.SIMULATE;
    }
}
