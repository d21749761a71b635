package dev.podplan.engine.internal.purchase;

import dev.podplan.engine.internal.evidence.Choice;
import java.util.List;

/** Where a scenario's new reservations come from. */
public sealed interface Supply {
    static Supply anyLength() {
        return new Estimated(Choice.open());
    }

    /** Nothing has been quoted, so reservations of these lengths are priced at the list rate. */
    record Estimated(Choice<Integer> days) implements Supply {}

    /** Only what AWS has on offer can be bought. */
    record Quoted(List<Offering> offerings) implements Supply {}

    /**
     * The purchase is given segment by segment, which leaves nothing to search.
     *
     * @param others what other ways to buy, shown beside it, are made from
     */
    record Fixed(Purchase purchase, Supply others) implements Supply {}

    /** The same quotes, or estimates of any length, so that the search is free again. */
    default Supply reopened() {
        if (this instanceof Fixed fixed) {
            return fixed.others().reopened();
        }
        return this instanceof Quoted ? this : anyLength();
    }

    /** The offerings among which the search chooses. */
    default List<Offering> offerings() {
        return List.of();
    }

    /** The lengths that the search may choose. */
    default Choice<Integer> days() {
        return Choice.open();
    }
}
