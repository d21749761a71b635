package dev.podplan.scenarios.internal.prices;

import dev.podplan.engine.internal.billing.Price;
import dev.podplan.engine.internal.units.Format;

/** A price together with what it is the price of. */
public record Rate(Product product, String item, String region, Price price) {
    /** The region of a price that is the same everywhere. */
    public static final String EVERYWHERE = "all";

    public double usd() {
        return price.rate().usd();
    }

    /** {@code HyperPod on-demand ml.p5.48xlarge in us-east-1}. */
    public String name() {
        return product.label() + " " + product.spell(item) + (region.equals(EVERYWHERE) ? "" : " in " + region);
    }

    /** {@code $66.048}: cents, and further digits where the rate has them. */
    public String dollars() {
        return Format.rate(usd());
    }

    public boolean isFor(String otherItem) {
        return Items.bare(item).equals(Items.bare(otherItem));
    }

    boolean decidesTheBill() {
        return product.sellsNodes() && Items.accelerated(item);
    }

    String key() {
        return key(product, item, region);
    }

    static String key(Product product, String item, String region) {
        return product + " " + Items.bare(item) + " " + region;
    }
}
