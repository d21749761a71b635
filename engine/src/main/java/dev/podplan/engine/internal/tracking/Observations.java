package dev.podplan.engine.internal.tracking;

import dev.podplan.engine.internal.billing.Bill;
import dev.podplan.engine.internal.calibration.Calibration;
import dev.podplan.engine.internal.calibration.Exposure;
import dev.podplan.engine.internal.calibration.History;
import dev.podplan.engine.internal.calibration.PilotLimits;
import dev.podplan.engine.internal.calibration.Timing;
import dev.podplan.engine.internal.units.Period;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * All that is known of the run.
 *
 * @param asOf empty where the user gave no time
 * @param job the one that the logs and a bare number of steps are about
 * @param stepsOf the steps of jobs that the user has named
 * @param done jobs that the user says are complete
 * @param limits what a measurement leaves open
 */
public record Observations(
        Optional<Instant> asOf,
        Instant now,
        Optional<String> job,
        Optional<Long> steps,
        Map<String, Long> stepsOf,
        List<String> done,
        Calibration calibration,
        Optional<Bill> bill,
        PilotLimits limits) {

    List<Timing> timings() {
        return calibration.readings().stream()
                .flatMap(reading -> reading.timing().stream())
                .toList();
    }

    /** As the user gives it, or else the furthest in the logs. */
    Optional<Long> lastStep() {
        return steps.or(() ->
                timings().stream().flatMap(timing -> timing.lastStep().stream()).max(Comparator.naturalOrder()));
    }

    /** The steady step. A log counts by its number of readings, since a run that restarts leaves several. */
    Optional<Double> stepSeconds() {
        List<Timing> timed =
                timings().stream().filter(timing -> timing.range().isPresent()).toList();
        double readings = timed.stream().mapToDouble(Timing::samples).sum();
        return timed.stream()
                .map(timing -> timing.stepSeconds().orElseThrow() * ((double) timing.samples() / readings))
                .reduce(Double::sum);
    }

    /** When some job was running, by the job histories. */
    List<Period> attemptTimes() {
        return Period.union(calibration.readings().stream()
                .flatMap(reading -> reading.attemptTimes().stream())
                .toList());
    }

    /** When the histories end, if a job was still running then. They say nothing of the time since. */
    Optional<Instant> historyBreaksOff() {
        return calibration.readings().stream()
                .flatMap(reading -> reading.stillRunningAt().stream())
                .filter(listed -> attemptTimes().stream()
                        .noneMatch(attempt -> attempt.from().isAfter(listed)))
                .max(Instant::compareTo);
    }

    Exposure exposure() {
        return calibration.readings().stream()
                .flatMap(reading -> reading.history().stream())
                .map(History::exposure)
                .reduce(Exposure.NONE, Exposure::plus);
    }
}
