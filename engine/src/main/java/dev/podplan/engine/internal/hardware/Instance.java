package dev.podplan.engine.internal.hardware;

import dev.podplan.engine.internal.units.Bandwidth;
import dev.podplan.engine.internal.units.DataSize;

/** A kind of node. The name has no {@code ml.} prefix. */
public record Instance(String name, int gpus, DataSize gpuMemory, DataSize hostMemory, Bandwidth network) {}
