package dev.podplan.engine.internal.workload;

import dev.podplan.engine.internal.evidence.Choice;

/** What a scenario leaves to the layout search. */
public record LayoutChoices(
        Choice<Integer> tp,
        Choice<Integer> pp,
        Choice<Integer> vp,
        Choice<Integer> cp,
        Choice<Integer> ep,
        Choice<Integer> microBatch,
        Choice<Sharding> sharding,
        Choice<Integer> shardGroup,
        Choice<Recompute> recompute,
        Choice<Offload> offload) {
    public static final LayoutChoices OPEN = new LayoutChoices(
            Choice.open(),
            Choice.open(),
            Choice.open(),
            Choice.open(),
            Choice.open(),
            Choice.open(),
            Choice.open(),
            Choice.open(),
            Choice.open(),
            Choice.open());
}
