package dev.podplan.engine.internal.scenario;

import dev.podplan.engine.internal.hardware.Orchestrator;
import dev.podplan.engine.internal.purchase.PurchaseKind;
import dev.podplan.engine.internal.purchase.ReservationRules;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * What the search and the reports need to know of a platform; the rest of its data became the site's defaults.
 *
 * @param instancePrefix what it puts before an instance type's name
 * @param orchestrator empty on a platform other than HyperPod
 * @param target the training plan target that it can use; empty where it can use none
 * @param cutoff how long before a reservation's end its nodes are taken back
 * @param longestJob how long one job may run before the platform stops it
 * @param capacityScarce whether nodes that are not reserved may fail to come
 */
public record Platform(
        String name,
        String label,
        String instancePrefix,
        Optional<Orchestrator> orchestrator,
        String target,
        Duration cutoff,
        Optional<Duration> longestJob,
        boolean capacityScarce,
        boolean hotSpares,
        Map<PurchaseKind, ReservationRules> reservations) {
    /** AWS takes a request to extend until an hour before the end, and it is of no use once the nodes have gone. */
    public Instant extendBy(Instant end) {
        return end.minus(Collections.max(List.of(Duration.ofHours(1), cutoff)));
    }

    public ReservationRules rules(PurchaseKind kind) {
        return Objects.requireNonNull(reservations.get(kind), kind.name());
    }
}
