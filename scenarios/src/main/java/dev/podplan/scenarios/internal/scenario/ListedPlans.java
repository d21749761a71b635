package dev.podplan.scenarios.internal.scenario;

import dev.podplan.engine.internal.purchase.Offering;
import dev.podplan.engine.internal.purchase.OwnedPlans;
import dev.podplan.engine.internal.purchase.PurchaseOptions;
import dev.podplan.engine.internal.units.Format;
import dev.podplan.scenarios.internal.input.Section;
import dev.podplan.scenarios.internal.input.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Decides how much of each plan that AWS lists is there for this run. An account's list has everybody's plans in it. */
final class ListedPlans {
    private final SiteReading reading;
    private final List<String> named;
    private final List<Offering> described;
    private final boolean underWay;

    /** {@code described} are the reservations that the scenario writes out itself, in {@code progress} or as owned. */
    ListedPlans(SiteReading reading, Section purchase, List<Offering> described, boolean underWay) {
        this.reading = reading;
        this.named = purchase.list("ours", Words.TEXT);
        this.described = described;
        this.underWay = underWay;
    }

    /** The options without the owned nodes that others are using. */
    PurchaseOptions counted(PurchaseOptions options) {
        List<Offering> ours = ours(options.owned());
        return options.withOnlyOwned(options.owned().stream()
                .flatMap(plan -> counted(plan, ours.contains(plan)).stream())
                .toList());
    }

    /** The plans that the scenario names or describes. A description stands for one plan, however many are like it. */
    private List<Offering> ours(List<Offering> plans) {
        List<Offering> ours =
                new ArrayList<>(plans.stream().filter(this::isNamed).toList());
        if (named.isEmpty()) {
            for (Offering description : described) {
                ours.addAll(OwnedPlans.sameAs(
                        description,
                        plans.stream().filter(plan -> !ours.contains(plan)).toList()));
            }
        }
        return ours;
    }

    private boolean isNamed(Offering plan) {
        return named.contains(plan.id())
                || plan.listing()
                        .flatMap(Offering.Listing::arn)
                        .filter(named::contains)
                        .isPresent();
    }

    private Optional<Offering> counted(Offering plan, boolean ours) {
        if (plan.listing().isEmpty()
                || plan.blocks().stream().noneMatch(block -> block.end().isAfter(reading.start()))) {
            return Optional.of(plan);
        }
        warnOfTarget(plan);
        int taken = plan.listing().orElseThrow().inUse();
        if (taken == 0 || ours) {
            return Optional.of(plan);
        }
        String inUse = "The reservation " + plan.id() + " has " + Format.count(taken, "node") + " in use";
        if (underWay && described.isEmpty() && named.isEmpty()) {
            reading.warn(
                    "plan-in-use",
                    inUse
                            + ", taken to be this run's. If another team has them, name your own reservations in purchase.ours.");
            return Optional.of(plan);
        }
        Offering free = plan.without(taken);
        reading.warn(
                "plan-in-use",
                inUse + ", so " + (free.blocks().isEmpty() ? "it is not" : "only the rest are")
                        + " counted. If this run may have them, add " + plan.id()
                        + " to purchase.ours before you buy anything.");
        return Optional.of(free).filter(rest -> !rest.blocks().isEmpty());
    }

    private void warnOfTarget(Offering plan) {
        String needed = reading.platform().platform().target();
        if (!needed.isEmpty() && !plan.targets().isEmpty() && !plan.targets().contains(needed)) {
            reading.warn(
                    "plan-target",
                    "The owner of the reservation " + plan.id() + " may be able to add the target " + needed
                            + " to it, with aws sagemaker update-training-plan. If so, plan again before you buy another.");
        }
    }
}
