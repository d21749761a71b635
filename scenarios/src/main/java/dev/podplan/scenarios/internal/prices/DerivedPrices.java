package dev.podplan.scenarios.internal.prices;

import dev.podplan.engine.internal.billing.Price;
import dev.podplan.engine.internal.evidence.Origin;
import dev.podplan.engine.internal.units.Format;
import dev.podplan.engine.internal.units.Money;
import java.time.LocalDate;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Derives the prices that are not listed from those that are. Each says in its source how. */
final class DerivedPrices {
    private final Map<String, Rate> listed;
    private final PriceRules rules;

    DerivedPrices(Map<String, Rate> listed, PriceRules rules) {
        this.listed = listed;
        this.rules = rules;
    }

    Optional<Price> listed(Product product, String item, String region) {
        return rate(product, item, region)
                .or(() -> rate(product, item, Rate.EVERYWHERE))
                .map(Rate::price);
    }

    /** The rate carried across each repricing of known size since it was recorded. */
    Rate repriced(Rate recorded) {
        Rate rate = recorded;
        for (PriceRules.Repricing change : rules.repricings()) {
            if (change.factor().isPresent() && change.outdates(rate)) {
                double factor = change.factor().get();
                String how = cited(rate) + " x " + Format.exact(factor) + " for the repricing seen on " + change.date();
                rate = new Rate(
                        rate.product(), rate.item(), rate.region(), estimate(rate.usd() * factor, change.date(), how));
            }
        }
        return rate;
    }

    Optional<Price> derive(Product product, String item, String region) {
        return switch (product) {
            case TRAINING_PLAN -> sibling(Product.CAPACITY_BLOCK, item, region, rules.planOverCapacityBlock());
            case CAPACITY_BLOCK -> sibling(Product.TRAINING_PLAN, item, region, 1 / rules.planOverCapacityBlock());
            case HYPERPOD, TRAINING_JOB -> fromEc2(product, item, region).or(() -> borrowed(product, item, region));
            case EC2 -> borrowed(product, item, region).or(() -> controllerOnEc2(item, region));
            case FSX, S3, EBS, EKS -> borrowed(product, item, region);
            case EC2_SPOT, OCI_COMPUTE, OCI_FILE_STORAGE -> Optional.empty();
        };
    }

    /** The same instance in the same region, sold another way. */
    private Optional<Price> sibling(Product other, String item, String region, double ratio) {
        return rate(other, item, region).map(basis -> times(basis, ratio, "the usual ratio of the two products"));
    }

    /** SageMaker's mark-up on EC2 differs by instance type but not by region. */
    private Optional<Price> fromEc2(Product product, String item, String region) {
        return rate(Product.EC2, item, region)
                .flatMap(ec2 -> elsewhere(product, item)
                        .flatMap(known -> rate(Product.EC2, item, known.region())
                                .map(knownEc2 -> estimate(
                                        ec2.usd() * known.usd() / knownEc2.usd(),
                                        known.price().asOf(),
                                        cited(ec2) + " x " + Format.significant(known.usd() / knownEc2.usd(), 3)
                                                + ", the ratio of " + product.label() + " to EC2 in " + known.region()))
                                .stream())
                        .findFirst());
    }

    private Optional<Price> controllerOnEc2(String item, String region) {
        if (Items.accelerated(item)) {
            return Optional.empty();
        }
        return listed(Product.HYPERPOD, item, region)
                .or(() -> borrowed(Product.HYPERPOD, item, region))
                .map(price -> times(
                        new Rate(Product.HYPERPOD, item, region, price),
                        1 / rules.hyperpodOverEc2(),
                        "the usual ratio of EC2 to HyperPod"));
    }

    /**
     * Another region's rate at this region's price level. Accelerators are sold in few regions and decide the bill, so
     * they need a known level and some sign of being sold here; minor lines may do without either.
     */
    private Optional<Price> borrowed(Product product, String item, String region) {
        boolean major = product.sellsNodes() && Items.accelerated(item);
        if (major
                && Stream.of(Product.values())
                        .allMatch(any -> rate(any, item, region).isEmpty())) {
            return Optional.empty();
        }
        return elsewhere(product, item).findFirst().flatMap(basis -> {
            Optional<Price> scaled =
                    rules.borrowedUnscaled().contains(product) ? Optional.empty() : atLevelOf(region, basis);
            return scaled.isPresent() || major
                    ? scaled
                    : Optional.of(estimate(basis.usd(), basis.price().asOf(), cited(basis) + ", borrowed as it is"));
        });
    }

    /** Compares the two regions on another item of the same storage product, or else on the yardstick. */
    private Optional<Price> atLevelOf(String region, Rate basis) {
        Stream<Rate> peers = listed.values().stream()
                .filter(rate -> rate.product() == basis.product()
                        && !rate.product().sellsNodes()
                        && rate.region().equals(region));
        return Stream.concat(peers, rate(Product.EC2, rules.yardstick(), region).stream())
                .flatMap(here -> rate(here.product(), here.item(), basis.region())
                        .map(there -> times(
                                basis,
                                here.usd() / there.usd(),
                                "the ratio of the two regions for "
                                        + here.product().label() + " " + here.item()))
                        .stream())
                .findFirst();
    }

    /** The item's rates in all regions, that of the reference region first. */
    private Stream<Rate> elsewhere(Product product, String item) {
        return Stream.concat(
                rate(product, item, rules.referenceRegion()).stream(),
                listed.values().stream().filter(rate -> rate.product() == product && rate.isFor(item)));
    }

    private Optional<Rate> rate(Product product, String item, String region) {
        return Optional.ofNullable(listed.get(Rate.key(product, item, region)));
    }

    private static Price times(Rate basis, double ratio, String why) {
        return estimate(
                basis.usd() * ratio,
                basis.price().asOf(),
                cited(basis) + " x " + Format.significant(ratio, 3) + ", " + why);
    }

    /** The evidence behind a rate, which for an estimate is its own derivation. */
    private static String cited(Rate rate) {
        Price price = rate.price();
        return price.origin() == Origin.ESTIMATED
                ? price.source() + ", then"
                : rate.name() + " (" + rate.dollars() + (price.asOf() == null ? "" : " on " + price.asOf()) + ")";
    }

    /** Rounded to the seven digits of AWS's own rates, so that it reads back from plan.yaml unchanged. */
    private static Price estimate(double usd, @Nullable LocalDate asOf, String how) {
        return new Price(new Money(Double.parseDouble(Format.significant(usd, 7))), Origin.ESTIMATED, asOf, how);
    }
}
