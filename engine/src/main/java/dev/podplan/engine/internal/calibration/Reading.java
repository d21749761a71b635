package dev.podplan.engine.internal.calibration;

import dev.podplan.engine.internal.evidence.Warning;
import dev.podplan.engine.internal.units.Period;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * What one file of measurements says. A job's output may hold more than one part.
 *
 * @param attemptTimes when some job of a history was running, taking its times to be in UTC
 * @param stillRunningAt when the history was listed, if a job was running then
 */
public record Reading(
        String path,
        String kind,
        Optional<Timing> timing,
        Optional<NcclPeak> network,
        Optional<History> history,
        List<Period> attemptTimes,
        Optional<Instant> stillRunningAt,
        List<Warning> warnings) {}
