package dev.podplan.engine.internal.simulation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.podplan.engine.internal.ScenarioSketch;
import dev.podplan.engine.internal.result.Question;
import dev.podplan.engine.internal.scenario.Job;
import dev.podplan.engine.internal.units.Uncertain;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A seed's draws stay as they are when the scenario gains something that is drawn too. */
class DrawsTest {
    private static final Job.Train TRAINING =
            ScenarioSketch.training("train", 36_000, Map.of(4, Uncertain.range(8, 12)));

    static IntStream seeds() {
        return new Random(7).ints(10);
    }

    private static ScenarioSketch eventful(int seed) {
        return new ScenarioSketch()
                .jobs(TRAINING)
                .with(Assumption.RATE, 200, 800)
                .with(Assumption.REPLACE, 600, 3600)
                .seed(seed)
                .runs(50);
    }

    private static double[] hours(ScenarioSketch sketch) {
        return sketch.best(Question.SIMULATE).outcome().hours().samples();
    }

    /** Neither changes the hours: the cluster idles only after the run, and it has no spare to swap in. */
    @ParameterizedTest
    @MethodSource("seeds")
    void aNewAssumptionChangesNoOtherDraw(int seed) {
        double[] before = hours(eventful(seed));

        assertThat(hours(eventful(seed).with(Assumption.IDLE_AFTER, 60, 6000).with(Assumption.SWAP, 60, 600)))
                .containsExactly(before);
        assertThat(hours(eventful(seed + 1))).isNotEqualTo(before);
    }

    /** Each run of two jobs takes what the same run of each takes alone, whichever comes first. */
    @ParameterizedTest
    @MethodSource("seeds")
    void anAddedJobChangesNoOtherJobsDraws(int seed) {
        Job.Train other = ScenarioSketch.training("other", 9000, Map.of(4, Uncertain.range(5, 9)));
        double[] first = hours(eventful(seed));
        double[] second = hours(eventful(seed).jobs(other));
        double[] sums = IntStream.range(0, first.length)
                .mapToDouble(run -> first[run] + second[run])
                .toArray();

        assertThat(hours(eventful(seed).jobs(TRAINING, other))).containsExactly(sums, within(1e-6));
        assertThat(hours(eventful(seed).jobs(other, TRAINING))).containsExactly(sums, within(1e-6));
    }
}
