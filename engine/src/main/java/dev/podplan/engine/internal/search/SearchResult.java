package dev.podplan.engine.internal.search;

import dev.podplan.engine.internal.plan.Evaluation;
import dev.podplan.engine.internal.result.Alternative;
import dev.podplan.engine.internal.result.LeftOut;
import dev.podplan.engine.internal.result.Question;
import dev.podplan.engine.internal.result.Verdict;
import dev.podplan.engine.internal.scenario.Scenario;
import java.util.List;
import java.util.Optional;

/**
 * What the search found, with every simulated run still in it. The analysis makes a plain result of it.
 *
 * @param best the chosen plan, or the closest where none meets the limits
 * @param frontier cheapest first, each plan sooner than the one before
 * @param runnerUp the cheapest use of an offering that meets the limits but loses
 */
public record SearchResult(
        Question question,
        Scenario scenario,
        Evaluation best,
        List<Rival> rivals,
        List<Rival> frontier,
        List<Verdict> verdicts,
        Optional<Rival> runnerUp,
        List<LeftOut> leftOut) {

    public Optional<Rival> rival(Alternative.Role role) {
        return rivals.stream().filter(rival -> rival.role() == role).findFirst();
    }
}
