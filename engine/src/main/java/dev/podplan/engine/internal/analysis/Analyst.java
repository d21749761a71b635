package dev.podplan.engine.internal.analysis;

import dev.podplan.engine.internal.billing.CostLine;
import dev.podplan.engine.internal.billing.Tariff;
import dev.podplan.engine.internal.billing.UsageType;
import dev.podplan.engine.internal.evidence.Setting;
import dev.podplan.engine.internal.evidence.Warning;
import dev.podplan.engine.internal.plan.Evaluation;
import dev.podplan.engine.internal.plan.PlanSettings;
import dev.podplan.engine.internal.plan.RunConfig;
import dev.podplan.engine.internal.purchase.Purchase;
import dev.podplan.engine.internal.purchase.Reservation;
import dev.podplan.engine.internal.purchase.Supply;
import dev.podplan.engine.internal.result.Alternative;
import dev.podplan.engine.internal.result.Analyses;
import dev.podplan.engine.internal.result.Analysis;
import dev.podplan.engine.internal.result.Curves;
import dev.podplan.engine.internal.result.Deployment;
import dev.podplan.engine.internal.result.Figures;
import dev.podplan.engine.internal.result.HeldPeriod;
import dev.podplan.engine.internal.result.Pilot;
import dev.podplan.engine.internal.result.PlanResult;
import dev.podplan.engine.internal.result.Question;
import dev.podplan.engine.internal.result.ReservationUse;
import dev.podplan.engine.internal.result.Sensitivity;
import dev.podplan.engine.internal.scenario.Platform;
import dev.podplan.engine.internal.scenario.Scenario;
import dev.podplan.engine.internal.scenario.Site;
import dev.podplan.engine.internal.search.Losses;
import dev.podplan.engine.internal.search.Planner;
import dev.podplan.engine.internal.search.Rival;
import dev.podplan.engine.internal.search.SearchResult;
import dev.podplan.engine.internal.simulation.Assumption;
import dev.podplan.engine.internal.simulation.Outcome;
import dev.podplan.engine.internal.units.Money;
import dev.podplan.engine.internal.workload.Training;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Makes the plain result of a search, with the further analyses that a request asks for. */
public final class Analyst {
    private Analyst() {}

    /** The notes are warnings from outside the engine, such as those of a call to AWS. The usage types are what the cloud's bill calls the best plan's lines. */
    public static PlanResult result(
            SearchResult found,
            Set<Analysis> asked,
            List<Warning> notes,
            Map<CostLine, UsageType> usageTypes,
            Planner planner) {
        Scenario scenario = found.scenario();
        Evaluation best = found.best();
        List<Setting> settings = PlanSettings.of(best);
        List<Setting> evidence = Evidence.of(best, settings, PlanFigures.fee(scenario, best));
        // A pilot is advice for someone who has yet to choose what to prepay.
        boolean advised = found.question() != Question.SIMULATE
                && scenario.progress().isEmpty()
                && !(best.plan().site().purchaseOptions().supply() instanceof Supply.Fixed)
                && (!best.purchase().toBuy().isEmpty() || !best.meetsLimits());
        Optional<Pilot> pilot =
                advised || needsMargins(found, asked) ? PilotValue.of(scenario, best, planner) : Optional.empty();
        QuoteRequests requests = new QuoteRequests(found);
        List<HeldPeriod> timeline = HeldPeriods.of(scenario, best);
        Figures chosen = PlanFigures.of(scenario, best);
        return new PlanResult(
                found.question(),
                scenario.name(),
                scenario.seed(),
                scenario.runs(),
                PlanFigures.terms(scenario),
                scenario.progress().isPresent(),
                scenario.sites().size(),
                chosen,
                Losses.misses(scenario, best),
                best.outcome().stopped(),
                PurchaseWarnings.undatedPrice(best),
                pilot.filter(Pilot::worthwhile).filter(worth -> advised),
                requests.all(),
                BuyingOrder.of(scenario, best, requests, planner),
                timeline,
                ProgrammeAnalysis.of(scenario, best, chosen.plan().jobs(), planner.workers()),
                deployment(
                        best.config(),
                        timeline,
                        Operations.queue(scenario, best.config(), chosen.plan().jobs())),
                reservationUse(best),
                Approvals.of(scenario, best, timeline, settings),
                Payments.of(scenario, best, usageTypes),
                found.rivals().stream().map(rival -> alternative(found, rival)).toList(),
                found.frontier().stream()
                        .map(rival -> alternative(found, rival))
                        .toList(),
                found.verdicts(),
                found.leftOut(),
                Stakes.ranked(
                        Stream.of(
                                        notes.stream(),
                                        new NearbyBatches(scenario, best).hint().stream(),
                                        PlanWarnings.of(found).stream())
                                .flatMap(some -> some),
                        best.outcome()),
                Omissions.of(scenario, best),
                evidence,
                settings,
                PlanSettings.toSave(best),
                analyses(found, asked, pilot, planner));
    }

    static Alternative alternative(SearchResult found, Rival rival) {
        return new Alternative(
                rival.role(),
                rival.reasons().all().isEmpty(),
                rival.reasons(),
                PlanFigures.of(found.scenario(), rival.evaluation()));
    }

    private static Analyses analyses(SearchResult found, Set<Analysis> asked, Optional<Pilot> pilot, Planner planner) {
        boolean page = asked.contains(Analysis.PAGE) && !found.best().givenUp();
        Optional<Trials> trials =
                when(page || asked.contains(Analysis.SENSITIVITY), () -> new Trials(found, planner.workers()));
        Optional<Sensitivity> sensitivity = trials.map(runs -> Swings.of(found.best(), runs));
        return new Analyses(
                Set.copyOf(asked),
                when(needsMargins(found, asked), () -> MarginFinder.of(found, pilot, planner)),
                when(page || asked.contains(Analysis.ADVICE), () -> Adviser.on(found, planner)),
                sensitivity,
                trials.map(runs -> curves(found, runs, planner)),
                when(page, () -> PageAnalysis.of(found, sensitivity.orElseThrow(), trials.orElseThrow(), planner))
                        .or(() -> when(
                                asked.contains(Analysis.SPREAD) && !found.best().givenUp(),
                                () -> PageAnalysis.spread(found))));
    }

    private static boolean needsMargins(SearchResult found, Set<Analysis> asked) {
        return found.question() == Question.RESERVE
                || (asked.contains(Analysis.PAGE) && !found.best().givenUp());
    }

    private static <T> Optional<T> when(boolean needed, Supplier<T> work) {
        return needed ? Optional.of(work.get()) : Optional.empty();
    }

    private static Curves curves(SearchResult found, Trials trials, Planner planner) {
        Optional<LengthCurve> lengths = LengthCurve.of(found, planner);
        return new Curves(
                IntervalCurve.of(found.best(), trials),
                lengths.map(LengthCurve::points).orElse(List.of()),
                lengths.filter(curve -> curve.around().equals(found.best())).isPresent(),
                lengths.filter(curve -> curve.around().purchase().quoted()).isPresent());
    }

    private static Deployment deployment(
            RunConfig config, List<HeldPeriod> timeline, List<Deployment.Submission> queue) {
        Site site = config.site();
        Platform platform = site.platform();
        return new Deployment(
                platform.label(),
                platform.orchestrator(),
                platform.target(),
                site.purchaseOptions().onDemand().scarce(),
                site.instance(),
                Optional.of(site.cluster().controller()).filter(type -> !type.isEmpty()),
                site.cluster().volume(),
                config.assumptions().get(Assumption.HEALTH_CHECK).p90() > 0,
                config.storage(),
                Operations.upkeep(site),
                config.trainingSizes().stream()
                        .map(job -> new Deployment.TrainingRun(
                                JobOutlines.of(job),
                                job.speed().stepSeconds(),
                                job.speed().origin(),
                                job.job().fieldFactor(),
                                job.job().modelName(),
                                job.job().training().recipe().map(Training.Recipe::workload),
                                job.speed().layout(),
                                // A job of a programme keeps its size, however few nodes are held.
                                Operations.sizes(
                                        job, site.instance(), config.order().isPresent() ? List.of() : timeline),
                                job.job().checkpointing().keep()))
                        .toList(),
                queue);
    }

    private static ReservationUse reservationUse(Evaluation plan) {
        Outcome.Reserved reserved = plan.outcome().reserved();
        Tariff tariff = plan.model().tariff();
        double nodeHour =
                tariff.hourly().getOrDefault(CostLine.ON_DEMAND, Money.ZERO).usd();
        Duration cutoff = plan.plan().site().platform().cutoff();
        int tail = plan.purchase().tailNodes();
        return new ReservationUse(
                reserved.usedHours(),
                reserved.unusedHours(),
                reserved.doneAtCutoff(),
                reserved.overrunUsd(),
                24 * (tail > 0 ? tail : plan.config().heldNodes()) * (1 + tariff.taxShare()) * nodeHour,
                plan.purchase().end().map(end -> end.minus(cutoff)),
                ownedEnd(plan.purchase()).map(plan.plan().site().platform()::extendBy));
    }

    /** Of several owned plans, the first that is to be extended counts, or else the one that lasts longest. */
    private static Optional<Instant> ownedEnd(Purchase purchase) {
        return purchase.toBuy().stream()
                .filter(Reservation::extension)
                .map(Reservation::start)
                .filter(start ->
                        purchase.owned().stream().anyMatch(owned -> owned.end().equals(start)))
                .findFirst()
                .or(() -> Purchase.of(purchase.owned()).end());
    }
}
