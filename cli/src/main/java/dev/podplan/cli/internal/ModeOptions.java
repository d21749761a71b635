package dev.podplan.cli.internal;

import dev.podplan.api.internal.Mode;
import dev.podplan.scenarios.internal.input.BadInputException;
import dev.podplan.scenarios.internal.input.Location;
import picocli.CommandLine.Option;

/** Whether a what-if simulates its scenarios as they are or plans each anew. */
final class ModeOptions {
    @Option(
            names = "--plan",
            description = "Search anew for each one's best plan. The default where any leaves its nodes open.")
    private boolean plan;

    @Option(names = "--simulate", description = "Simulate each as it is. The default where all fix their nodes.")
    private boolean simulate;

    Mode mode() {
        if (plan && simulate) {
            throw new BadInputException(new Location("--plan", 0), "", "cannot be given with --simulate. Keep one.");
        }
        return plan ? Mode.PLAN : simulate ? Mode.SIMULATE : Mode.AUTOMATIC;
    }
}
