package dev.podplan.engine.internal.scenario;

import dev.podplan.engine.internal.billing.Accounting;
import dev.podplan.engine.internal.programme.Programme;
import dev.podplan.engine.internal.units.Seconds;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * What a user wants trained, within which limits, and where it may run.
 *
 * @param start what all hours count from: the earliest start, or the moment of a replan
 * @param unusable listed sites that cannot be used, each with its reason
 */
public record Scenario(
        String name,
        ZoneId timezone,
        Instant start,
        Limits limits,
        long seed,
        int runs,
        List<Site> sites,
        List<Exclusion> unusable,
        Accounting accounting,
        Optional<Progress> progress) {

    public Scenario withSites(List<Site> others) {
        return new Scenario(name, timezone, start, limits, seed, runs, others, unusable, accounting, progress);
    }

    public Scenario withEachSite(UnaryOperator<Site> change) {
        return withSites(sites.stream().map(change).toList());
    }

    public Scenario withRuns(int count) {
        return new Scenario(name, timezone, start, limits, seed, count, sites, unusable, accounting, progress);
    }

    /** The same scenario with no deadline and no budget. */
    public Scenario unlimited() {
        Limits none = new Limits(Optional.empty(), Optional.empty(), limits.confidence(), limits.tolerance());
        return new Scenario(name, timezone, start, none, seed, runs, sites, unusable, accounting, progress)
                .withEachSite(site -> site.withProgramme(Programme::withoutDeadlines));
    }

    public Scenario withSeed(long other) {
        return new Scenario(name, timezone, start, limits, other, runs, sites, unusable, accounting, progress);
    }

    /** Whether the run is under way and holds its nodes now. */
    public boolean running() {
        return progress.filter(Progress::running).isPresent();
    }

    /** Of the first job; 0 for a run not yet begun, and for a programme, whose copies each say it. */
    public long stepsDone() {
        return progress.map(Progress::stepsDone).orElse(0L);
    }

    /** About the largest bill before credits that keeps to the budget; infinite without one. */
    public double billWithinBudget() {
        return limits.budget()
                .map(budget -> accounting.billWithin(budget, limits.confidence()))
                .orElse(Double.POSITIVE_INFINITY);
    }

    /** Infinite without a deadline. */
    public double deadlineSeconds() {
        return limits.deadline()
                .map(deadline -> Seconds.between(start, deadline))
                .orElse(Double.POSITIVE_INFINITY);
    }

    public Instant afterHours(double hours) {
        return Seconds.after(start, hours * Seconds.HOUR);
    }
}
