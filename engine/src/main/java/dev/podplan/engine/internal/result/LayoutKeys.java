package dev.podplan.engine.internal.result;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.podplan.engine.internal.throughput.Layout;
import dev.podplan.engine.internal.workload.Offload;
import dev.podplan.engine.internal.workload.Recompute;
import dev.podplan.engine.internal.workload.Sharding;
import java.util.Optional;

/** How a job is spread over its GPUs, by the keys that a scenario has under layout. */
@JsonInclude(JsonInclude.Include.NON_ABSENT)
public record LayoutKeys(
        int tp,
        int pp,
        int vp,
        int cp,
        int ep,
        Sharding sharding,
        Optional<Integer> shardGroup,
        Recompute recompute,
        int microBatch,
        Optional<Offload> offload) {

    public static LayoutKeys of(Layout layout) {
        return new LayoutKeys(
                layout.tp(),
                layout.pp(),
                layout.vp(),
                layout.cp(),
                layout.ep(),
                layout.sharding(),
                layout.sharding() == Sharding.HSDP ? Optional.of(layout.shardGroup()) : Optional.empty(),
                layout.recompute(),
                layout.microBatch(),
                Optional.of(layout.offload()).filter(offload -> offload != Offload.NONE));
    }
}
