package dev.podplan.engine.internal.analysis;

import dev.podplan.engine.internal.plan.Evaluation;
import dev.podplan.engine.internal.plan.JobPlan;
import dev.podplan.engine.internal.result.Curves;
import dev.podplan.engine.internal.result.Effect;
import dev.podplan.engine.internal.simulation.RunModel;
import dev.podplan.engine.internal.simulation.Saves;
import dev.podplan.engine.internal.storage.CheckpointMode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** What saving more or less often does to a plan, for its longest training job. Points ascend by interval. */
final class IntervalCurve {
    private static final int POINTS_EACH_WAY = 6;
    private static final double RATIO = 1.6;

    /** Past this share more hours the answer is plain, and runs that hardly advance are slow to play. */
    private static final double WORST = 0.15;

    private IntervalCurve() {}

    /** Empty where there is no training job, or no other interval to try. */
    static List<Curves.IntervalPoint> of(Evaluation plan, Trials trials) {
        return JobLevers.longestFirst(plan).stream()
                .findFirst()
                .map(job -> around(plan, job, trials))
                .filter(points -> points.size() > 1)
                .orElse(List.of());
    }

    private static List<Curves.IntervalPoint> around(Evaluation plan, JobPlan.Train job, Trials trials) {
        List<Curves.IntervalPoint> points =
                new ArrayList<>(List.of(point(plan, job, job.saves().every(), trials)));
        trials.each(List.of(1 / RATIO, RATIO), ratio -> walk(plan, job, ratio, trials))
                .forEach(points::addAll);
        return points.stream()
                .sorted(Comparator.comparingLong(Curves.IntervalPoint::everySteps))
                .toList();
    }

    private static List<Curves.IntervalPoint> walk(Evaluation plan, JobPlan.Train job, double ratio, Trials trials) {
        List<Curves.IntervalPoint> points = new ArrayList<>();
        long last = Math.min(job.steps(), job.saves().every());
        for (int i = 0; i < POINTS_EACH_WAY; i++) {
            double scaled = (double) last * ratio;
            long steps = (long)
                    Math.max(1, Math.min((double) job.steps(), ratio < 1 ? Math.floor(scaled) : Math.ceil(scaled)));
            if (steps == last) {
                break;
            }
            Curves.IntervalPoint point = point(plan, job, steps, trials);
            points.add(point);
            if (point.effect().hours() > WORST * plan.hours()) {
                break;
            }
            last = steps;
        }
        return points;
    }

    private static Curves.IntervalPoint point(Evaluation plan, JobPlan.Train job, long steps, Trials trials) {
        Saves given = job.saves();
        // Tiered saves reach storage about as often as before.
        long durable = given.mode() == CheckpointMode.TIERED
                ? steps * Math.max(1, Math.round((double) given.durableEvery() / (double) steps))
                : steps;
        RunModel variant = plan.model()
                .withTraining(train -> train.name().equals(job.job().name())
                        ? train.withPaces(pace -> pace.withSaves(pace.saves().withEvery(steps, durable)))
                        : train);
        Effect effect = trials.of(variant);
        return new Curves.IntervalPoint(
                job.job().name(),
                steps,
                (double) steps * job.speed().stepSeconds().median(),
                plan.cost() + effect.costUsd(),
                plan.hours() + effect.hours(),
                effect);
    }
}
