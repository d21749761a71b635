package dev.podplan.engine.internal.search;

import dev.podplan.engine.internal.plan.Evaluation;
import dev.podplan.engine.internal.plan.Plan;
import dev.podplan.engine.internal.scenario.Scenario;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** The winner of a search, confirmed on fresh draws. */
final class Selection {
    /** How many winners may give way before the closest of them is reported. */
    private static final int MOST_TRIES = 8;

    private static final int SAFE_TRIES = 3;

    /** How many cheaper plans that just missed a limit on the search's draws are tried on the fresh ones. */
    private static final int MOST_NEAR_MISSES = 2;

    private final Search search;
    private final Scenario scenario;
    private final Map<Candidate, Evaluation> evaluated = new HashMap<>();
    private Candidate winner;

    /** Whether there was nothing to choose from. */
    private final boolean alone;

    /**
     * The best plan, or the best assured one where that leans on on-demand nodes that nobody has vouched for.
     *
     * <p>Say that 10 reserved days and an on-demand tail cost $229,000, and 12 reserved days $254,000. On a scarce instance
     * type the second wins, unless it misses a limit: with a budget of $250,000 the first is all that is left.
     */
    static Selection of(Search search, Predicate<Candidate> wanted) {
        // Where the first look already shows that the cheapest plan will not do, it need not be found exactly.
        boolean plain = search.space().clusterSizes().size() > 1 && search.leansForDays();
        return (plain ? assured(search, wanted) : Optional.<Selection>empty()).orElseGet(() -> {
            Selection cheapest = new Selection(search, wanted);
            boolean settled = plain
                    || cheapest.alone
                    || !cheapest.best().meetsLimits()
                    || !cheapest.best().wantsAssuring(search.scenario().limits());
            return settled ? cheapest : assured(search, wanted).orElse(cheapest);
        });
    }

    private static Optional<Selection> assured(Search search, Predicate<Candidate> wanted) {
        return Optional.of(new Selection(search.requiringAssurance(), wanted))
                .filter(found -> found.best().meetsLimits() && !found.best().leansUnvouched());
    }

    private Selection(Search search, Predicate<Candidate> wanted) {
        this.search = search;
        this.scenario = search.scenario();
        SearchSpace space = search.space();
        List<Candidate> few = space.clusterSizes().size() == 1
                ? space.candidates(space.clusterSizes()).stream().filter(wanted).toList()
                : List.of();
        this.alone = few.size() == 1;
        this.winner = alone ? few.get(0) : confirmed(finalists(wanted));
        evaluated.computeIfAbsent(winner, candidate -> evaluate(candidate.plan(), scenario.runs()));
        search.fine().all().stream()
                .filter(score ->
                        !score.feasible() && score.margin() >= -search.fine().doubt() && wanted.test(score.candidate()))
                .filter(score -> !best().meetsLimits() || isFarCheaper(score.cost()))
                .sorted(Comparator.comparingDouble(Score::margin).reversed())
                .limit(MOST_NEAR_MISSES)
                .toList()
                .forEach(score -> challenge(score.candidate()));
        dropSpareDays();
    }

    /** Where runs are long, the reported draws are many more than the search's, and may show that a shorter plan holds. */
    private void dropSpareDays() {
        int spare =
                best().assured() && !alone && scenario.runs() > search.fine().runs() ? -search.daysLacking(best()) : 0;
        if (spare < 1) {
            return;
        }
        search.allowedNeighbour(search.fine().score(winner), -spare).ifPresent(shorter -> {
            Evaluation fresh = evaluate(shorter.plan(), scenario.runs());
            if (fresh.meetsLimits() && fresh.assured() && fresh.rankedCost() < best().rankedCost()) {
                evaluated.put(shorter, fresh);
                winner = shorter;
            }
        });
    }

    /**
     * Makes the best of some plans the winner, if it beats the present one on the draws that are reported, and says whether
     * it did. The search judges on other draws, so without this a plan shown beside the winner could look better.
     */
    boolean givesWayTo(List<Evaluation> allowed) {
        return allowed.stream()
                .filter(this::isBeatenBy)
                .sorted(Comparator.comparingDouble(Evaluation::rankedCost))
                .anyMatch(other -> challenge(search.space()
                        .candidate(
                                search.space().has(other.config())
                                        ? other.config()
                                        : winner.plan().config(),
                                other.asPlanned())));
    }

    private boolean challenge(Candidate other) {
        evaluated.put(other, evaluate(other.plan(), scenario.runs()));
        boolean beaten = isBeatenBy(evaluation(other)) && !search.tooShort(evaluation(other));
        winner = beaten ? other : winner;
        return beaten;
    }

    boolean isBeatenBy(Evaluation other) {
        Evaluation best = best();
        if (!other.meetsLimits() || !best.meetsLimits()) {
            return other.meetsLimits();
        }
        return other.leansUnvouched()
                ? best.leansUnvouched() && isFarCheaper(other.rankedCost())
                : best.wantsAssuring(scenario.limits()) || isFarCheaper(other.rankedCost());
    }

    private boolean isFarCheaper(double cost) {
        return cost * (1 + scenario.limits().tolerance()) + Losses.HALF_A_DOLLAR < best().rankedCost();
    }

    Search search() {
        return search;
    }

    Candidate winner() {
        return winner;
    }

    Evaluation best() {
        return evaluation(winner);
    }

    /** On the first of the winner's draws: all of them, unless that would take long. */
    Evaluation evaluation(Candidate candidate) {
        return evaluated.computeIfAbsent(candidate, key -> evaluation(key.plan()));
    }

    /**
     * The same without keeping it, for the many plans of which only a figure or two are shown. One that is interrupted
     * far more often than the rest, as on spot nodes, gets fewer runs.
     */
    Evaluation evaluationOnce(Candidate candidate) {
        Evaluation known = evaluated.get(candidate);
        int affordable = Effort.SIDE.runs(candidate.estimate().work());
        return known == null ? evaluate(candidate.plan(), Math.min(sideRuns(), affordable)) : known;
    }

    Evaluation evaluation(Plan plan) {
        return evaluate(plan, sideRuns());
    }

    int sideRuns() {
        return Math.min(scenario.runs(), search.runs(Effort.SIDE));
    }

    private List<Score> finalists(Predicate<Candidate> wanted) {
        search.explore();
        Predicate<Candidate> allowed =
                search.coarse().all().stream().map(Score::candidate).anyMatch(wanted) ? wanted : candidate -> true;
        return new Finalists(search).refine(allowed);
    }

    /** A winner that misses a limit on the fresh draws gives way to the next. One that is too short is lengthened. */
    private Candidate confirmed(List<Score> finalists) {
        List<Score> left = new ArrayList<>(finalists);
        Score first = Ranking.best(left, scenario.limits().tolerance());
        Score next = first;
        for (int tries = 0; tries < MOST_TRIES && next.feasible(); tries++) {
            Candidate candidate = next.candidate();
            Evaluation fresh = evaluated.computeIfAbsent(candidate, key -> evaluate(key.plan(), scenario.runs()));
            if (fresh.meetsLimits() && !search.tooShort(fresh)) {
                return candidate;
            }
            left.remove(next);
            int days = search.tooShort(fresh) ? search.daysShort(fresh) : 1;
            search.allowedNeighbour(next, days).map(search.fine()::score).ifPresent(longer -> {
                left.removeIf(other -> search.tooShort(fresh) && isShorterOfSameSize(other, longer));
                if (!left.contains(longer) && !evaluated.containsKey(longer.candidate())) {
                    left.add(longer);
                }
            });
            // The last tries go to plans with room to spare, or all of them could go to one size that is only just in
            // time.
            if (tries + 1 >= MOST_TRIES - SAFE_TRIES && left.stream().anyMatch(this::hasRoom)) {
                left.removeIf(score -> !hasRoom(score));
            }
            if (left.isEmpty()) {
                break;
            }
            next = Ranking.best(left, scenario.limits().tolerance());
        }
        return first.candidate();
    }

    private boolean hasRoom(Score score) {
        return score.margin() >= search.fine().doubt();
    }

    private static boolean isShorterOfSameSize(Score one, Score other) {
        return one.candidate().clusterSize().equals(other.candidate().clusterSize())
                && one.plan().purchase().days() < other.plan().purchase().days();
    }

    private Evaluation evaluate(Plan plan, int runs) {
        return Evaluation.of(scenario, plan, search.models(), runs, search.workers());
    }
}
