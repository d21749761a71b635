package dev.podplan.reports.internal.export;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.podplan.engine.internal.json.Json;
import dev.podplan.engine.internal.storage.CheckpointMode;
import dev.podplan.engine.internal.throughput.Layout;
import dev.podplan.engine.internal.units.Format;
import dev.podplan.engine.internal.workload.Framework;
import dev.podplan.engine.internal.workload.Offload;
import dev.podplan.engine.internal.workload.Sharding;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A job's sbatch script or, for EKS, the command that its pods run, with DeepSpeed's settings where it uses them.
 *
 * @param sizes the numbers of nodes that are in use at one time or another
 */
record LaunchScript(JobSettings job, boolean slurm, List<Integer> sizes) {

    /** After a node is replaced, Slurm's variables still list the old one, so each start asks for the first node anew. */
    private static final String SRUN = """
            srun --auto-resume=1 bash -c '
              head=$(scontrol show hostnames "$(squeue -h -j "$SLURM_JOB_ID" -o %N)" | head -n 1)
              exec "$0" --rdzv_backend=c10d --rdzv_id="$SLURM_JOB_ID" --rdzv_endpoint="$head:29500" "$@"' \\
              torchrun""";

    Map<String, String> files() {
        Map<String, String> files = new LinkedHashMap<>();
        files.put(job.name() + (slurm ? ".sbatch" : ".sh"), script());
        if (job.uses(Framework.DEEPSPEED)) {
            files.put(job.name() + ".deepspeed.json", Json.write(deepSpeed()));
        }
        return files;
    }

    private String script() {
        Trainer trainer = Trainer.of(job);
        List<String> lines = new ArrayList<>(List.of("#!/bin/bash"));
        if (slurm) {
            Stream.of(
                            "job-name=" + job.name(),
                            "partition=" + ClusterFiles.PARTITION,
                            "nodes=" + job.plan().nodes(),
                            "ntasks-per-node=1",
                            "exclusive")
                    .forEach(flag -> lines.add("#SBATCH --" + flag));
        }
        lines.add("");
        lines.add("# Written by podplan, with flags for " + trainer.label() + ". Fill in each "
                + ClusterFiles.PLACEHOLDER + ", and add your data and optimizer.");
        lines.add("# The plan expects about "
                + Format.duration(job.plan().stepSeconds())
                + " a step. Check that with podplan calibrate.");
        trainer.needs().forEach(need -> lines.add("# Yours to set up: " + need + "."));
        List<String> fewer = sizes.stream()
                .filter(nodes -> nodes < job.plan().nodes())
                .map(Object::toString)
                .toList();
        if (!fewer.isEmpty()) {
            lines.add(
                    "# Yours to set up: this is for " + Format.count(job.plan().nodes(), "node")
                            + ", and at times the plan works on " + Format.list(fewer)
                            + ". podplan estimate gives the layout for each size.");
        }
        if (!slurm) {
            lines.add("# Run it in a PyTorchJob of " + Format.count(job.plan().nodes(), "pod")
                    + " annotated sagemaker.amazonaws.com/enable-job-auto-resume: \"true\".");
        }
        lines.add("");
        lines.add("export FI_PROVIDER=efa");
        if (trainer.flags().stream().anyMatch(flag -> flag.startsWith("--fsdp "))) {
            lines.add("export FSDP_STATE_DICT_TYPE=" + (job.saveMode() == CheckpointMode.FULL ? "FULL" : "SHARDED")
                    + "_STATE_DICT");
        }
        lines.add("");
        lines.add((slurm ? SRUN : "torchrun") + " --nnodes=" + job.plan().nodes() + " --nproc_per_node="
                + job.gpusPerNode() + " \\");
        lines.add("  " + String.join(" \\\n  ", trainer.flags()));
        return String.join("\n", lines) + "\n";
    }

    private ObjectNode deepSpeed() {
        Layout layout = job.layout();
        int stage = switch (layout.sharding()) {
            case NONE -> 0;
            case ZERO1 -> 1;
            case ZERO2 -> 2;
            case ZERO3, HSDP -> 3;
        };
        ObjectNode settings = Json.object()
                .put("train_batch_size", "auto")
                .put("train_micro_batch_size_per_gpu", layout.microBatch())
                .put("gradient_accumulation_steps", job.accumulation());
        settings.putObject(job.halfPrecision()).put("enabled", true);
        ObjectNode zero =
                settings.putObject("zero_optimization").put("stage", stage).put("overlap_comm", true);
        if (layout.sharding() == Sharding.HSDP) {
            zero.put("mics_shard_size", layout.shardGroup());
        }
        if (layout.offload() != Offload.NONE) {
            zero.putObject("offload_optimizer").put("device", "cpu");
        }
        if (layout.offload() == Offload.ALL) {
            zero.putObject("offload_param").put("device", "cpu");
        }
        if (layout.tp() > 1) {
            settings.putObject("tensor_parallel").put("autotp_size", layout.tp());
        }
        return settings;
    }
}
