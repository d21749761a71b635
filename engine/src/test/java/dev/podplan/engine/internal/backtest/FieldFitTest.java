package dev.podplan.engine.internal.backtest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.podplan.engine.internal.units.Percentiles;
import dev.podplan.engine.internal.units.Uncertain;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

class FieldFitTest {
    private static final double[] SCORES = Percentiles.normalScores(200);

    /** Runs that lie at 200 equally likely places of a log-normal, each of its own team. */
    private static List<FieldFit.Excess> spreadLike(double median, double deviation, double alreadyHeld) {
        List<FieldFit.Excess> runs = new ArrayList<>();
        for (double z : SCORES) {
            runs.add(new FieldFit.Excess("team " + z, Math.log(median) + z * deviation, alreadyHeld));
        }
        return runs;
    }

    /** Of a scatter of 0.5, the forecasts already hold 0.3, which leaves √(0.25 − 0.09) = 0.4. */
    @Test
    void takesUpOnlyTheScatterThatTheForecastsLack() {
        Uncertain factor = FieldFit.to(spreadLike(1.3, 0.5, 0.3));

        assertThat(factor.median()).isCloseTo(1.3, within(0.01));
        assertThat(factor.logSpread()).isCloseTo(0.4, within(0.01));
        assertThat(FieldFit.to(spreadLike(1, 0.3, 0.35)).logSpread()).isZero();
    }

    @Test
    void anOutlierPullsNoHarderForLyingFurtherOut() {
        List<FieldFit.Excess> slow = spreadLike(1.3, 0.3, 0.1);
        List<FieldFit.Excess> absurd = new ArrayList<>(slow);
        for (int team = 0; team < 10; team++) {
            slow.add(new FieldFit.Excess("outlier " + team, Math.log(4), 0.1));
            absurd.add(new FieldFit.Excess("outlier " + team, Math.log(400), 0.1));
        }

        assertThat(FieldFit.to(absurd).p90()).isCloseTo(FieldFit.to(slow).p90(), within(0.01));
    }

    @Test
    void aTeamsRunsShareOneVote() {
        List<FieldFit.Excess> once = spreadLike(1.3, 0.3, 0.1);
        List<FieldFit.Excess> often = new ArrayList<>(once);
        once.add(new FieldFit.Excess("prolific", 1, 0.1));
        often.addAll(Collections.nCopies(128, new FieldFit.Excess("prolific", 1, 0.1)));

        assertThat(FieldFit.to(often).p90()).isCloseTo(FieldFit.to(once).p90(), within(0.01));
    }
}
