package dev.podplan.engine.internal.purchase;

import dev.podplan.engine.internal.evidence.Choice;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The purchases that a scenario allows.
 *
 * @param optionsStated whether the user chose the options, rather than the platform's default
 * @param offerings what AWS has on offer; where this is present no plan is estimated
 * @param owned reservations already paid for
 * @param startOnDemand whether the run may begin on on-demand nodes in place of waiting for its reservation
 * @param quota the most nodes that the account may hold of each kind
 * @param spelledOut a purchase given segment by segment, which leaves nothing to search
 */
public record PurchaseOptions(
        Set<PurchaseKind> options,
        boolean optionsStated,
        Optional<List<Offering>> offerings,
        List<Offering> owned,
        Choice<Integer> days,
        Duration leadTime,
        boolean startOnDemand,
        Map<PurchaseKind, Integer> quota,
        Optional<Purchase> spelledOut) {

    public boolean allows(PurchaseKind kind) {
        return options.contains(kind);
    }

    public int quota(PurchaseKind kind) {
        return quota.getOrDefault(kind, Integer.MAX_VALUE);
    }

    public PurchaseOptions withOptions(Set<PurchaseKind> kinds) {
        return new PurchaseOptions(kinds, true, offerings, owned, days, leadTime, startOnDemand, quota, spelledOut);
    }

    /** Offerings for sale, and among them any that are already owned. */
    public PurchaseOptions withOfferings(List<Offering> listed) {
        List<Offering> forSale = listed.stream()
                .filter(offering -> offering.standing() != Offering.Standing.OWNED)
                .toList();
        return new PurchaseOptions(
                        options,
                        optionsStated,
                        Optional.of(forSale),
                        owned,
                        days,
                        leadTime,
                        startOnDemand,
                        quota,
                        spelledOut)
                .withOwned(listed.stream()
                        .filter(offering -> offering.standing() == Offering.Standing.OWNED)
                        .toList());
    }

    public PurchaseOptions withOwned(List<Offering> more) {
        List<Offering> all =
                Stream.concat(owned.stream(), more.stream()).distinct().toList();
        return new PurchaseOptions(
                options, optionsStated, offerings, all, days, leadTime, startOnDemand, quota, spelledOut);
    }

    public PurchaseOptions startingOnDemand() {
        return new PurchaseOptions(options, optionsStated, offerings, owned, days, leadTime, true, quota, spelledOut);
    }

    public PurchaseOptions withoutQuota() {
        return new PurchaseOptions(
                options, optionsStated, offerings, owned, days, leadTime, startOnDemand, Map.of(), spelledOut);
    }

    public boolean allowsLength(Purchase purchase) {
        return days.allows((int) Math.round(purchase.days()), Comparator.naturalOrder());
    }

    /** Whether a plan may count on this many on-demand nodes. */
    public boolean allowsOnDemand(int nodes) {
        return allows(PurchaseKind.ON_DEMAND) && nodes <= quota(PurchaseKind.ON_DEMAND);
    }

    /** Any length and no purchase spelled out, so that the search is free again. */
    public PurchaseOptions reopened() {
        return new PurchaseOptions(
                options,
                optionsStated,
                offerings,
                owned,
                Choice.open(),
                leadTime,
                startOnDemand,
                quota,
                Optional.empty());
    }

    public PurchaseOptions withoutOfferings() {
        return new PurchaseOptions(
                options, optionsStated, Optional.empty(), owned, days, leadTime, startOnDemand, quota, spelledOut);
    }

    /** Whether the purchase holds more nodes of some kind at once than the account may. */
    public boolean exceedsQuota(Purchase purchase) {
        return quota.entrySet().stream()
                .anyMatch(most -> new Purchase(purchase.segments().stream()
                                        .filter(segment -> segment.kind() == most.getKey())
                                        .toList())
                                .mostNodes()
                        > most.getValue());
    }
}
