package dev.podplan.engine.internal.json;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.podplan.engine.internal.ScenarioSketch;
import dev.podplan.engine.internal.evidence.Choice;
import dev.podplan.engine.internal.evidence.Warning;
import dev.podplan.engine.internal.purchase.PurchaseKind;
import dev.podplan.engine.internal.result.Figures;
import dev.podplan.engine.internal.result.LayoutKeys;
import dev.podplan.engine.internal.result.Question;
import dev.podplan.engine.internal.scenario.Job;
import dev.podplan.engine.internal.throughput.Layout;
import dev.podplan.engine.internal.units.Uncertain;
import dev.podplan.engine.internal.workload.Offload;
import dev.podplan.engine.internal.workload.Recompute;
import dev.podplan.engine.internal.workload.Sharding;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class JsonTest {
    private static final ObjectMapper PLAIN = new ObjectMapper();

    @Test
    void figuresReadBackAsTheyWereWritten() throws IOException {
        Job.Train job = ScenarioSketch.training("007", 36_000, Map.of(4, Uncertain.range(8, 12)));
        Figures figures = new ScenarioSketch()
                .jobs(ScenarioSketch.saving(job, 100, Choice.open()), ScenarioSketch.timed("check", 60))
                .storage(Choice.open(), Choice.open())
                .buying(PurchaseKind.ON_DEMAND, PurchaseKind.TRAINING_PLAN)
                .days(3)
                .tax(0.1)
                .deadline(2)
                .result(Question.SIMULATE)
                .chosen();
        String written = Json.write(figures);

        assertThat(written).contains("\"on_demand\":", "\"kind\": \"on-demand\"", "\"deadline\"");
        assertThat(Json.write(Json.read(PLAIN.readTree(written), Figures.class)))
                .isEqualTo(written);
    }

    /** This is what lets a result that was saved before a field was added still open. */
    @Test
    void onlyAnOptionalOrAListMayBeMissing() throws IOException {
        record Sample(double meanUsd, String name, Optional<Instant> latestStart, List<Warning> conditions) {}

        assertThat(Json.read(PLAIN.readTree("{\"mean_usd\": 1, \"name\": \"a\", \"newer\": 2}"), Sample.class))
                .isEqualTo(new Sample(1, "a", Optional.empty(), List.of()));
        for (String damaged : List.of(
                "{\"name\": \"a\"}",
                "{\"mean_usd\": 1}",
                "{\"mean_usd\": null, \"name\": \"a\"}",
                "{\"mean_usd\": 1e99, \"name\": \"a\"}")) {
            assertThatThrownBy(() -> Json.read(PLAIN.readTree(damaged), Sample.class), damaged)
                    .isInstanceOf(JsonMappingException.class);
        }
    }

    @Test
    void aLayoutHasTheKeysThatAScenarioGivesIt() {
        for (Layout layout : List.of(
                new Layout(2, 3, 4, 5, 6, 7, Sharding.HSDP, 8, Recompute.FULL, Offload.ALL),
                new Layout(1, 1, 1, 1, 1, 1, Sharding.ZERO1, 0, Recompute.NONE, Offload.NONE))) {
            assertThat(Json.write(LayoutKeys.of(layout))).isEqualTo(Json.write(layout.settings()));
        }
    }
}
