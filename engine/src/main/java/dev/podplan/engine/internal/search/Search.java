package dev.podplan.engine.internal.search;

import dev.podplan.engine.internal.market.Aim;
import dev.podplan.engine.internal.plan.Evaluation;
import dev.podplan.engine.internal.plan.Lengths;
import dev.podplan.engine.internal.plan.RunModels;
import dev.podplan.engine.internal.result.Limit;
import dev.podplan.engine.internal.scenario.Scenario;
import dev.podplan.engine.internal.simulation.Assumption;
import dev.podplan.engine.internal.simulation.Workers;
import dev.podplan.engine.internal.units.Seconds;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Narrows a space to its best plans in three looks: every size in its likeliest configurations; then every
 * configuration of the best sizes; then the finalists on many more draws.
 */
final class Search {
    /** How many sizes have all their configurations tried, by each of three ways to rank them. */
    private static final int BEST_SIZES = 6;

    /** Faster storage or more spares might make up for a plan's missing the limits by this share. */
    private static final double NEARLY = 0.05;

    /** How far a mean cost on the coarse draws may be off. */
    private static final double COST_DOUBT = 0.01;

    /** A climb begins with strides of about this fraction of the plan. */
    private static final int FIRST_STRIDES = 32;

    private static final int FINAL_SIZES = 4;
    private static final int FINALISTS_PER_SIZE = 4;

    /** Contenders that are cheaper than the best finalist get a closer look too, so many at a time. */
    private static final int SECOND_LOOKS = 6;

    private final Scenario scenario;
    private final SearchSpace space;
    private final RunModels models;
    private final Workers workers;
    private final Scorer coarse;
    private final Scorer fine;
    private final double runWork;

    private final boolean assuredOnly;

    Search(Scenario scenario, SearchSpace space, RunModels models, Workers workers, Effort finalists) {
        this.scenario = scenario;
        this.space = space;
        this.models = models;
        this.workers = workers;
        double[] interruptions = space.clusterSizes().stream()
                .mapToDouble(clusterSize -> space.estimates(clusterSize).get(0).interruptions())
                .sorted()
                .toArray();
        double windows = scenario.sites().get(0).cluster().schedule().isPresent()
                ? 10 * space.estimates(space.clusterSizes().get(0)).get(0).seconds() / Seconds.DAY
                : 0;
        this.runWork = Effort.RUN_OVERHEAD
                + Math.min(ConfigEstimates.MOST_INTERRUPTIONS, interruptions[interruptions.length / 2] + windows);
        this.coarse = new Scorer(scenario, models, runs(Effort.COARSE), workers);
        this.fine = new Scorer(scenario, models, runs(finalists), workers);

        this.assuredOnly = false;
    }

    private Search(Search other) {
        this.scenario = other.scenario;
        this.space = other.space;
        this.models = other.models;
        this.workers = other.workers;
        this.runWork = other.runWork;
        this.coarse = other.coarse.requiringAssurance();
        this.fine = other.fine.requiringAssurance();

        this.assuredOnly = true;
    }

    /** A search of the same space for plans that do not lean on on-demand nodes. It keeps what this one has scored. */
    Search requiringAssurance() {
        return new Search(this);
    }

    Aim aim() {
        return assuredOnly ? Aim.ASSURED : Aim.CHEAPEST;
    }

    /** Whether the plan's reservations are too short for this search, which cannot count on on-demand nodes after them. */
    boolean tooShort(Evaluation plan) {
        return plan.missed().contains(Limit.RESERVATION) || (assuredOnly && plan.leansUnvouched());
    }

    /**
     * The days, rounded up, by which runs outlast the plan's reservations at the confidence; below 0 where days are to spare.
     * The search's few draws place a P90 to within a few percent, which on a plan of 140 days is several days.
     */
    int daysLacking(Evaluation plan) {
        double wait = plan.assured() ? 0 : plan.config().assumptions().mean(Assumption.ON_DEMAND_WAIT);
        double finish = plan.outcome().hours().at(scenario.limits().confidence()) * Seconds.HOUR - wait;
        double cutoff = plan.purchase()
                .end()
                .map(end -> Seconds.between(
                        scenario.start(),
                        end.minus(plan.plan().site().platform().cutoff())))
                .orElse(finish);
        return (int) Math.ceil((finish - cutoff) / Seconds.DAY);
    }

    /** The same, but at least one. */
    int daysShort(Evaluation plan) {
        return Math.max(1, daysLacking(plan));
    }

    int runs(Effort effort) {
        return effort.runs(runWork);
    }

    Scenario scenario() {
        return scenario;
    }

    SearchSpace space() {
        return space;
    }

    RunModels models() {
        return models;
    }

    Workers workers() {
        return workers;
    }

    Scorer coarse() {
        return coarse;
    }

    Scorer fine() {
        return fine;
    }

    /** Scores the space on the coarse draws. */
    void explore() {
        List<Score> likeliest = coarse.score(space.clusterSizes().stream()
                .flatMap(size ->
                        space.likeliest(size).stream().flatMap(estimate -> space.candidates(size, estimate).stream()))
                .toList());
        Comparator<Score> nearly = Comparator.comparingDouble((Score score) -> Math.max(NEARLY, score.shortfall()))
                .thenComparing(Ranking.BY_COST);
        Comparator<Score> plainest = Comparator.comparing((Score score) -> score.shortfall() > NEARLY)
                .thenComparingInt(Score::pieces)
                .thenComparing(Ranking.CHEAPEST_FEASIBLE);
        coarse.score(space.candidates(Stream.of(Ranking.CHEAPEST_FEASIBLE, nearly, plainest)
                .flatMap(order -> likeliest.stream()
                        .sorted(order)
                        .map(score -> score.candidate().clusterSize())
                        .distinct()
                        .limit(BEST_SIZES))
                .distinct()
                .toList()));
    }

    /** Scores on the fine draws the candidates that could win, and the lengths of plan next to theirs. */
    List<Score> refine(Predicate<Candidate> wanted) {
        List<Score> all = coarse.all().stream()
                .filter(score -> wanted.test(score.candidate()))
                .toList();
        Score leader = Collections.min(all, Ranking.CHEAPEST_FEASIBLE);
        double dearest = leader.feasible()
                ? leader.cost() * (1 + scenario.limits().tolerance() + COST_DOUBT)
                : Double.POSITIVE_INFINITY;
        List<Score> contenders = all.stream()
                .filter(score -> score.margin() >= -coarse.doubt() && score.cost() <= dearest)
                .sorted(Ranking.BY_COST)
                .toList();

        List<Candidate> finalists = new ArrayList<>(List.of(
                leader.candidate(),
                Ranking.best(all, scenario.limits().tolerance()).candidate()));
        all.stream()
                .filter(score -> score.margin() >= coarse.doubt())
                .min(Ranking.BY_COST)
                .ifPresent(safe -> finalists.add(safe.candidate()));
        int fewest = contenders.stream().mapToInt(Score::pieces).min().orElse(0);
        List<List<Candidate>> fields = Stream.of(
                        contenders,
                        contenders.stream()
                                .filter(score -> score.pieces() == fewest)
                                .toList())
                .flatMap(Search::fields)
                .distinct()
                .toList();
        fields.forEach(finalists::addAll);
        fine.score(finalists);
        fields.forEach(field ->
                climb(Collections.min(fine.score(field), Ranking.CHEAPEST_FEASIBLE), Ranking.CHEAPEST_FEASIBLE));
        lookAgain(contenders);
        tryOtherStorage(all);
        climb(Collections.min(fine.all(), Ranking.CHEAPEST_FEASIBLE), Ranking.CHEAPEST_FEASIBLE);
        return fine.all();
    }

    /** Slower storage may fit in the slack of the best plan's last day, or be worth a day more, so each gets its own length. */
    private void tryOtherStorage(List<Score> explored) {
        Candidate best = Ranking.best(fine.all(), scenario.limits().tolerance()).candidate();
        explored.stream()
                .map(Score::candidate)
                .filter(other -> other.clusterSize().equals(best.clusterSize())
                        && other.plan().config().spares()
                                == best.plan().config().spares()
                        && other.estimate().spot() == best.estimate().spot())
                .map(other -> space.candidate(other.plan().config(), best.plan().purchase()))
                .distinct()
                .forEach(other -> climb(fine.score(other), Ranking.CHEAPEST_FEASIBLE));
    }

    /** The few draws cannot tell which of many purchases near a limit meet it. The likeliest are tried while that helps. */
    private void lookAgain(List<Score> contenders) {
        for (Score best = null; ; ) {
            Score found = Collections.min(fine.all(), Ranking.CHEAPEST_FEASIBLE);
            if (found.equals(best)) {
                return;
            }
            best = found;
            fine.score(contenders.stream()
                    .filter(score -> !fine.has(score.candidate()) && (!found.feasible() || score.cost() < found.cost()))
                    .sorted(Comparator.comparingDouble(Score::margin).reversed())
                    .limit(SECOND_LOOKS)
                    .map(Score::candidate)
                    .toList());
        }
    }

    /** The finalists of the cheapest sizes and of the fastest. */
    private static Stream<List<Candidate>> fields(List<Score> byCost) {
        Collection<List<Score>> groups = byClusterSize(byCost);
        return Stream.concat(
                        groups.stream().limit(FINAL_SIZES),
                        groups.stream()
                                .sorted(Comparator.comparingDouble(
                                        group -> group.get(0).hours()))
                                .limit(FINAL_SIZES))
                .map(Search::field);
    }

    /** The admissible plans that no other beats on both cost and time, on the coarse draws. */
    List<Score> frontier() {
        return Ranking.frontier(
                coarse.all().stream().filter(Score::admissible).toList(), Score::cost, Score::hours, 0.97);
    }

    /** Moves to better lengths of plan for as long as there are any, in strides that halve down to a day. */
    Score climb(Score from, Comparator<Score> order) {
        Score best = from;
        for (int stride = Integer.highestOneBit((int) (from.plan().purchase().days() / FIRST_STRIDES) + 1);
                stride >= 1;
                stride /= 2) {
            for (int days : new int[] {stride, -stride}) {
                for (Optional<Candidate> next = allowedNeighbour(best, days);
                        next.isPresent();
                        next = allowedNeighbour(best, days)) {
                    Score score = fine.score(next.orElseThrow());
                    if (order.compare(score, best) >= 0) {
                        break;
                    }
                    best = score;
                }
            }
        }
        return best;
    }

    /** The same plan at least so many days longer or shorter, whether or not the scenario allows that length. */
    Optional<Candidate> neighbour(Candidate candidate, int days) {
        return Lengths.estimated(candidate.plan(), days).map(plan -> space.candidate(plan.config(), plan.purchase()));
    }

    Optional<Candidate> allowedNeighbour(Score score, int days) {
        return neighbour(score.candidate(), days)
                .filter(next -> next.clusterSize()
                        .site()
                        .purchaseOptions()
                        .allowsLength(next.plan().purchase()));
    }

    /** A size's cheapest few, and its cheapest that met the limits. */
    private static List<Candidate> field(List<Score> byCost) {
        return Stream.concat(
                        byCost.stream().limit(FINALISTS_PER_SIZE),
                        byCost.stream().filter(Score::feasible).limit(2))
                .map(Score::candidate)
                .distinct()
                .toList();
    }

    /** The scores of each size, in the order given. */
    static Collection<List<Score>> byClusterSize(List<Score> scores) {
        return scores.stream()
                .collect(Collectors.groupingBy(
                        score -> score.candidate().clusterSize(), LinkedHashMap::new, Collectors.toList()))
                .values();
    }
}
