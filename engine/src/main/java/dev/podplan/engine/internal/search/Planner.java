package dev.podplan.engine.internal.search;

import dev.podplan.engine.internal.evidence.InfeasibleException;
import dev.podplan.engine.internal.market.Offerings;
import dev.podplan.engine.internal.plan.Evaluation;
import dev.podplan.engine.internal.plan.Plan;
import dev.podplan.engine.internal.plan.RunModels;
import dev.podplan.engine.internal.plan.Speeds;
import dev.podplan.engine.internal.programme.Programme;
import dev.podplan.engine.internal.purchase.OfferingQuery;
import dev.podplan.engine.internal.purchase.PurchaseKind;
import dev.podplan.engine.internal.purchase.PurchaseOptions;
import dev.podplan.engine.internal.purchase.Supply;
import dev.podplan.engine.internal.result.LeftOut;
import dev.podplan.engine.internal.result.Question;
import dev.podplan.engine.internal.result.SizeReason;
import dev.podplan.engine.internal.scenario.Scenario;
import dev.podplan.engine.internal.scenario.Site;
import dev.podplan.engine.internal.simulation.Workers;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** Answers {@code plan}, {@code simulate} and {@code reserve}. */
public final class Planner {
    private static final int ROUGH_RUNS = 200;

    /** How often a winner may give way to a plan that was found while its rivals were worked out. */
    private static final int MOST_UPSETS = 8;

    private final Workers workers;
    private final Speeds speeds;

    public Planner(Workers workers) {
        this(workers, new Speeds());
    }

    public Planner(Workers workers, Speeds speeds) {
        this.workers = workers;
        this.speeds = speeds;
    }

    public Workers workers() {
        return workers;
    }

    /** Many small questions side by side, each with a planner of one thread. */
    public <T, R> List<R> each(List<T> questions, BiFunction<Planner, T, R> answer) {
        Planner alone = new Planner(workers.serial(), speeds);
        return workers.map(questions, question -> answer.apply(alone, question));
    }

    /** The best plan, with the plans that it beat. Throws {@link InfeasibleException} where nothing can run at all. */
    public SearchResult answer(Scenario given, Question question) {
        Scenario scenario = posed(given, question);
        Selection selection = select(scenario, question);
        SearchResult found = withRivals(scenario, question, selection);
        for (int tries = 0;
                question != Question.SIMULATE && tries < MOST_UPSETS && selection.givesWayTo(found.allowed());
                tries++) {
            found = withRivals(scenario, question, selection);
        }
        return found;
    }

    private SearchResult withRivals(Scenario scenario, Question question, Selection selection) {
        Evaluation best = selection.best();
        Alternatives others = new Alternatives(
                selection, search(scenario.withSites(List.of(Alternatives.anyPurchase(best))), Effort.RUNNER_UP));
        boolean simulated = question == Question.SIMULATE;
        List<Rival> rivals = new ArrayList<>(others.waysToBuy());
        if (!simulated) {
            rivals.addAll(others.others());
        }
        List<Rival> frontier = simulated ? List.of() : others.frontier();
        Optional<Verdicts> verdicts =
                question == Question.RESERVE ? Optional.of(new Verdicts(selection)) : Optional.empty();
        return new SearchResult(
                question,
                scenario,
                best,
                List.copyOf(rivals),
                frontier,
                verdicts.map(Verdicts::all).orElse(List.of()),
                verdicts.flatMap(Verdicts::runnerUp),
                selection.search().space().leftOut(),
                scenario.sites().stream()
                        .flatMap(site -> selection.search().space().market(site).stream())
                        .flatMap(market ->
                                market.leastUnsearched(selection.search().aim()).stream())
                        .min(Comparator.naturalOrder()));
    }

    /** The best plan alone, which is much less work. */
    public Evaluation best(Scenario scenario, Question question) {
        return select(posed(scenario, question), question).best();
    }

    /** The plan that the closed forms expect {@code simulate} to choose, without the runs that would confirm it. */
    public Plan likeliest(Scenario scenario) {
        SearchSpace space = search(posed(scenario, Question.SIMULATE)).space();
        return space.candidates(space.clusterSizes()).get(0).plan();
    }

    /** What {@code plan} makes of another purchase or configuration, on the scenario's fresh draws. */
    public Evaluation evaluate(Scenario scenario, Plan plan) {
        return Evaluation.of(scenario, plan, new RunModels(scenario, speeds), scenario.runs(), workers);
    }

    /** The node counts and lengths worth asking AWS about, likeliest first. */
    public List<OfferingQuery> offeringQueries(Scenario scenario) {
        return OfferingQueries.of(search(unquoted(scenario), Effort.RUNNER_UP)).stream()
                .limit(OfferingQueries.MOST_IN_A_ROUND)
                .toList();
    }

    /**
     * What else is worth asking, once the scenario holds AWS's first replies and the plans that the account owns. That is
     * nothing if they already do as well as an estimate. Otherwise it is what would complete the best of them, the halves of
     * the estimate, and what goes with the plans owned.
     */
    public List<OfferingQuery> furtherQueries(Scenario answered, List<OfferingQuery> asked) {
        Evaluation quoted = roughly(posed(answered, Question.RESERVE));
        Scenario unquoted = unquoted(answered);
        Evaluation estimated = roughly(unquoted);
        if (quoted.meetsLimits()
                && (!quoted.leansUnvouched() || estimated.leansUnvouched())
                && quoted.rankedCost()
                        <= estimated.rankedCost() * (1 + answered.limits().tolerance())) {
            return List.of();
        }
        Scenario bought = unquoted.withEachSite(site -> site.withPurchaseOptions(site.purchaseOptions()
                .withOwned(
                        site.purchaseOptions().owned().isEmpty()
                                        && site.label()
                                                .equals(quoted.plan().site().label())
                                ? Offerings.asOwned(quoted.purchase().reservations(), site)
                                : List.of())));
        return Stream.of(
                        OfferingQueries.of(search(bought, Effort.RUNNER_UP)).stream()
                                .limit(OfferingQueries.MOST_IN_A_ROUND / 2)
                                .toList(),
                        OfferingQueries.halves(unquoted, estimated.plan()),
                        OfferingQueries.of(search(unquoted, Effort.RUNNER_UP)))
                .flatMap(List::stream)
                .distinct()
                .filter(query -> !asked.contains(query))
                .limit(OfferingQueries.MOST_IN_A_ROUND)
                .toList();
    }

    private static Scenario unquoted(Scenario scenario) {
        return posed(scenario, Question.RESERVE)
                .withEachSite(site -> site.purchaseOptions().supply() instanceof Supply.Quoted
                        ? site.withPurchaseOptions(site.purchaseOptions().withSupply(Supply.anyLength()))
                        : site);
    }

    /** The best plan on few runs, for questions that need many plans and only their rough cost. */
    public Evaluation roughly(Scenario scenario) {
        return Selection.of(search(scenario.withRuns(ROUGH_RUNS), Effort.COARSE), candidate -> true)
                .best();
    }

    private Selection select(Scenario scenario, Question question) {
        Search search = search(scenario);
        // Whoever simulates a number of days means that plan, not on-demand in its place.
        return Selection.of(
                search,
                candidate -> question != Question.SIMULATE
                        || candidate
                                .plan()
                                .site()
                                .purchaseOptions()
                                .supply()
                                .days()
                                .isOpen()
                        || !candidate.plan().purchase().reservations().isEmpty());
    }

    private Search search(Scenario scenario) {
        return search(scenario, Effort.FINALIST);
    }

    private Search search(Scenario scenario, Effort finalists) {
        SearchSpace space = new SearchSpace(scenario, speeds, workers, finalists);
        if (space.clusterSizes().isEmpty()) {
            throw space.whyEmpty();
        }
        return new Search(scenario, space, new RunModels(scenario, speeds), workers, finalists);
    }

    private static Scenario posed(Scenario scenario, Question question) {
        return scenario.withEachSite(site -> question == Question.SIMULATE
                ? toSimulate(site)
                : scenario.progress().isPresent() ? toReplan(site.withProgramme(Programme::reopened)) : site);
    }

    private static Site toSimulate(Site site) {
        PurchaseOptions purchaseOptions = site.purchaseOptions();
        if (site.cluster().nodes().fixed().isEmpty()) {
            throw new LeftOut("", new SizeReason.SizeLeftOpen()).refusal();
        }
        boolean said = purchaseOptions.kindsStated()
                || !(purchaseOptions.supply() instanceof Supply.Estimated)
                || !purchaseOptions.supply().days().isOpen();
        return said ? site : site.withPurchaseOptions(purchaseOptions.withKinds(Set.of(PurchaseKind.ON_DEMAND)));
    }

    /** In a replan, a spelled-out purchase that is all paid for is what the user holds, and more may be bought. */
    private static Site toReplan(Site site) {
        if (!(site.purchaseOptions().supply() instanceof Supply.Fixed fixed
                && fixed.purchase().toBuy().isEmpty())) {
            return site;
        }
        PurchaseOptions purchaseOptions = site.purchaseOptions().reopened();
        return site.withPurchaseOptions(
                purchaseOptions.withOwned(Offerings.asOwned(fixed.purchase().owned(), site)));
    }
}
