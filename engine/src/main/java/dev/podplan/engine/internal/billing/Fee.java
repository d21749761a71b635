package dev.podplan.engine.internal.billing;

import dev.podplan.engine.internal.units.Money;

/**
 * What is paid up front for a plan's reservations, and not refunded, in US dollars.
 *
 * @param list as AWS quotes it
 * @param net after the scenario's discount
 * @param taxed the net fee with its tax, which is what leaves the payer's account
 */
public record Fee(Money list, Money net, Money taxed) {
    /** A list fee of $1,000, with a discount of 20% and tax of 10%, is $800 net and $880 taxed. */
    public static Fee of(Money list, Prices prices, Accounting accounting) {
        Money net = prices.net(CostLine.RESERVATION, list);
        return new Fee(list, net, net.times(1 + accounting.taxShare()));
    }

    /** Whether a discount or tax makes what is paid differ from what AWS quotes. */
    public boolean adjusted() {
        return !list.equals(net) || !net.equals(taxed);
    }
}
