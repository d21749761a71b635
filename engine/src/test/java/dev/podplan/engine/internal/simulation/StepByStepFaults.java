package dev.podplan.engine.internal.simulation;

import dev.podplan.engine.internal.result.HourLine;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.commons.math3.special.Gamma;
import org.apache.commons.rng.sampling.distribution.AhrensDieterMarsagliaTsangGammaSampler;

/** The reference for when a job is interrupted, and for how long its repair takes. */
final class StepByStepFaults {
    private final StepByStep run;
    private final List<Double> sparesReady = new ArrayList<>();
    private double meanGapsToFailure;
    private double secondsToSpike;
    private double lastFault = -1;

    StepByStepFaults(StepByStep run) {
        this.run = run;
    }

    void beginJob() {
        double shape = run.model.policy().weibullShape();
        Luck failures = run.luck(Luck.Source.FAILURES);
        meanGapsToFailure = shape == 1
                ? failures.exponential()
                : weibull(AhrensDieterMarsagliaTsangGammaSampler.of(failures.stream(), 1 / shape, 1)
                        .sample());
        drawSpike();
    }

    void restock() {
        sparesReady.clear();
        sparesReady.addAll(Collections.nCopies(run.model.spares(), 0.0));
    }

    /** What ends an activity. */
    enum End {
        DONE,
        FAILURE,
        SPIKE,
        GONE
    }

    /** Spends time in which a job on this many nodes can be interrupted. */
    End expose(HourLine line, double seconds, int nodes, double killed) {
        double meanGap = 86_400_000 / (run.get(Assumption.RATE) * nodes);
        double toFailure =
                run.model.policy().faultTrace().map(this::toNextFault).orElse(meanGapsToFailure * meanGap);
        double spent = run.spend(line, Math.min(seconds, Math.min(toFailure, secondsToSpike)), killed);
        meanGapsToFailure -= spent / meanGap;
        secondsToSpike -= spent;
        if (spent == seconds) {
            return End.DONE;
        }
        if (spent == toFailure) {
            lastFault = run.now;
            meanGapsToFailure = weibull(run.luck(Luck.Source.FAILURES).exponential());
            run.seen.add(
                    run.model.policy().faultTrace().isPresent()
                            ? "fault trace"
                            : (run.model.policy().weibullShape() == 1 ? "Poisson" : "Weibull"));
            return End.FAILURE;
        }
        if (secondsToSpike == 0) {
            drawSpike();
            return End.SPIKE;
        }
        return End.GONE;
    }

    private double toNextFault(FailurePolicy.FaultTrace trace) {
        for (long lap = (long) (run.now / trace.lengthSeconds()); ; lap++) {
            for (double seconds : trace.seconds()) {
                double at = (double) lap * trace.lengthSeconds() + seconds;
                if (at >= run.now && at > lastFault + 1e-6) {
                    return at - run.now;
                }
            }
        }
    }

    private double weibull(double exponential) {
        double shape = run.model.policy().weibullShape();
        return Math.pow(exponential, 1 / shape) / Gamma.gamma(1 + 1 / shape);
    }

    private void drawSpike() {
        double every = run.get(Assumption.ROLLBACK_EVERY);
        secondsToSpike = every == 0
                ? StepByStep.NEVER
                : every * run.luck(Luck.Source.SPIKES).exponential();
    }

    /** When an interruption that is detected at this time has been seen to. */
    double attended(double detected) {
        double[] hours =
                run.model.policy().workingHours().map(WeeklyHours::edges).orElse(new double[0]);
        for (int i = 0; i < hours.length; i += 2) {
            if (detected < hours[i + 1]) {
                run.seen.add(detected < hours[i] ? "out of hours" : "in hours");
                return Math.max(detected, hours[i]) + run.get(Assumption.RESPONSE);
            }
        }
        return detected + run.get(Assumption.RESPONSE);
    }

    /** When a node that was given up at this time has a successor: a new one, or a spare if that is quicker. */
    double replaced(double noticed) {
        double fresh = noticed + run.get(Assumption.REPLACE) + run.get(Assumption.HEALTH_CHECK);
        Collections.sort(sparesReady);
        double swapped = sparesReady.isEmpty()
                ? StepByStep.NEVER
                : Math.max(noticed, sparesReady.get(0)) + run.get(Assumption.SWAP);
        if (swapped < fresh) {
            run.seen.add(sparesReady.get(0) > noticed ? "spare awaited" : "spare");
            sparesReady.set(0, fresh);
        }
        return Math.min(swapped, fresh);
    }
}
