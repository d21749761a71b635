package dev.podplan.engine.internal.analysis;

import dev.podplan.engine.internal.hardware.Instance;
import dev.podplan.engine.internal.plan.Evaluation;
import dev.podplan.engine.internal.plan.JobPlan;
import dev.podplan.engine.internal.plan.Lengths;
import dev.podplan.engine.internal.result.Alternative;
import dev.podplan.engine.internal.result.Figures;
import dev.podplan.engine.internal.result.PageDetails;
import dev.podplan.engine.internal.result.PlanReason;
import dev.podplan.engine.internal.result.Question;
import dev.podplan.engine.internal.result.Reasons;
import dev.podplan.engine.internal.result.Sensitivity;
import dev.podplan.engine.internal.scenario.Scenario;
import dev.podplan.engine.internal.search.Losses;
import dev.podplan.engine.internal.search.Planner;
import dev.podplan.engine.internal.search.Rival;
import dev.podplan.engine.internal.search.SearchResult;
import dev.podplan.engine.internal.simulation.Draws;
import dev.podplan.engine.internal.simulation.Simulator;
import dev.podplan.engine.internal.simulation.Spread;
import dev.podplan.engine.internal.throughput.Machine;
import dev.podplan.engine.internal.throughput.Memory;
import dev.podplan.engine.internal.throughput.Prediction;
import dev.podplan.engine.internal.throughput.SpeedModel;
import dev.podplan.engine.internal.units.DataSize;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Works out what only the full report shows. */
final class PageAnalysis {
    private static final int RUNNERS_UP = 4;
    private static final int MOST_MEMORY_BARS = 8;
    private static final int BINS = 32;

    /** This share of runs at either end goes into the outermost bin, so that a long tail squeezes nothing. */
    private static final double TAIL = 0.002;

    private static final double MINUTE_IN_HOURS = 1 / 60.0;

    /** The order in which other plans tell an approver most. */
    private static final List<Alternative.Role> TELLING = List.of(
            Alternative.Role.ON_DEMAND,
            Alternative.Role.DAY_SHORTER,
            Alternative.Role.WHOLE_PLAN,
            Alternative.Role.LEAN_PLAN,
            Alternative.Role.SPOT,
            Alternative.Role.OTHER_SITE,
            Alternative.Role.OTHER_SIZE,
            Alternative.Role.DAY_LONGER);

    private final SearchResult found;
    private final Scenario scenario;
    private final Evaluation best;

    private PageAnalysis(SearchResult found) {
        this.found = found;
        this.scenario = found.scenario();
        this.best = found.best();
    }

    static PageDetails of(SearchResult found, Sensitivity sensitivity, Trials trials, Planner planner) {
        PageAnalysis page = new PageAnalysis(found);
        return new PageDetails(
                page.runnersUp(planner),
                page.safer(),
                Risks.of(found.best(), sensitivity, trials),
                histogram(found.best().outcome().costUsd(), 1),
                histogram(found.best().outcome().hours(), MINUTE_IN_HOURS),
                found.best().config().order().isPresent() ? Optional.empty() : Optional.of(page.timeline()),
                page.memory());
    }

    /** With the histograms and nothing else. */
    static PageDetails spread(SearchResult found) {
        return new PageDetails(
                List.of(),
                Optional.empty(),
                List.of(),
                histogram(found.best().outcome().costUsd(), 1),
                histogram(found.best().outcome().hours(), MINUTE_IN_HOURS),
                Optional.empty(),
                List.of());
    }

    private List<Alternative> runnersUp(Planner planner) {
        Optional<Rival> shorter = found.question() == Question.SIMULATE ? dayShorter(planner) : Optional.empty();
        return Alternative.distinct(Stream.of(found.runnerUp().stream(), found.rivals().stream(), shorter.stream())
                        .flatMap(rivals -> rivals)
                        .sorted(Comparator.comparingInt(rival -> TELLING.indexOf(rival.role())))
                        .map(rival -> Analyst.alternative(found, rival))
                        .toList())
                .stream()
                .filter(other -> !other.chosen())
                .limit(RUNNERS_UP)
                .toList();
    }

    /** A simulation does not look at other lengths itself. */
    private Optional<Rival> dayShorter(Planner planner) {
        return Lengths.changed(best.plan(), -1)
                .map(plan -> planner.evaluate(scenario, plan))
                .map(shorter -> new Rival(
                        Alternative.Role.DAY_SHORTER,
                        shorter,
                        shorter.meetsLimits() && shorter.cost() < best.cost()
                                ? Reasons.of(new PlanReason.Barred(PlanReason.Bar.STATED_PURCHASE, Optional.empty()))
                                : Losses.why(scenario, shorter, best)));
    }

    /** The choice is by mean cost, but an approver may well prefer a plan that is surer and needs no more set aside. */
    private Optional<Figures> safer() {
        return found.rival(Alternative.Role.WHOLE_PLAN)
                .map(Rival::evaluation)
                .filter(whole -> !best.assured() && whole.assured() && whole.meetsLimits())
                .filter(whole -> whole.outcome().costUsd().at(scenario.limits().confidence())
                        <= Approvals.amountUsd(scenario, best))
                .map(whole -> PlanFigures.of(scenario, whole));
    }

    private static Optional<PageDetails.Histogram> histogram(Spread spread, double leastRange) {
        double low = spread.at(TAIL);
        double high = spread.at(1 - TAIL);
        if (high - low < leastRange) {
            return Optional.empty();
        }
        double width = (high - low) / BINS;
        int[] counts = new int[BINS];
        for (double sample : spread.samples()) {
            counts[(int) Math.max(0, Math.min(BINS - 1, (sample - low) / width))]++;
        }
        return Optional.of(new PageDetails.Histogram(
                low,
                high,
                Arrays.stream(counts)
                        .mapToObj(count -> (double) count / spread.samples().length)
                        .toList()));
    }

    private PageDetails.Timeline timeline() {
        Spread hours = best.outcome().hours();
        Draws draws = Draws.fresh(scenario.seed(), best.outcome().runs());
        return new PageDetails.Timeline(
                Simulator.story(best.model(), draws, hours.runAt(0.5)),
                hours.p90() - hours.p50() < MINUTE_IN_HOURS
                        ? Optional.empty()
                        : Optional.of(Simulator.story(best.model(), draws, hours.runAt(0.9))),
                best.model().timeline().stream()
                        .map(window -> new PageDetails.Held(
                                window.opens(), window.closes(), window.reserved(), window.onDemand(), window.spot()))
                        .toList());
    }

    private List<PageDetails.PeakMemory> memory() {
        return best.config().trainingJobs().stream()
                .filter(job -> job.speed().peakMemory().isPresent())
                .limit(MOST_MEMORY_BARS)
                .map(job -> memory(job, best.plan().site().instance()))
                .toList();
    }

    private static PageDetails.PeakMemory memory(JobPlan.Train job, Instance instance) {
        DataSize peak = job.speed().peakMemory().orElseThrow();
        Map<String, Double> parts = SpeedModel.estimate(job.job().training(), instance, job.nodes(), 0)
                .prediction()
                .map(Prediction::memory)
                .filter(memory -> memory.peak().equals(peak))
                .map(Memory::parts)
                .orElse(Map.of("peak", peak.bytes()));
        return new PageDetails.PeakMemory(
                job.job().name(),
                peak,
                parts.entrySet().stream()
                        .filter(part -> part.getValue() > 0)
                        .map(part -> new PageDetails.MemoryPart(part.getKey(), new DataSize(part.getValue())))
                        .toList(),
                Machine.of(instance, 1).usableMemory());
    }
}
