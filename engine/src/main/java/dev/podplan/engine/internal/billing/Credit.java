package dev.podplan.engine.internal.billing;

import dev.podplan.engine.internal.units.Money;
import java.time.Instant;
import java.util.Comparator;
import java.util.Optional;
import java.util.Set;

/**
 * A cloud credit or a subsidy: something that pays a part of the bill in the payer's place.
 *
 * @param amount the most that it pays; empty for a subsidy without a cap
 * @param share the part that it pays of each charge: 1 for a credit
 * @param subsidy whether someone other than the cloud pays it. The tax on what it pays is then still due
 * @param expires charges that fall due later get nothing from it
 */
public record Credit(
        String name,
        Optional<Money> amount,
        double share,
        boolean subsidy,
        Optional<Instant> expires,
        Set<CostLine> covers) {

    /** The cloud takes its credits off first, starting with the one that expires soonest. Subsidies share in the rest. */
    public static final Comparator<Credit> ORDER_OF_USE = Comparator.comparing(Credit::subsidy)
            .thenComparing(credit -> credit.expires().orElse(Instant.MAX));

    /** Its amount when a dollar is dearer by this factor; infinite without one. */
    public double most(double dearer) {
        return amount.isPresent() ? amount.get().at(dearer) : Double.POSITIVE_INFINITY;
    }
}
