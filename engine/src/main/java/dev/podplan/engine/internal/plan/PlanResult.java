package dev.podplan.engine.internal.plan;

import dev.podplan.engine.internal.evidence.Setting;
import dev.podplan.engine.internal.evidence.Warning;
import dev.podplan.engine.internal.scenario.Exclusion;
import dev.podplan.engine.internal.scenario.Scenario;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The answer of {@code plan}, {@code simulate} or {@code reserve}, from which every format is made.
 *
 * @param best the chosen plan, or the closest where none meets the limits
 * @param frontier cheapest first, each plan sooner than the one before
 */
public record PlanResult(
        Question question,
        Scenario scenario,
        Evaluation best,
        List<Alternative> alternatives,
        List<Evaluation> frontier,
        List<Verdict> verdicts,
        List<Exclusion> excluded,
        List<Warning> warnings) {

    public Optional<Alternative> alternative(Alternative.Role role) {
        return alternatives.stream().filter(other -> other.role() == role).findFirst();
    }

    /** Every key in force, with each decision fixed at the chosen plan's value. */
    public List<Setting> settings() {
        return PlanSettings.of(best);
    }

    public PlanResult warnedOf(List<Warning> more) {
        return new PlanResult(
                question,
                scenario,
                best,
                alternatives,
                frontier,
                verdicts,
                excluded,
                Stream.concat(more.stream(), warnings.stream()).toList());
    }
}
