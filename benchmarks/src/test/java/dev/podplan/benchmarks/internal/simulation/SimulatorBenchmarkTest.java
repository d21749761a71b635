package dev.podplan.benchmarks.internal.simulation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.List;
import org.junit.jupiter.api.Test;

class SimulatorBenchmarkTest {
    /** A run's standard deviation is 0.8% of its length, so the mean of 1,000 has 0.025%. */
    @Test
    void allContendersDoTheSameWork() {
        double exact = Work.SAVES * (Work.MTBF + Work.RECOVERY) * Math.expm1(Work.PERIOD / Work.MTBF);
        SimulatorBenchmark benchmark = new SimulatorBenchmark();

        List<Double> means = List.of(
                benchmark.podplan(),
                benchmark.podplanOnTwoThreads(),
                benchmark.ssjEverySave(),
                benchmark.ssjJumping(),
                benchmark.bareLoop());
        benchmark.close();

        assertThat(means).allSatisfy(mean -> assertThat(mean).isCloseTo(exact, withinPercentage(0.1)));
    }
}
