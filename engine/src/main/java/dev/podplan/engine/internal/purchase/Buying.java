package dev.podplan.engine.internal.purchase;

import dev.podplan.engine.internal.evidence.Choice;
import java.time.Duration;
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
 * @param quota the most nodes that the account may hold of each kind
 * @param spelledOut a purchase given segment by segment, which leaves nothing to search
 */
public record Buying(
        Set<PurchaseKind> options,
        boolean optionsStated,
        Optional<List<Offering>> offerings,
        List<Offering> owned,
        Choice<Integer> days,
        Duration leadTime,
        Map<PurchaseKind, Integer> quota,
        Optional<Purchase> spelledOut) {

    public boolean allows(PurchaseKind kind) {
        return options.contains(kind);
    }

    public int quota(PurchaseKind kind) {
        return quota.getOrDefault(kind, Integer.MAX_VALUE);
    }

    public Buying withOptions(Set<PurchaseKind> kinds) {
        return new Buying(kinds, true, offerings, owned, days, leadTime, quota, spelledOut);
    }

    public Buying withOfferings(List<Offering> forSale, List<Offering> alsoOwned) {
        List<Offering> all =
                Stream.concat(owned.stream(), alsoOwned.stream()).distinct().toList();
        return new Buying(options, optionsStated, Optional.of(forSale), all, days, leadTime, quota, spelledOut);
    }
}
