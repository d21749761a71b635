package dev.podplan.engine.internal.tracking;

import dev.podplan.engine.internal.simulation.Assumption;
import dev.podplan.engine.internal.simulation.Assumptions;
import dev.podplan.engine.internal.simulation.Stage;
import dev.podplan.engine.internal.units.Period;
import dev.podplan.engine.internal.units.Uncertain;
import java.util.Optional;

/**
 * How late the run is, how much of that is speed and how much downtime, and what pace follows for the rest.
 *
 * <p>Say that the typical run takes 10 s a step and 0.12 s more for saves, and that it reached this step after 14 h. If we
 * are 2.8 h behind, each step has taken 20% of 10.12 s longer: 12.024 s. A log that shows steps of 11 s puts 1 s of those
 * 2.024 down to speed, and the rest down to downtime.
 */
final class Delay {
    /** Until a job has made this share of its steps, a delay is more likely a late start than a pace. */
    private static final double TELLING_SHARE = 0.1;

    /** A run that seems to take less than this share of the planned time a step has more likely started early. */
    private static final double FASTEST = 0.5;

    private final Baseline plan;
    private final Observations seen;
    private final Position position;
    private final Optional<Integer> job;
    private final boolean known;
    private final double asOf;

    /** For how long the typical run had trained when it was this far. */
    private final double trained;

    /** {@code known} says whether the position was reported, as against assumed. */
    Delay(Baseline plan, Observations seen, Position position, boolean known, double asOf) {
        this.plan = plan;
        this.seen = seen;
        this.position = position;
        this.job = seen.job()
                .map(name -> Position.trainingJob(plan, name, "--job"))
                .or(position::current);
        this.known = known;
        this.asOf = asOf;
        this.trained = plan.typical().busySeconds(plan::trains, position.seconds());
    }

    /** Where a run of which no step is known probably stands: on schedule, but for the speed that its logs show. */
    static Position likelyPosition(Baseline plan, Observations seen, double asOf) {
        Position onSchedule = Position.assumed(plan, asOf);
        Delay delay = new Delay(plan, seen, onSchedule, false, asOf);
        double slower = delay.job
                .flatMap(job ->
                        delay.logged(job).map(logged -> (logged - delay.plannedStep(job)) / delay.wholeStep(job)))
                .orElse(0.0);
        return asOf <= plan.begins() || slower == 0
                ? onSchedule
                : Position.assumed(plan, plan.begins() + (asOf - plan.begins()) / (1 + slower));
    }

    /** A run that is not yet due to begin is not ahead. */
    double seconds() {
        double behind = asOf - position.seconds();
        return position.seconds() <= plan.begins() ? Math.max(0, behind) : behind;
    }

    /** The part that slow steps account for; empty where nothing tells them from downtime. */
    Optional<Double> speedSeconds() {
        return job.flatMap(measured -> logged(measured)
                        .map(logged -> (logged - plannedStep(measured))
                                / wholeStep(measured)
                                * trainedAs(measured, position.seconds())))
                .or(() -> downSeconds().map(down -> lostSeconds() - down));
    }

    /** The same once the job is complete. */
    Optional<Double> speedSecondsInAll() {
        double soFar =
                job.map(measured -> trainedAs(measured, position.seconds())).orElse(0.0);
        return speedSeconds()
                .map(speed -> soFar > 0 && (isTelling() || seen.stepSeconds().isPresent())
                        ? speed * trainedAs(job.orElseThrow(), Double.POSITIVE_INFINITY) / soFar
                        : speed);
    }

    /** By how much the training has taken longer than in the typical run, as a share; 0 while it is too early to say. */
    double slowdown() {
        return isTelling() ? lostSeconds() / trained : 0;
    }

    /** Over all the training that is done, by node-hours. */
    Optional<Double> fieldFactor() {
        double taken = 0;
        double steady = 0;
        for (int each : plan.jobs().filter(plan::trains).toArray()) {
            double nodeSteps = plan.training(each).nodes(0) * position.stepsMade(each);
            taken += nodeSteps * (plannedStep(each) + slowdown() * wholeStep(each));
            steady +=
                    nodeSteps * plan.training(each).paces().get(0).stepSeconds().median() * drag();
        }
        return isTelling() && taken > 0 ? Optional.of(taken / steady) : Optional.empty();
    }

    /** The step time and field factor for the rest of the job; empty where nothing has been measured. */
    Optional<Update.Pace> pace() {
        if (job.isEmpty() || (seen.stepSeconds().isEmpty() && !isTelling())) {
            return Optional.empty();
        }
        int measured = job.get();
        Stage.Train train = plan.training(measured);
        double planned = plannedStep(measured);
        double steady = logged(measured)
                .orElseGet(() -> planned + speedSeconds().orElse(lostSeconds()) / trained * wholeStep(measured));
        if (steady < planned * FASTEST && seen.stepSeconds().isEmpty()) {
            return Optional.empty();
        }
        Uncertain factor = train.predicted() ? seen.limits().fieldFactor() : train.fieldFactor();
        if (isTelling()) {
            // Downtime beyond what the plan allowed for may never recur, or may go on as it has.
            double soFar = Math.max(1, (planned + slowdown() * wholeStep(measured)) / steady);
            factor = Uncertain.range(Math.max(1, Math.min(soFar, planned / steady)), soFar);
        }
        // A long run drifts, but a measurement never leaves the pace less certain than the plan had it.
        double spread = Math.min(
                seen.limits().drift().between(1, 1).logSpread(),
                train.paces().get(0).stepSeconds().times(train.fieldFactor()).logSpread());
        return Optional.of(new Update.Pace(
                train.name(),
                train.nodes(0),
                new Uncertain.LogNormal(steady / drag(), spread),
                factor,
                seen.stepSeconds().isPresent()));
    }

    /** The working time that was lost. A pause that the plan has, as between two reservations, is none. */
    private double lostSeconds() {
        return seconds() - (plan.typical().pausedSeconds(asOf) - plan.typical().pausedSeconds(position.seconds()));
    }

    /** The steady step in the logs, as it would be at the job's full size. */
    private Optional<Double> logged(int copy) {
        return seen.stepSeconds().map(step -> step / plan.typical().slowerAt(copy, position.seconds()));
    }

    private boolean isTelling() {
        return known
                && trained > 0
                && job.filter(measured -> trained >= TELLING_SHARE * trainedAs(measured, Double.POSITIVE_INFINITY))
                        .isPresent();
    }

    /**
     * The time without a running job that the typical run did not have, where the job history reaches into the run. A job
     * that was running when the history was listed is taken to have gone on.
     */
    private Optional<Double> downSeconds() {
        double running = new Period(plan.moment(plan.begins()), plan.moment(Math.max(asOf, plan.begins())))
                .overlap(seen.attemptTimes());
        double since = seen.historyBreaksOff()
                .map(listed -> Math.max(0, asOf - plan.seconds(listed)))
                .orElse(0.0);
        double plannedGaps = plan.typical().pausedSeconds(asOf) - plan.begins();
        return Optional.of(asOf - plan.begins() - running - since - Math.max(0, plannedGaps))
                .filter(down -> known && running > 0)
                .map(down -> Math.max(0, Math.min(down, lostSeconds())));
    }

    /** For how long the typical run had trained any copy of this job. */
    private double trainedAs(int copy, double until) {
        String name = plan.training(copy).name();
        return plan.typical()
                .busySeconds(other -> plan.model().stages().get(other).name().equals(name), until);
    }

    private double plannedStep(int copy) {
        return plan.typical().run().stepSeconds().get(copy);
    }

    /** With its share of the saves and failures. */
    private double wholeStep(int copy) {
        Stage.Train train = plan.training(copy);
        return Math.max(
                plannedStep(copy), plan.typical().fullSizeSeconds(copy) / (double) (train.steps() - train.stepsDone()));
    }

    /** What the simulator multiplies a step time by. A measurement of the run has it in it already. */
    private double drag() {
        Assumptions assumed = plan.model().assumptions();
        return 1
                / ((1 - assumed.get(Assumption.STRAGGLERS).median())
                        * (1 - assumed.get(Assumption.REPLICA_COST).median()));
    }
}
