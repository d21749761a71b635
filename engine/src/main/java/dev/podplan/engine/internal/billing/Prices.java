package dev.podplan.engine.internal.billing;

import dev.podplan.engine.internal.purchase.PurchaseKind;
import dev.podplan.engine.internal.units.Money;
import java.util.Map;
import java.util.Objects;

/**
 * The rates of one platform, instance and region, before discounts. A rate that nothing needs may be absent.
 *
 * @param nodes per node-hour
 * @param storage per GB-month, by throughput tier; tier 0 where the storage has none
 * @param others per hour for the controller and the control plane, and per GB-month for EBS and the archive
 * @param discounts the share taken off each line
 */
public record Prices(
        Map<PurchaseKind, Price> nodes,
        Map<Integer, Price> storage,
        Map<CostLine, Price> others,
        Map<CostLine, Double> discounts) {
    public Money node(PurchaseKind kind) {
        return Objects.requireNonNull(nodes.get(kind), kind.name()).rate();
    }

    public Money storage(int tier) {
        return Objects.requireNonNull(storage.get(tier), "storage price").rate();
    }

    /** Per node-hour, after the discount. */
    public Money netNode(PurchaseKind kind) {
        CostLine unreserved = kind == PurchaseKind.SPOT ? CostLine.SPOT : CostLine.ON_DEMAND;
        return net(kind.isReservation() ? CostLine.RESERVATION : unreserved, node(kind));
    }

    public Money net(CostLine line, Money listed) {
        return listed.times(1 - discounts.getOrDefault(line, 0.0));
    }
}
