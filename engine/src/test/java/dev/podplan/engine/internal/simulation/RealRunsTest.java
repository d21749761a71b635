package dev.podplan.engine.internal.simulation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.podplan.engine.internal.result.HourLine;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The field factor, the chance of on-demand nodes, and spot without a handler, each on a run worked out by hand. */
class RealRunsTest {
    @Test
    void theFieldFactorsHoursAreALineOfTheirOwn() {
        // 360 steps of 10 s are one steady hour. At 1.25 they take a quarter more, and the six saves still take 60 s
        // each.
        Outcome outcome = new Sketch(360, 10, 60, 60).fieldFactor(1.25).once();

        assertThat(outcome.hours(HourLine.TRAINING)).isCloseTo(1, within(1e-9));
        assertThat(outcome.hours(HourLine.FIELD_FACTOR)).isCloseTo(0.25, within(1e-9));
        assertThat(outcome.hours().mean()).isCloseTo(1.35, within(1e-9));
    }

    @ParameterizedTest
    @CsvSource({"4000, 0.7, 1, 1", "3000, 0.7, 0.7, 0", "3000, 0, 0, 0", "3000, 1, 1, 0"})
    void aRunThatOutlastsItsReservationIsOnTimeOnlyAsOftenAsOnDemandNodesCome(
            double cutoff, double chance, double onTime, double without) {
        Outcome outcome = new Sketch(360, 10, 60, 0)
                .reserved(0, cutoff)
                .onDemandChance(chance, 5000)
                .once();

        assertThat(outcome.onTime()).isEqualTo(onTime);
        assertThat(outcome.onDemand().onTimeWithout()).isEqualTo(without);
    }

    @Test
    void withoutAHandlerAReclaimLosesTheWorkSinceTheLastSave() {
        // With a mean life M and a save every w, an interval takes M (exp(w / M) - 1) of held time: 1.718 w at w = M.
        Sketch job = new Sketch(36_000, 10, 360, 0).spot(120, 3600, 600);
        Outcome handled = job.run(2000);
        Outcome unhandled = job.withoutHandler().run(2000);

        assertThat(handled.hours().mean() - handled.hours(HourLine.WAITING)).isCloseTo(100, withinPercentage(0.5));
        assertThat(unhandled.hours().mean() - unhandled.hours(HourLine.WAITING))
                .isCloseTo(100 * Math.expm1(1), withinPercentage(1));
    }
}
