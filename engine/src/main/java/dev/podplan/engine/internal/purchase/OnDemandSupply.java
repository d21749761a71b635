package dev.podplan.engine.internal.purchase;

/**
 * What is known of getting on-demand nodes.
 *
 * @param scarce whether the catalog marks the instance type as hard to get
 * @param vouched whether the scenario has spoken for them, by naming them or by stating their wait or their chance
 * @param chance that they are to be had at all; 1 unless stated
 */
public record OnDemandSupply(boolean scarce, boolean vouched, double chance) {

    /** Whether a purchase that needs none is preferred, even at a higher price. */
    public boolean avoided() {
        return scarce && !vouched;
    }
}
