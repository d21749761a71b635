package dev.podplan.api;

import dev.podplan.engine.internal.result.EstimateResult;
import dev.podplan.reports.internal.throughput.EstimateReport;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalDouble;

/** How fast each training job is, and whether it fits. */
public final class Estimate extends Answer {
    private final EstimateResult result;

    /**
     * One job on one cluster.
     *
     * @param stepSeconds the median; empty where the job cannot run there
     */
    public record Job(String name, String instance, int nodes, OptionalDouble stepSeconds) {}

    Estimate(EstimateResult result, List<Path> inputs) {
        super(new EstimateReport(result), () -> new EstimateReport(result), inputs);
        this.result = result;
    }

    public List<Job> jobs() {
        return result.jobs().stream()
                .map(job -> new Job(
                        job.name(),
                        job.instance(),
                        job.nodes(),
                        job.fits() ? OptionalDouble.of(job.stepSeconds().orElseThrow()) : OptionalDouble.empty()))
                .toList();
    }
}
