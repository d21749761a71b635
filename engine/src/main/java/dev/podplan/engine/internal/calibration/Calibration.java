package dev.podplan.engine.internal.calibration;

import dev.podplan.engine.internal.evidence.Warning;
import dev.podplan.engine.internal.units.Uncertain;
import java.util.List;
import java.util.Optional;

/**
 * What a set of files says together.
 *
 * @param failureRate per 1000 node-days, the prior included
 * @param lines the part of a scenario that they settle; empty where they settle nothing
 */
public record Calibration(
        List<Reading> readings, Optional<Uncertain> failureRate, String lines, List<Warning> warnings) {}
