package dev.podplan.cli.internal;

import dev.podplan.api.internal.FileAccess;
import dev.podplan.api.internal.PlanningService;
import dev.podplan.scenarios.internal.input.Quantities;
import picocli.CommandLine.Option;

/** How many cores a command works on. */
final class ThreadOptions {
    private static final int MOST_THREADS = 1024;

    @Option(names = "--threads", paramLabel = "N", description = "Default: every core. Results do not depend on it.")
    private int threads = Runtime.getRuntime().availableProcessors();

    int threads() {
        return OptionValues.parse("--threads", Integer.toString(threads), Quantities.integer(1, MOST_THREADS));
    }

    /** The user's own command may open any file that the user can. */
    PlanningService service(Surroundings surroundings) {
        return new PlanningService(surroundings.home(), surroundings.clock(), threads(), FileAccess.ANYWHERE);
    }
}
