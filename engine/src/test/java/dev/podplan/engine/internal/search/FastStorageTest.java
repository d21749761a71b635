package dev.podplan.engine.internal.search;

import static org.assertj.core.api.Assertions.assertThat;

import dev.podplan.engine.internal.ScenarioSketch;
import dev.podplan.engine.internal.evidence.Choice;
import dev.podplan.engine.internal.plan.Evaluation;
import dev.podplan.engine.internal.purchase.PurchaseKind;
import dev.podplan.engine.internal.result.Question;
import dev.podplan.engine.internal.storage.Interval;
import dev.podplan.engine.internal.units.Uncertain;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/**
 * 1,002 hours of steps with 1,002 saves of 250 GB. At 70% of 100.8 TiB, tier 125 writes them in 7.9 hours and tier 250
 * in 3.9, for $1,400 more. That is more than a day of the nodes costs, so it pays only where 42 days must be met.
 */
class FastStorageTest {
    @Test
    void itIsNotBoughtForHoursThatNothingHangsOn() {
        assertThat(tier(run().deadline(60))).isEqualTo(125);
    }

    @Test
    void itIsBoughtWhereNothingElseMeetsTheDeadline() {
        assertThat(tier(run().deadline(42))).isEqualTo(250);
    }

    @Test
    void itIsBoughtWhereNothingElseFitsIntoAPlanOfAGivenLength() {
        assertThat(tier(run().buying(PurchaseKind.TRAINING_PLAN).days(42))).isEqualTo(250);
    }

    private static ScenarioSketch run() {
        return new ScenarioSketch()
                .jobs(ScenarioSketch.saving(
                        ScenarioSketch.training("train", 360_720, Map.of(4, Uncertain.exactly(10))),
                        250,
                        Choice.of(new Interval.Steps(360))))
                .storage(new Choice.OneOf<>(List.of(125, 250)), Choice.of(100_800));
    }

    private static int tier(ScenarioSketch sketch) {
        Evaluation best = sketch.best(Question.PLAN);
        assertThat(best.meetsLimits()).isTrue();
        return best.config().storage().orElseThrow().tier();
    }
}
