package dev.podplan.engine.internal.tracking;

import dev.podplan.engine.internal.billing.CostLine;
import dev.podplan.engine.internal.purchase.Reservation;
import java.time.temporal.ChronoUnit;
import java.util.List;

/** The reservation fees on the bill, against those that were approved. */
record BilledFees(Baseline plan, SortedBill bill, boolean finished) {
    /** A lower fee is a lower price, unless a whole reservation is missing, or the fee is being spread over its days. */
    double unbilled() {
        double smallest = approved()
                * toBuy().stream().mapToDouble(fee -> fee.upfront().usd()).min().orElse(0)
                / Math.max(1, plan.plan().purchase().upfront().usd());
        double rest = Math.max(0, approved() - billed());
        return rest > smallest / 2 || (onMoreDaysThanPlanned() && !finished) ? rest : 0;
    }

    /** For reservations that the plan lacks. */
    double unplanned() {
        return onMoreDaysThanPlanned() ? Math.max(0, billed() - approved()) : 0;
    }

    /** What the planned reservations cost more than was approved. */
    double dearer() {
        return billed() + unbilled() - approved() - unplanned();
    }

    double approved() {
        return plan.fixed(CostLine.RESERVATION);
    }

    private double billed() {
        return bill.usd(CostLine.RESERVATION);
    }

    private List<Reservation> toBuy() {
        return plan.plan().purchase().toBuy();
    }

    private boolean onMoreDaysThanPlanned() {
        return bill.of(CostLine.RESERVATION).stream()
                        .filter(charge -> charge.usd() > 0)
                        .map(charge -> charge.from().truncatedTo(ChronoUnit.DAYS))
                        .distinct()
                        .count()
                > toBuy().size();
    }
}
