package dev.podplan.engine.internal.calibration;

import dev.podplan.engine.internal.units.Bandwidth;
import dev.podplan.engine.internal.units.DataSize;
import java.util.Optional;

/**
 * The peak of one run of nccl-tests.
 *
 * @param usable whether it is a saturated all-reduce over whole nodes, and so stands for the cluster's network
 */
public record NcclPeak(Bandwidth bus, DataSize message, Optional<Integer> ranks, boolean usable) {}
