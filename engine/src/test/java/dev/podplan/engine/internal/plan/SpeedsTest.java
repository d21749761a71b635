package dev.podplan.engine.internal.plan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.podplan.engine.internal.ScenarioSketch;
import dev.podplan.engine.internal.scenario.Job;
import dev.podplan.engine.internal.scenario.Site;
import dev.podplan.engine.internal.throughput.Speed;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SpeedsTest {

    @Test
    void speedsAreKeptUntilThereAreTooMany() {
        Site site = new ScenarioSketch().scenario().sites().get(0);
        Job.Train job = site.trainingJobs().get(0);
        Speeds speeds = new Speeds(10);
        Speed first = speeds.of(job, site.instance()).apply(4);

        assertThat(speeds.of(job.withTraining(job.training().withSteps(5)), site.instance())
                        .apply(4))
                .isSameAs(first);
        assertThat(IntStream.range(5, 20).mapToObj(speeds.of(job, site.instance())))
                .hasSize(15)
                .doesNotContain(first);
        assertThat(speeds.of(job, site.instance()).apply(4)).isNotSameAs(first).isEqualTo(first);
    }
}
