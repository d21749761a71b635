package dev.podplan.engine.internal.hardware;

/** What schedules the jobs on a HyperPod cluster. */
public enum Orchestrator {
    SLURM,
    EKS
}
