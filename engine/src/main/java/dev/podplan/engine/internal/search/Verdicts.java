package dev.podplan.engine.internal.search;

import dev.podplan.engine.internal.market.Offerings;
import dev.podplan.engine.internal.plan.Evaluation;
import dev.podplan.engine.internal.plan.Plan;
import dev.podplan.engine.internal.purchase.Offering;
import dev.podplan.engine.internal.purchase.Reservation;
import dev.podplan.engine.internal.result.Alternative;
import dev.podplan.engine.internal.result.OfferingReason;
import dev.podplan.engine.internal.result.PlanReason;
import dev.podplan.engine.internal.result.Reason;
import dev.podplan.engine.internal.result.Reasons;
import dev.podplan.engine.internal.result.Verdict;
import dev.podplan.engine.internal.scenario.Scenario;
import dev.podplan.engine.internal.scenario.Site;
import dev.podplan.engine.internal.units.Money;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Judges every offering by the best plan that buys it. */
final class Verdicts {
    /** The runs of all the offerings' plans together, and the fewest of one. */
    private static final int ALL_RUNS = 300_000;

    private static final int FEWEST_RUNS = 200;

    /** An offering with the plans to try, best first, or else why it has none. */
    private record Uses(Offering offering, List<Plan> plans, Optional<Reason> decided) {}

    private record Judged(Verdict verdict, Optional<Rival> rival) {}

    private final Search search;
    private final Scenario scenario;
    private final Evaluation best;

    /** The chosen plan's site comes first, since its reason is the one given where no site can use an offering. */
    private final List<Map.Entry<Site, Offerings>> sites;

    private final int runs;
    private final List<Verdict> verdicts = new ArrayList<>();
    private Optional<Rival> runnerUp = Optional.empty();

    Verdicts(Selection selection) {
        this.search = selection.search();
        this.scenario = search.scenario();
        this.best = selection.best();
        Site chosen = selection.winner().clusterSize().site();
        this.sites = Stream.concat(Stream.of(chosen), scenario.sites().stream())
                .map(site -> Map.entry(site, new Offerings(scenario, site)))
                .toList();
        List<Offering> offerings = chosen.purchaseOptions().supply().offerings();
        this.runs = Math.min(selection.sideRuns(), Math.max(FEWEST_RUNS, ALL_RUNS / Math.max(1, offerings.size())));
        for (Judged judged :
                search.workers().map(offerings.stream().map(this::uses).toList(), this::judge)) {
            verdicts.add(judged.verdict());
            judged.rival()
                    .filter(rival -> runnerUp.stream()
                            .allMatch(other -> rival.evaluation().cost()
                                    < other.evaluation().cost()))
                    .ifPresent(rival -> runnerUp = Optional.of(rival));
        }
    }

    List<Verdict> all() {
        return List.copyOf(verdicts);
    }

    /** The cheapest plan of an offering that meets the limits but loses. */
    Optional<Rival> runnerUp() {
        return runnerUp;
    }

    private Uses uses(Offering offering) {
        Reason why = sites.get(0)
                .getValue()
                .unusable(offering)
                .map(this::orWhyLeftOut)
                .orElse(null);
        for (Map.Entry<Site, Offerings> site : sites) {
            if (site.getValue().unusable(offering).isPresent()) {
                continue;
            }
            List<Reservation> blocks = site.getValue().segments(offering);
            if (best.meetsLimits() && best.purchase().toBuy().containsAll(blocks)) {
                return new Uses(offering, List.of(), Optional.of(new PlanReason.Best()));
            }
            List<Plan> plans = search.space()
                    .market(site.getKey())
                    .map(market -> market.plansWith(blocks, search.aim()))
                    .orElse(List.of());
            if (!plans.isEmpty()) {
                return new Uses(offering, plans, Optional.empty());
            }
            boolean runs = search.space().market(site.getKey()).isPresent();
            why = search.space()
                    .whyNothingRuns(site.getKey())
                    .filter(reason -> !runs)
                    .<Reason>map(reason -> new OfferingReason.CannotRun(reason.full()))
                    .orElse(new OfferingReason.WrongSize(blocks.get(0).nodes()));
        }
        return new Uses(offering, List.of(), Optional.ofNullable(why));
    }

    /** An instance type that the scenario tried and had to leave out is not just the wrong one. */
    private Reason orWhyLeftOut(OfferingReason why) {
        return scenario.unusable().stream()
                .filter(site -> why instanceof OfferingReason.WrongType type
                        && site.what().contains(type.held().replaceFirst("^ml\\.", "")))
                .<Reason>map(site -> new OfferingReason.CannotRun(site.reason()))
                .findFirst()
                .orElse(why);
    }

    private Judged judge(Uses uses) {
        Offering offering = uses.offering();
        Optional<Money> quote = offering.fee().filter(fee -> Offerings.inDollars(offering));
        Evaluation plan = null;
        for (int i = 0; i < uses.plans().size() && (plan == null || !plan.meetsLimits()); i++) {
            plan = Evaluation.of(
                    scenario,
                    uses.plans().get(i),
                    search.models(),
                    runs,
                    search.workers().serial());
        }
        if (plan == null) {
            boolean buy = uses.decided().orElseThrow() instanceof PlanReason.Best;
            return new Judged(
                    new Verdict(
                            offering.id(),
                            buy ? Verdict.Ruling.BUY : Verdict.Ruling.REJECTED,
                            Reasons.of(uses.decided().orElseThrow()),
                            Optional.of(best.cost()).filter(cost -> buy),
                            quote),
                    Optional.empty());
        }
        Reasons lost = Losses.why(scenario, plan, best);
        List<Reason> why = new ArrayList<>(lost.all());
        List<String> others = plan.purchase().offerings().stream()
                .filter(id -> !id.equals(offering.id()))
                .toList();
        if (!others.isEmpty()) {
            why.add(new PlanReason.BoughtWith(others));
        }
        if (!plan.meetsLimits()
                && best.plan().site().purchaseOptions().supply().offerings().size() > 1) {
            why.add(new PlanReason.NoSetNeedsIt());
        }
        return new Judged(
                new Verdict(
                        offering.id(),
                        plan.meetsLimits() ? Verdict.Ruling.POSSIBLE : Verdict.Ruling.REJECTED,
                        new Reasons(why),
                        Optional.of(plan.cost()),
                        quote),
                Optional.of(new Rival(
                                plan.assured() ? Alternative.Role.WHOLE_PLAN : Alternative.Role.LEAN_PLAN, plan, lost))
                        .filter(rival -> rival.evaluation().meetsLimits()));
    }
}
