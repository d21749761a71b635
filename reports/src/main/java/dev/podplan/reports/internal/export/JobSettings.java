package dev.podplan.reports.internal.export;

import dev.podplan.engine.internal.result.Deployment;
import dev.podplan.engine.internal.result.JobOutline;
import dev.podplan.engine.internal.storage.CheckpointMode;
import dev.podplan.engine.internal.throughput.Layout;
import dev.podplan.engine.internal.workload.Framework;
import dev.podplan.engine.internal.workload.Workload;

/**
 * One planned job, as its trainer needs to know it.
 *
 * @param name fit for a file and a shell
 * @param model a preset's name, or else a placeholder
 */
record JobSettings(String name, Deployment.TrainingRun run, int gpusPerNode, String model) {

    JobOutline.TrainingJob plan() {
        return run.outline();
    }

    /** Without a model, a job has no workload and no layout. */
    boolean modelled() {
        return run.layout().isPresent();
    }

    Workload workload() {
        return run.workload().orElseThrow();
    }

    Layout layout() {
        return run.layout().orElseThrow();
    }

    boolean uses(Framework framework) {
        return modelled() && workload().software().framework() == framework;
    }

    long replicas() {
        return (long) plan().nodes() * gpusPerNode / layout().gpusPerReplica();
    }

    /** Micro-batches a step, on each copy of the model. */
    long accumulation() {
        return (long) Math.ceil((double) workload().globalBatch() / (replicas() * layout().microBatch()));
    }

    boolean fp8() {
        return workload().precision() == Workload.Precision.FP8;
    }

    /** The 16-bit type, which FP8 training needs too. */
    String halfPrecision() {
        return workload().precision() == Workload.Precision.FP16 ? "fp16" : "bf16";
    }

    CheckpointMode saveMode() {
        return plan().checkpoint().mode();
    }

    boolean savesInBackground() {
        return saveMode().inBackground();
    }

    int keep() {
        return run.keep();
    }

    String modelFolder() {
        return "/fsx/models/" + model;
    }

    String checkpointFolder() {
        return "/fsx/checkpoints/" + name;
    }
}
