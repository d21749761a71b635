package dev.podplan.engine.internal.analysis;

import dev.podplan.engine.internal.plan.Alternative;
import dev.podplan.engine.internal.plan.Evaluation;
import dev.podplan.engine.internal.plan.PlanResult;
import dev.podplan.engine.internal.plan.Question;
import dev.podplan.engine.internal.plan.Reason;
import dev.podplan.engine.internal.search.Descriptions;
import dev.podplan.engine.internal.search.Planner;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A result with the further analyses of it, each made only when first asked for. Not for use by several threads. */
public final class Study {
    private final PlanResult result;
    private final Planner planner;
    private @Nullable Margins memo;
    private @Nullable List<Advice> advice;
    private @Nullable Trials trials;
    private @Nullable Sensitivity sensitivity;
    private @Nullable Curves curves;

    /** Every report that shows one curve shows both. */
    private record Curves(Optional<IntervalCurve> interval, Optional<LengthCurve> length) {}

    /** The planner's workers must stay open for as long as the study is used. */
    public Study(PlanResult result, Planner planner) {
        this.result = result;
        this.planner = planner;
    }

    public PlanResult result() {
        return result;
    }

    public Planner planner() {
        return planner;
    }

    public Margins memo() {
        if (memo == null) {
            memo = Margins.of(result, planner);
        }
        return memo;
    }

    public List<Advice> advice() {
        if (advice == null) {
            advice = Adviser.on(result, planner);
        }
        return advice;
    }

    public Sensitivity sensitivity() {
        if (sensitivity == null) {
            sensitivity = Sensitivity.of(result.best(), trials());
        }
        return sensitivity;
    }

    /** Empty where there is no training job, or no other interval to try. */
    public Optional<IntervalCurve> intervalCurve() {
        return curves().interval();
    }

    /** Empty where no way to buy has a reservation. */
    public Optional<LengthCurve> lengthCurve() {
        return curves().length();
    }

    /** The reservation a day shorter, also for {@code simulate}, which does not look at other lengths itself. */
    public Optional<Alternative> dayShorter() {
        if (result.question() != Question.SIMULATE) {
            return result.alternative(Alternative.Role.DAY_SHORTER);
        }
        Evaluation best = result.best();
        return LengthCurve.lengthened(best.plan(), -1)
                .map(plan -> planner.evaluate(result.scenario(), plan))
                .map(shorter -> new Alternative(
                        Alternative.Role.DAY_SHORTER,
                        shorter,
                        shorter.meetsLimits() && shorter.cost() < best.cost()
                                ? Reason.of("not the purchase stated")
                                : Descriptions.whyLost(result.scenario(), shorter, best)));
    }

    private Curves curves() {
        if (curves == null) {
            curves = new Curves(IntervalCurve.of(result.best(), trials()), LengthCurve.of(result, planner));
        }
        return curves;
    }

    private Trials trials() {
        if (trials == null) {
            trials = new Trials(result, planner.workers());
        }
        return trials;
    }
}
