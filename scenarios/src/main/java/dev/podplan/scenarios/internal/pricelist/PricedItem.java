package dev.podplan.scenarios.internal.pricelist;

import dev.podplan.scenarios.internal.prices.Product;

/** What a row of the Price List is the price of. */
record PricedItem(Product product, String item, String region) {
    String name() {
        return product.label() + " " + item + " in " + region;
    }
}
