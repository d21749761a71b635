package dev.podplan.serve.internal;

import dev.podplan.reports.internal.plan.Shell;
import dev.podplan.scenarios.internal.scenario.ScenarioSource;
import dev.podplan.scenarios.internal.scenario.ScenarioText;
import java.time.Instant;
import java.util.Optional;

/**
 * What the page asks.
 *
 * @param job the one that {@code afford} lengthens, where the user has picked one
 */
record Query(ScenarioText scenario, Command command, Optional<String> job) {
    /** Whether the scenario starts whenever it is read, so that its figures depend on the clock. */
    boolean startsNow() {
        return scenario.source().stated("start").isEmpty();
    }

    /** A scenario that starts now is given this start instead. */
    ScenarioSource source(Optional<Instant> start) {
        return start.filter(given -> startsNow())
                .map(given -> scenario.source().set("start", given.toString(), "the baseline"))
                .orElseGet(scenario::source);
    }

    /** Whether the same answer will do, as it does after the scenario is saved under another name. */
    boolean asksTheSameAs(Query other) {
        return command == other.command
                && scenario.text().equals(other.scenario.text())
                && scenario.directory().equals(other.scenario.directory())
                && (command != Command.AFFORD || job.equals(other.job));
    }

    /** The command that gives the same figures. A scenario that is in no file is part of it. */
    String commandLine(Instant start, Optional<String> file) {
        String line = "cd " + Shell.word(scenario.directory().toString()) + " && podplan " + command.word() + " "
                + file.map(name -> Shell.word(name.startsWith("-") ? "./" + name : name))
                        .orElse("-")
                + job.filter(name -> command == Command.AFFORD)
                        .map(name -> " --job " + Shell.word(name))
                        .orElse("")
                + (startsNow() ? " --set start=" + start : "");
        if (file.isPresent()) {
            return line;
        }
        String end = "SCENARIO";
        while (scenario.text().contains(end)) {
            end += "_END";
        }
        return line + " <<'" + end + "'\n" + scenario.text().stripTrailing() + "\n" + end;
    }
}
