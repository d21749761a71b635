package dev.podplan.engine.internal.result;

import java.time.Instant;
import java.util.Optional;

/**
 * How the chosen plan uses what it reserves, and what it costs to outlast that.
 *
 * @param unusedHours usable hours in which no job runs, on average
 * @param doneAtCutoff the share of the training done at the last cut-off, on average over the runs that overrun
 * @param overrunUsd what on-demand nodes cost those runs after that cut-off, on average
 * @param extraDayUsd a day of the whole cluster on demand, with its tax
 * @param lastUsable when the last reserved nodes are taken back; empty without a reservation
 * @param extendBy the last moment to extend what is owned; empty where nothing is
 */
public record ReservationUse(
        double usedHours,
        double unusedHours,
        double doneAtCutoff,
        double overrunUsd,
        double extraDayUsd,
        Optional<Instant> lastUsable,
        Optional<Instant> extendBy) {}
