package dev.podplan.scenarios.internal.logs;

import dev.podplan.engine.internal.calibration.Drift;
import dev.podplan.engine.internal.calibration.History;
import dev.podplan.engine.internal.calibration.NcclPeak;
import dev.podplan.engine.internal.calibration.Reading;
import dev.podplan.engine.internal.calibration.Timing;
import dev.podplan.engine.internal.evidence.Warning;
import dev.podplan.engine.internal.units.Period;
import dev.podplan.scenarios.internal.input.Location;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Gathers what the formats find in one file. The first timing, network and history reported are kept. */
final class Findings {
    private final Location file;
    private final Hints hints;
    private final Drift drift;
    private final List<Warning> warnings = new ArrayList<>();
    private @Nullable Timing timing;
    private @Nullable NcclPeak network;
    private @Nullable History history;
    private List<Period> attemptTimes = List.of();
    private Optional<Instant> stillRunningAt = Optional.empty();
    private @Nullable String refusal;

    Findings(Location file, Hints hints, Drift drift) {
        this.file = file;
        this.hints = hints;
        this.drift = drift;
    }

    Hints hints() {
        return hints;
    }

    Drift drift() {
        return drift;
    }

    boolean hasTiming() {
        return timing != null;
    }

    boolean isEmpty() {
        return timing == null && network == null && history == null;
    }

    void add(Timing found) {
        timing = found;
    }

    void add(NcclPeak found) {
        network = found;
    }

    void add(History found, List<Period> times, Optional<Instant> runningAt) {
        history = found;
        attemptTimes = times;
        stillRunningAt = runningAt;
    }

    void warn(String code, String message) {
        warnings.add(new Warning(code, file + ": " + message));
    }

    /** Says why a file of a known format is of no use, in case no other format finds anything in it. */
    void refuse(String cause) {
        refusal = refusal == null ? cause : refusal;
    }

    Optional<String> refusal() {
        return Optional.ofNullable(refusal);
    }

    Reading reading(String kind) {
        return new Reading(
                file.source(),
                kind,
                Optional.ofNullable(timing),
                Optional.ofNullable(network),
                Optional.ofNullable(history),
                attemptTimes,
                stillRunningAt,
                List.copyOf(warnings));
    }
}
