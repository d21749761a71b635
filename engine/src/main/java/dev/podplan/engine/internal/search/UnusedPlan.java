package dev.podplan.engine.internal.search;

import dev.podplan.engine.internal.market.Offerings;
import dev.podplan.engine.internal.plan.Evaluation;
import dev.podplan.engine.internal.purchase.Offering;
import dev.podplan.engine.internal.purchase.Reservation;
import dev.podplan.engine.internal.purchase.Supply;
import dev.podplan.engine.internal.result.OfferingReason;
import dev.podplan.engine.internal.scenario.Scenario;
import dev.podplan.engine.internal.scenario.Site;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** A plan that the user owns and that an answer does not use. */
public record UnusedPlan(Offering plan, OfferingReason why) {

    public static List<UnusedPlan> in(Scenario scenario, Evaluation answer) {
        Site site = answer.plan().site();
        Offerings offerings = new Offerings(scenario, site);
        return site.purchaseOptions().owned().stream()
                .flatMap(plan -> offerings
                        .mismatch(plan)
                        .or(() -> offerings.over(plan))
                        .or(() -> passedOver(plan, scenario, answer))
                        .map(why -> new UnusedPlan(plan, why))
                        .stream())
                .toList();
    }

    /** A purchase may list an owned plan and still not use it, where every run is done before it starts. */
    private static Optional<OfferingReason> passedOver(Offering plan, Scenario scenario, Evaluation answer) {
        List<Reservation> listed = answer.purchase().owned().stream()
                .filter(held -> plan.blocks().stream().anyMatch(block -> isPartOf(held, block)))
                .toList();
        if (listed.isEmpty() && answer.plan().site().purchaseOptions().supply() instanceof Supply.Fixed) {
            return Optional.of(new OfferingReason.NotStated());
        }
        Instant done = scenario.afterHours(answer.outcome().hours().at(1));
        return listed.stream().anyMatch(held -> held.start().isBefore(done))
                ? Optional.empty()
                : Optional.of(new OfferingReason.NotNeeded(plan.blocks().get(0).start()));
    }

    private static boolean isPartOf(Reservation held, Offering.Block block) {
        return held.nodes() == block.nodes()
                && held.end().equals(block.end())
                && (block.zone().isEmpty() || held.zone().orElse(block.zone()).equals(block.zone()));
    }
}
