package dev.podplan.engine.internal.search;

import dev.podplan.engine.internal.plan.Evaluation;
import dev.podplan.engine.internal.plan.Limit;
import dev.podplan.engine.internal.plan.Reason;
import dev.podplan.engine.internal.purchase.Purchase;
import dev.podplan.engine.internal.purchase.PurchaseKind;
import dev.podplan.engine.internal.purchase.Reservation;
import dev.podplan.engine.internal.purchase.Segment;
import dev.podplan.engine.internal.scenario.Scenario;
import dev.podplan.engine.internal.scenario.Site;
import dev.podplan.engine.internal.simulation.Outcome;
import dev.podplan.engine.internal.units.Format;
import java.util.ArrayList;
import java.util.List;

/** The words for plans and for why they lose, shared by reasons and reports. */
public final class Descriptions {
    private Descriptions() {}

    /** {@code 16 nodes}, with the site where the scenario has several. */
    public static String size(Site site, int nodes) {
        return Format.count(nodes, "node") + (site.label().isEmpty() ? "" : " (" + site.label() + ")");
    }

    /** {@code 12-day plan + on-demand tail}. */
    public static String purchase(Purchase purchase) {
        if (purchase.reservations().isEmpty()) {
            return purchase.uses(PurchaseKind.SPOT) ? "spot" : "on-demand";
        }
        List<String> parts = new ArrayList<>();
        if (purchase.toBuy().size() < purchase.reservations().size()) {
            parts.add("owned plan");
        }
        if (!purchase.toBuy().isEmpty()) {
            Reservation first = purchase.toBuy().get(0);
            String noun =
                    first.extension() ? "extension" : first.kind() == PurchaseKind.CAPACITY_BLOCK ? "block" : "plan";
            parts.add(
                    purchase.offerings().size() > 1
                            ? purchase.offerings().size() + " " + noun + "s, " + Format.number(purchase.days())
                                    + " days"
                            : Format.number(purchase.days()) + "-day " + noun);
        }
        purchase.segments().stream()
                .filter(segment -> segment.kind() == PurchaseKind.ON_DEMAND)
                .map(segment -> "on-demand " + place(segment, purchase))
                .distinct()
                .forEach(parts::add);
        return String.join(" + ", parts);
    }

    /** For a table: {@code 12-day plan + tail}. */
    public static String briefPurchase(Purchase purchase) {
        return purchase(purchase).replace("on-demand tail", "tail");
    }

    /** Why a plan is not the one chosen. */
    public static Reason whyLost(Scenario scenario, Evaluation loser, Evaluation winner) {
        if (!loser.meetsLimits()) {
            return missed(scenario, loser);
        }
        double more = loser.cost() - winner.cost();
        if (more > 0.5) {
            return Reason.of("dearer by " + Format.dollars(more));
        }
        if (winner.hours() <= Ranking.SOONER * loser.hours()) {
            return new Reason(
                    "slower",
                    (more > -0.5 ? "costs the same" : "saves only " + Format.dollars(-more)) + " and ends "
                            + Format.hours(loser.hours() - winner.hours()) + " later");
        }
        boolean close = -more <= scenario.limits().tolerance() * winner.cost();
        return close
                ? new Reason(
                        "same cost", "the same cost within " + Format.percent(Math.max(0.001, -more / winner.cost())))
                : Reason.of("too near a limit to be sure of meeting it");
    }

    /** Every limit that a plan misses. */
    public static Reason missed(Scenario scenario, Evaluation plan) {
        return Reason.all(plan.missed().stream()
                .map(limit -> missed(scenario, limit, plan.outcome()))
                .toList());
    }

    public static Reason missed(Scenario scenario, Limit limit, Outcome outcome) {
        String share = Format.percent(limit.chance(outcome));
        String needed = " of runs, not " + Format.percent(scenario.limits().confidence());
        return switch (limit) {
            case DEADLINE -> Reason.of("too late", "on time in " + share + needed);
            case BUDGET -> Reason.of("over budget", "within it in " + share + needed);
            case RESERVATION ->
                outcome.reserved().usedHours() + outcome.reserved().unusedHours() == 0
                        ? Reason.of(
                                "not allowed",
                                "there is no usable reservation, and purchase.options leaves out on-demand")
                        : Reason.of("too short", "holds " + share + needed);
            case QUOTA -> Reason.of("over the quota", "it holds more nodes than purchase.quota allows");
            case COMPLETION -> Reason.of("finishes at all in only " + share + " of runs");
        };
    }

    private static String place(Segment unreserved, Purchase purchase) {
        if (!(unreserved instanceof Segment.OnDemandSpan onDemand)) {
            return "tail";
        }
        List<Reservation> reserved = purchase.reservations();
        if (reserved.stream()
                .anyMatch(segment ->
                        segment.holds(onDemand.start()) && !segment.end().isBefore(onDemand.end()))) {
            return "beside it";
        }
        return reserved.stream().anyMatch(segment -> segment.start().isBefore(onDemand.start()))
                ? "across its gap"
                : "before it";
    }
}
