package dev.podplan.api.internal;

import dev.podplan.engine.internal.evidence.InfeasibleException;
import dev.podplan.engine.internal.evidence.Warning;
import dev.podplan.engine.internal.plan.Plan;
import dev.podplan.engine.internal.purchase.Offering;
import dev.podplan.engine.internal.purchase.OfferingQuery;
import dev.podplan.engine.internal.purchase.Purchase;
import dev.podplan.engine.internal.result.Question;
import dev.podplan.engine.internal.scenario.Scenario;
import dev.podplan.engine.internal.scenario.Site;
import dev.podplan.engine.internal.search.SearchResult;
import dev.podplan.scenarios.internal.aws.AccountQuotas;
import dev.podplan.scenarios.internal.aws.LiveOfferings;
import dev.podplan.scenarios.internal.input.BadInputException;
import dev.podplan.scenarios.internal.scenario.ScenarioSource;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** One {@code reserve --live}: what to ask AWS, the search among its replies, and the check of the account's quotas. */
final class LiveReserve {
    private static final String FLAG = "--live";

    /** The first round's searches where there are several instance types or regions. The rest follow from the replies. */
    private static final int FIRST_ROUND = 18;

    /** Of those, how many go to the scenario's best plans before each other type and region has its turn. */
    private static final int FOR_THE_BEST = 6;

    record Answer(SearchResult found, List<Warning> notes) {}

    private final ScenarioSource source;
    private final Request request;
    private final PlanningService.Live live;
    private final Clock clock;

    LiveReserve(ScenarioSource source, Request request, PlanningService.Live live, Clock clock) {
        this.source = source;
        this.request = request;
        this.live = live;
        this.clock = clock;
    }

    Answer answer() {
        Scenario scenario = request.read(source);
        request.begin(Watcher.Step.SEARCH, 1, 2);
        List<OfferingQuery> first = firstRound(scenario);
        LiveOfferings.Result replies = new LiveOfferings(live.account(), clock)
                .search(
                        inTime(first, scenario),
                        soFar -> inTime(
                                source.located(() -> request.planner().furtherQueries(with(soFar), first)), scenario));
        live.keep().accept(replies.replies());
        request.begin(Watcher.Step.SEARCH, 2, 2);
        SearchResult found = source.located(() -> request.planner().answer(with(replies), Question.RESERVE));
        Plan plan = found.best().plan();
        List<Warning> notes = new ArrayList<>(new AccountQuotas(live.account())
                .check(plan.site(), plan.purchase(), plan.config().heldNodes()));
        notes.addAll(replies.warnings());
        replies.offerings().stream()
                .flatMap(listed -> adopted(listed, plan.purchase()).stream())
                .forEach(notes::add);
        return new Answer(found, notes);
    }

    /** The scenario is read again, so that the replies give just what they will give from their saved file. */
    private Scenario with(LiveOfferings.Result replies) {
        return request.read(source.withOfferings(replies.replies(), FLAG));
    }

    /** The best estimates come first. An estimate says nothing of what is on sale, so every other type is asked about too. */
    private List<OfferingQuery> firstRound(Scenario scenario) {
        List<OfferingQuery> best = source.located(() -> request.planner().offeringQueries(scenario));
        Scenario wide = request.readOnReservedTypes(source);
        Collection<List<Site>> places = wide.sites().stream()
                .collect(Collectors.groupingBy(
                        site -> List.of(site.region(), site.instanceName()), LinkedHashMap::new, Collectors.toList()))
                .values();
        Set<OfferingQuery> round = new LinkedHashSet<>(best);
        if (places.size() > 1) {
            round = new LinkedHashSet<>(best.subList(0, Math.min(best.size(), FOR_THE_BEST)));
            List<List<OfferingQuery>> each =
                    places.stream().map(sites -> queries(wide.withSites(sites))).toList();
            for (int turn = 0; turn < FIRST_ROUND; turn++) {
                for (List<OfferingQuery> queries : each) {
                    round.addAll(queries.stream()
                            .skip(turn)
                            .limit(round.size() < FIRST_ROUND ? 1 : 0)
                            .toList());
                }
            }
        }
        if (round.isEmpty()) {
            throw new BadInputException(
                    source.locate("purchase.options"),
                    "purchase.options",
                    "AWS is asked for training plans, and this scenario can buy none. Allow training-plan on a SageMaker platform, and drop purchase.segments.");
        }
        return List.copyOf(round);
    }

    private List<OfferingQuery> queries(Scenario onOneType) {
        try {
            return request.planner().offeringQueries(onOneType);
        } catch (InfeasibleException jobsDoNotFit) {
            return List.of();
        }
    }

    /** Without the plans that are longer than the days left before the deadline, unless all are. */
    private static List<OfferingQuery> inTime(List<OfferingQuery> queries, Scenario scenario) {
        return scenario.limits()
                .deadline()
                .map(deadline -> queries.stream()
                        .filter(query -> query.startAfter()
                                .plus(Duration.ofDays(query.days() - 1L))
                                .isBefore(deadline))
                        .map(query -> query.startingBefore(deadline))
                        .toList())
                .filter(fitting -> !fitting.isEmpty())
                .orElse(queries);
    }

    /** The list also has the plans of other teams, and those that other accounts share. Only the user knows whose one is. */
    private static Optional<Warning> adopted(Offering listed, Purchase purchase) {
        return listed.listing()
                .filter(listing -> purchase.usesOwned(listed.id()))
                .map(listing -> new Warning(
                        "plan-adopted",
                        "This counts on the reservation " + listed.id()
                                + listing.arn().map(arn -> " (" + arn + ")").orElse("")
                                + ", which AWS lists for the account. Check that it is not meant for other work."));
    }
}
