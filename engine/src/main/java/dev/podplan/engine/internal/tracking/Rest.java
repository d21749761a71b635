package dev.podplan.engine.internal.tracking;

import dev.podplan.engine.internal.plan.Evaluation;
import dev.podplan.engine.internal.result.Question;
import dev.podplan.engine.internal.scenario.Scenario;
import dev.podplan.engine.internal.search.Planner;
import java.time.Instant;
import java.util.function.Predicate;

/** The rest of a run under way, as the updated scenario plays out. Its cost includes what is spent. */
record Rest(Scenario scenario, Evaluation plan) {

    /**
     * The run goes on as it was approved if that still works. It is replanned where it would miss a limit, or where it is
     * late and so outlasts its reservation.
     */
    static Rest of(Scenario updated, Predicate<Rest> late, Planner planner) {
        Rest asApproved = new Rest(updated, planner.best(updated, Question.SIMULATE));
        return asApproved.plan.meetsLimits() && !(asApproved.outlastsReservation() && late.test(asApproved))
                ? asApproved
                : new Rest(updated, planner.best(updated, Question.PLAN));
    }

    boolean outlastsReservation() {
        return plan.purchase().end().filter(scenario.start()::isBefore).isPresent()
                && !scenario.limits().met(plan.outcome().withinReservation());
    }

    /** When so large a share of the runs is done. */
    Instant finish(double share) {
        return scenario.afterHours(plan.outcome().hours().at(share));
    }
}
