package dev.podplan.engine.internal.analysis;

import dev.podplan.engine.internal.plan.PlanResult;
import dev.podplan.engine.internal.search.Planner;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A result with the further analyses of it, each made only when first asked for. Not for use by several threads. */
public final class Study {
    private final PlanResult result;
    private final Planner planner;
    private @Nullable Memo memo;
    private @Nullable List<Advice> advice;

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

    public Memo memo() {
        if (memo == null) {
            memo = Memo.of(result, planner);
        }
        return memo;
    }

    public List<Advice> advice() {
        if (advice == null) {
            advice = Adviser.on(result, planner);
        }
        return advice;
    }
}
