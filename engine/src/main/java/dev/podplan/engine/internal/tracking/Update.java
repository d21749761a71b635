package dev.podplan.engine.internal.tracking;

import dev.podplan.engine.internal.billing.Accounting;
import dev.podplan.engine.internal.billing.Credit;
import dev.podplan.engine.internal.units.Uncertain;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What must change in the approved scenario for it to describe the rest of the run.
 *
 * @param chain whether the jobs can be given as a chain: the first that is not done, and its steps
 * @param next the first job that is not done
 * @param overdue the jobs that are not done and whose own deadline has passed
 * @param allowances in seconds, the jobs whose length is a share of all the training, of which only a part is left
 * @param onDemandRate before any discount, where the bill shows another than the plan's; likewise {@code spotRate}
 * @param extras all of them, where there are more than the plan had
 * @param credits what is left of them, where any have been used
 */
public record Update(
        Instant asOf,
        double spentUsd,
        boolean running,
        boolean chain,
        String next,
        List<String> done,
        List<UnderWay> underWay,
        boolean pastDeadline,
        List<String> overdue,
        Map<String, Uncertain> allowances,
        Optional<Pace> pace,
        Optional<Uncertain> failureRate,
        Optional<Double> onDemandRate,
        Optional<Double> spotRate,
        Optional<List<Accounting.Extra>> extras,
        Optional<List<Credit>> credits) {

    /** A training job has steps, and any other the time that it has run. */
    public record UnderWay(String name, int nodes, Optional<Long> steps, double seconds) {}

    /** A step time that is not {@code logged} follows from the time that the steps have taken. */
    public record Pace(String job, int nodes, Uncertain stepSeconds, Uncertain fieldFactor, boolean logged) {}
}
