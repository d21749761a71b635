package dev.podplan.scenarios.internal.logs;

import dev.podplan.scenarios.internal.input.Location;

/**
 * One kind of log. A new instance sees every line of a file, most of them meant for another format, and may keep only
 * a bounded amount of what it sees.
 */
interface LogFormat {
    /** The {@code kind} in results. */
    String kind();

    /** Takes a line without colour codes, but with whatever a launcher put in front of it. */
    void read(String line, Location place);

    /** Reports what the file said; nothing if it is not of this format. */
    void finish(Findings findings);
}
