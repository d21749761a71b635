package dev.podplan.engine.internal.tracking;

import dev.podplan.engine.internal.billing.CostLine;
import dev.podplan.engine.internal.evidence.Warning;
import dev.podplan.engine.internal.plan.Evaluation;
import dev.podplan.engine.internal.result.Figures;
import dev.podplan.engine.internal.result.Question;
import dev.podplan.engine.internal.result.TrackResult;
import dev.podplan.engine.internal.scenario.Scenario;
import dev.podplan.engine.internal.scenario.Site;
import dev.podplan.engine.internal.search.Planner;
import dev.podplan.engine.internal.simulation.Draws;
import dev.podplan.engine.internal.simulation.Playback;
import dev.podplan.engine.internal.simulation.RunModel;
import dev.podplan.engine.internal.simulation.Stage;
import dev.podplan.engine.internal.simulation.Window;
import dev.podplan.engine.internal.units.Format;
import dev.podplan.engine.internal.units.Money;
import dev.podplan.engine.internal.units.Percentiles;
import dev.podplan.engine.internal.units.Seconds;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** The approved plan, played again so that it can be asked where it stood and what it had cost at any moment. */
public final class Baseline {
    /** The band of the chart comes from so many runs, or fewer where that would be more than so many jobs. */
    private static final int BAND_RUNS = 200;

    private static final int BAND_JOBS = 20_000;
    private static final int CHART_POINTS = 60;

    /** A replay that is further than this from the saved mean is worth a warning. */
    private static final double NOTABLE = 0.05;

    private final Scenario scenario;
    private final Evaluation plan;
    private final Figures saved;
    private final double approveUsd;
    private final Course typical;

    private Baseline(Scenario scenario, Evaluation plan, Figures saved, double approveUsd) {
        this.scenario = scenario;
        this.plan = plan;
        this.saved = saved;
        this.approveUsd = approveUsd;
        this.typical = course(plan.outcome().hours().runAt(0.5));
    }

    /** The scenario is the saved result's plan.yaml. */
    public static Baseline of(Scenario scenario, Figures saved, double approveUsd, Planner planner) {
        return new Baseline(scenario, planner.best(scenario, Question.SIMULATE), saved, approveUsd);
    }

    public Scenario scenario() {
        return scenario;
    }

    public Evaluation plan() {
        return plan;
    }

    /** Usage that began before this is another run's. Bills go by days in UTC, so a new run gets all of its first. */
    public Instant billedFrom() {
        return scenario.progress().isPresent()
                ? scenario.start()
                : scenario.start().truncatedTo(ChronoUnit.DAYS);
    }

    Site site() {
        return plan.plan().site();
    }

    Figures saved() {
        return saved;
    }

    double approveUsd() {
        return approveUsd;
    }

    Course typical() {
        return typical;
    }

    RunModel model() {
        return plan.model();
    }

    IntStream jobs() {
        return IntStream.range(0, model().stages().size());
    }

    boolean trains(int job) {
        return model().stages().get(job) instanceof Stage.Train;
    }

    Stage.Train training(int job) {
        return (Stage.Train) model().stages().get(job);
    }

    double seconds(Instant moment) {
        return Seconds.between(scenario.start(), moment);
    }

    Instant moment(double seconds) {
        return Seconds.after(scenario.start(), seconds);
    }

    /** When the typical run's first job began. */
    double begins() {
        return jobs().mapToDouble(typical::start).min().orElseThrow();
    }

    /** When its cluster was deleted. */
    double ends() {
        return typical.run().seconds() + typical.run().idleSeconds();
    }

    double rate(CostLine line) {
        return model().tariff().hourly().getOrDefault(line, Money.ZERO).usd();
    }

    double fixed(CostLine line) {
        return model().tariff().fixed().getOrDefault(line, Money.ZERO).usd();
    }

    /**
     * What a line's rate is multiplied by between two moments, for a cluster that is held as planned, however long the
     * work goes on. It is scaled so that the typical run gets exactly what it used.
     */
    double hours(CostLine line, double from, double until) {
        double planned = heldHours(line, 0, ends());
        return heldHours(line, from, until)
                * (planned > 0 ? typical.run().usage().hours(line) / planned : 1);
    }

    /** What the typical run had been charged by then, before credits and tax. The fees count from the start. */
    Map<CostLine, Double> chargedBy(double seconds) {
        Map<CostLine, Double> lines = new EnumMap<>(CostLine.class);
        for (CostLine line : CostLine.values()) {
            boolean prepaid = line == CostLine.RESERVATION || line == CostLine.SPENT;
            lines.put(line, prepaid ? fixed(line) : rate(line) * hours(line, 0, Math.min(seconds, ends())));
        }
        return lines;
    }

    /** The share of the training's node-hours that is left, given each job's steps since the start. */
    double workLeft(IntToDoubleFunction stepsMade) {
        double all = 0;
        double left = 0;
        for (int job : jobs().filter(this::trains).toArray()) {
            Stage.Train train = training(job);
            double perStep = train.nodes(0) * train.paces().get(0).stepSeconds().median();
            all += perStep * (double) train.steps();
            left += perStep * ((double) (train.steps() - train.stepsDone()) - stepsMade.applyAsDouble(job));
        }
        return all > 0 ? Math.max(0, left / all) : 0;
    }

    List<TrackResult.Planned> band() {
        int count = Math.min(
                plan.outcome().runs(),
                Math.min(BAND_RUNS, BAND_JOBS / model().stages().size() + 1));
        List<Course> runs = IntStream.range(0, count).mapToObj(this::course).toList();
        double from = Math.max(0, ends() - typical.run().usage().clusterSeconds());
        double until = Math.max(typical.run().seconds(), plan.outcome().hours().p90() * Seconds.HOUR);
        return DoubleStream.concat(
                        IntStream.rangeClosed(0, CHART_POINTS)
                                .mapToDouble(i -> from + (until - from) * i / CHART_POINTS),
                        DoubleStream.of(typical.run().seconds()))
                .sorted()
                .mapToObj(at -> {
                    double[] left = runs.stream()
                            .mapToDouble(run -> workLeft(job -> run.stepsBy(job, at)))
                            .toArray();
                    return new TrackResult.Planned(
                            moment(at),
                            Percentiles.of(left, 10),
                            workLeft(job -> typical.stepsBy(job, at)),
                            Percentiles.of(left, 90),
                            Relief.of(scenario.accounting(), this::chargedBy, this, at)
                                    .total());
                })
                .toList();
    }

    Optional<Warning> differs() {
        return Math.abs(plan.hours() / saved.meanHours() - 1) <= NOTABLE
                        && Math.abs(plan.cost() - saved.meanCost()) <= NOTABLE * saved.meanCost()
                ? Optional.empty()
                : Optional.of(new Warning(
                        "saved-result-differs",
                        "The approved result says " + Format.dollars(saved.meanCost()) + " and "
                                + Format.hours(saved.meanHours()) + ", but its plan gives "
                                + Format.dollars(plan.cost()) + " and " + Format.hours(plan.hours())
                                + " today. Progress is measured against today's."));
    }

    private Course course(int number) {
        return new Course(
                model(),
                Playback.of(model(), Draws.fresh(scenario.seed(), plan.outcome().runs()), number));
    }

    private double heldHours(CostLine line, double from, double until) {
        double first = Math.max(from, ends() - typical.run().usage().clusterSeconds());
        if (!line.isNodes() && line != CostLine.EBS) {
            return Math.max(0, until - first) / Seconds.HOUR;
        }
        // The on-demand window behind a spot one is only its fall-back.
        boolean spot = model().timeline().get(0).spot() > 0;
        double sum = 0;
        for (Window window : model().timeline()) {
            int nodes =
                    line == CostLine.SPOT ? window.spot() : line == CostLine.EBS ? window.nodes() : window.onDemand();
            if (!spot
                    || window.spot() > 0
                    || (line == CostLine.ON_DEMAND && typical.run().usage().hours(line) > 0)) {
                sum += nodes * Math.max(0, Math.min(until, window.closes()) - Math.max(first, window.opens()));
            }
        }
        return sum / Seconds.HOUR;
    }
}
