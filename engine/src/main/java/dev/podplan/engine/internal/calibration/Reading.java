package dev.podplan.engine.internal.calibration;

import dev.podplan.engine.internal.evidence.Warning;
import java.util.List;
import java.util.Optional;

/** What one file of measurements says. A job's output may hold more than one part. */
public record Reading(
        String path,
        String kind,
        Optional<Timing> timing,
        Optional<Network> network,
        Optional<History> history,
        List<Warning> warnings) {}
