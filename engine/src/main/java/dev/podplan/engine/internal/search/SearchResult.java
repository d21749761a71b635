package dev.podplan.engine.internal.search;

import dev.podplan.engine.internal.plan.Evaluation;
import dev.podplan.engine.internal.result.Alternative;
import dev.podplan.engine.internal.result.LeftOut;
import dev.podplan.engine.internal.result.Question;
import dev.podplan.engine.internal.result.Verdict;
import dev.podplan.engine.internal.scenario.Scenario;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What the search found, with every simulated run still in it. The analysis makes a plain result of it.
 *
 * @param best the chosen plan, or the closest where none meets the limits
 * @param frontier cheapest first, each plan sooner than the one before
 * @param runnerUp the cheapest use of an offering that meets the limits but loses
 * @param leastUnsearched where there were too many sets of reservations to go through, what those left cost at least
 */
public record SearchResult(
        Question question,
        Scenario scenario,
        Evaluation best,
        List<Rival> rivals,
        List<Rival> frontier,
        List<Verdict> verdicts,
        Optional<Rival> runnerUp,
        List<LeftOut> leftOut,
        Optional<Double> leastUnsearched) {
    /** The plans beside the winner that the scenario would let win. */
    List<Evaluation> allowed() {
        return Stream.of(rivals, frontier, runnerUp.stream().toList())
                .flatMap(List::stream)
                .filter(Rival::isAllowed)
                .map(Rival::evaluation)
                .toList();
    }

    public Optional<Rival> rival(Alternative.Role role) {
        return rivals.stream().filter(rival -> rival.role() == role).findFirst();
    }
}
