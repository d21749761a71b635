package dev.podplan.reports.internal.throughput;

import static org.assertj.core.api.Assertions.assertThat;

import dev.podplan.engine.internal.hardware.Instance;
import dev.podplan.engine.internal.units.Bandwidth;
import dev.podplan.engine.internal.units.DataSize;
import dev.podplan.engine.internal.units.Uncertain;
import dev.podplan.engine.internal.workload.Training;
import dev.podplan.reports.internal.format.Json;
import dev.podplan.reports.internal.format.Terminal;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import org.junit.jupiter.api.Test;

class EstimateReportTest {
    @Test
    void theSlowStepIsTheLowRate() {
        Instance node = new Instance("node", 8, DataSize.ofGib(80), DataSize.ofGib(512), Bandwidth.ofGbps(400));
        Training training = new Training(
                100,
                OptionalDouble.of(64_000),
                Optional.empty(),
                Optional.empty(),
                true,
                List.of(new Training.Measurement(2, Uncertain.range(1, 4))));
        EstimateReport report = new EstimateReport(
                List.of(EstimateReport.Job.of("a", training, node, 2), EstimateReport.Job.of("b", training, node, 3)));

        String json = Json.render(report.json()).replaceAll("\\s", "");
        assertThat(json)
                .contains(
                        "\"tokens_per_gpu_second\":{\"p10\":1000,\"p50\":2000,\"p90\":4000}",
                        "\"fits\":true",
                        "\"fits\":false");
        assertThat(new Terminal(false).render(report.summary()))
                .contains("2 s a step, 2,000 tokens/s per GPU", "no step time is measured on 3");
    }
}
