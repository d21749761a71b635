package dev.podplan.scenarios.internal.configs;

import dev.podplan.engine.internal.units.DataSize;
import dev.podplan.engine.internal.units.Format;
import dev.podplan.scenarios.internal.input.Quantities;
import dev.podplan.scenarios.internal.input.Words;
import java.util.Optional;
import java.util.regex.Pattern;

/** Checks that the checkpoints have room, and a place that outlives a node. */
final class Volumes {
    /** Lustre may fail writes beyond this share of its capacity (S. Bekman, Machine Learning Engineering). */
    private static final double FULL_AT = 0.8;
    /** Where HyperPod mounts a node's EBS volume and its NVMe disks. */
    private static final Pattern LOCAL = Pattern.compile("/(opt/(sagemaker|dlami)|tmp|var|dev/shm)(/.*)?");

    private Volumes() {}

    static void check(Facts facts, Optional<DataSize> checkpoint) {
        Optional<Claim> local = facts.best(Fact.CHECKPOINT_FOLDER)
                .filter(folder -> LOCAL.matcher(folder.value().toString()).matches());
        local.ifPresent(
                folder -> facts.warn(
                        "local-checkpoints",
                        folder.source() + ": saves to "
                                + Words.quoted(folder.value().toString())
                                + ", on the node's own disk, which is lost when the node is replaced. Save to FSx, as the plan assumes."));
        if (checkpoint.isEmpty()) {
            return;
        }
        // The oldest is deleted only after the next is written.
        int held = facts.number(Fact.KEEP).orElse(1) + 1;
        DataSize all = checkpoint.get().times(held);
        String need = "holds " + held + " checkpoints of about " + Format.size(checkpoint.get()) + " while it saves";
        facts.best(Fact.STORAGE_CAPACITY)
                .filter(fsx -> all.bytes() > FULL_AT * bytes(fsx))
                .ifPresent(fsx -> facts.warn(
                        "volume-too-small",
                        fsx.source() + ": FSx has " + fsx.value() + ", but the job " + need
                                + ", and writes may fail at " + Format.percent(FULL_AT)
                                + " full. Keep fewer, or leave storage.capacity out to have it sized."));
        boolean shared = facts.has(Fact.STORAGE_CAPACITY)
                || facts.has(Fact.PROVISIONED_GROUPS)
                || facts.text(Fact.CHECKPOINT_FOLDER).orElse("").contains("fsx");
        int writers =
                facts.is(Fact.SAVE_MODE, "full") ? 1 : facts.number(Fact.NODES).orElse(1);
        if (local.isPresent() || !shared) {
            facts.best(Fact.EBS)
                    .filter(ebs -> all.bytes() / writers > bytes(ebs))
                    .ifPresent(
                            ebs -> facts.warn(
                                    "volume-too-small",
                                    ebs.source() + ": each node's volume has " + ebs.value()
                                            + ", too small for a job that " + need
                                            + ". A failed save loses the work since the last; save to FSx, as the plan assumes."));
        }
    }

    private static double bytes(Claim size) {
        return Quantities.SIZE.parse(size.value().toString()).bytes();
    }
}
