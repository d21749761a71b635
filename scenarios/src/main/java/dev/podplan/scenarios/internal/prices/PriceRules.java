package dev.podplan.scenarios.internal.prices;

import dev.podplan.scenarios.internal.input.Parser;
import dev.podplan.scenarios.internal.input.Quantities;
import dev.podplan.scenarios.internal.input.Section;
import dev.podplan.scenarios.internal.input.Words;
import java.time.Duration;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;

/** The contents of {@code price-rules.yaml}, which explains each figure. */
record PriceRules(
        String referenceRegion,
        String yardstick,
        List<Product> borrowedUnscaled,
        double hyperpodOverEc2,
        double planOverCapacityBlock,
        Duration nodeRateOldAfter,
        Duration otherOldAfter,
        List<Repricing> repricings,
        List<Superseded> superseded) {

    /**
     * A change of list prices.
     *
     * @param families empty for all
     * @param factor empty while the change is only announced
     */
    record Repricing(LocalDate date, List<Product> products, List<String> families, Optional<Double> factor) {
        /** Whether the rate is one of those changed, and was recorded before the change. */
        boolean outdates(Rate rate) {
            LocalDate asOf = rate.price().asOf();
            return asOf != null
                    && asOf.isBefore(date)
                    && products.contains(rate.product())
                    && (families.isEmpty() || families.contains(Items.family(rate.item())));
        }
    }

    record Superseded(Product product, String item, double usd, String until) {}

    static PriceRules bundled() {
        Section rules = Section.bundled("price-rules.yaml");
        Parser<Product> product = Words.oneOf(Product.class);
        Parser<Double> number = Double::valueOf;
        return new PriceRules(
                rules.get("reference_region", Words.TEXT),
                rules.get("yardstick", Words.TEXT),
                rules.list("borrowed_unscaled", product),
                rules.get("hyperpod_over_ec2", number),
                rules.get("plan_over_capacity_block", number),
                rules.section("old_after").get("node_rate", Quantities.DURATION),
                rules.section("old_after").get("other", Quantities.DURATION),
                rules.sections("repricings").stream()
                        .map(change -> new Repricing(
                                change.get("date", LocalDate::parse),
                                change.list("products", product),
                                change.list("families", Words.TEXT),
                                change.optional("factor", number)))
                        .toList(),
                rules.sections("superseded").stream()
                        .map(old -> new Superseded(
                                old.get("product", product),
                                old.get("item", Words.TEXT),
                                old.get("usd", number),
                                old.get("until", Words.TEXT)))
                        .toList());
    }
}
