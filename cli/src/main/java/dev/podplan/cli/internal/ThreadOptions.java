package dev.podplan.cli.internal;

import dev.podplan.api.internal.FileAccess;
import dev.podplan.api.internal.PlanningService;
import dev.podplan.scenarios.internal.input.BadInputException;
import dev.podplan.scenarios.internal.input.Location;
import picocli.CommandLine.Option;

/** How many cores a command works on. */
final class ThreadOptions {
    private static final int MOST_THREADS = 1024;

    @Option(names = "--threads", paramLabel = "N", description = "Default: every core. Results do not depend on it.")
    private int threads = Runtime.getRuntime().availableProcessors();

    /** The user's own command may open any file that the user can. */
    PlanningService service(Surroundings surroundings) {
        if (threads < 1 || threads > MOST_THREADS) {
            throw new BadInputException(
                    new Location("--threads", 0), "", threads + " must be from 1 to " + MOST_THREADS + ".");
        }
        return new PlanningService(surroundings.home(), surroundings.clock(), threads, FileAccess.ANYWHERE);
    }
}
