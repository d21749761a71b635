package dev.podplan.scenarios.internal.scenario;

import dev.podplan.engine.internal.evidence.Origin;
import dev.podplan.engine.internal.hardware.Accelerator;
import dev.podplan.engine.internal.hardware.Instance;
import dev.podplan.engine.internal.purchase.Offering;
import dev.podplan.engine.internal.purchase.PurchaseKind;
import dev.podplan.engine.internal.purchase.Supply;
import dev.podplan.engine.internal.scenario.Job;
import dev.podplan.engine.internal.scenario.Scenario;
import dev.podplan.engine.internal.scenario.Site;
import dev.podplan.engine.internal.simulation.Assumption;
import dev.podplan.engine.internal.units.Format;
import dev.podplan.engine.internal.units.Seconds;
import dev.podplan.engine.internal.units.Uncertain;
import dev.podplan.engine.internal.workload.Training;
import dev.podplan.engine.internal.workload.Workload;
import dev.podplan.scenarios.internal.catalog.StorageSpec;
import dev.podplan.scenarios.internal.input.Default;
import dev.podplan.scenarios.internal.prices.PriceBook;
import dev.podplan.scenarios.internal.prices.Regions;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Questions values that can be read but are unlikely to be meant. Each is set beside the figure that podplan would
 * expect, and named if it is too many times that or too few. It is still used: the user may know better.
 */
final class Plausibility {
    static final String CODE = "implausible-value";

    /** No discount or markup takes a rate to a third of its list price, or to three times. One GPU's share is an eighth. */
    private static final double PRICE_RATIO = 3;

    /** Spot has sold for as little as a tenth of the on-demand price. */
    private static final double CHEAPEST_SPOT = 0.1;

    /** Clusters differ by a factor of a few in how they fail and recover, and a wrong unit by 60 or more. */
    private static final double ASSUMPTION_RATIO = 50;

    /** The best published runs use under three quarters of a GPU's peak, and the worst more than a hundredth. */
    private static final double MOST_MFU = 0.8;

    private static final double LEAST_MFU = 0.005;

    /** The highest rates of value-added tax are 27%. */
    private static final double MOST_TAX = 0.3;

    private final SiteReading reading;
    private final Site site;
    private final PriceBook book;

    Plausibility(SiteReading reading, Site site, PriceBook book) {
        this.reading = reading;
        this.site = site;
        this.book = book;
    }

    void check(Scenario scenario, Instant now) {
        nodeRates();
        fees();
        site.trainingJobs().forEach(this::stepTimes);
        site.trainingJobs().stream()
                .filter(job ->
                        job.training().steps() == 1 && job.training().recipe().isPresent())
                .forEach(job -> question(
                        "Job " + job.name() + " fits in one step.", "Check that its amount has a unit, as in 200B."));
        Stream.of(Assumption.RATE, Assumption.DETECT, Assumption.REPLACE, Assumption.RESTART, Assumption.SETUP)
                .forEach(this::assumption);
        if (scenario.progress().isEmpty() && scenario.start().isBefore(now.minus(Duration.ofDays(1)))) {
            question(
                    "start is " + Format.duration(Seconds.between(scenario.start(), now)) + " in the past.",
                    "Check its year, or add a progress block if the run is under way.");
        }
        scenario.accounting()
                .currency()
                .filter(currency -> currency.code().equals("USD") && currency.perDollar() != 1)
                .ifPresent(currency -> question(
                        "currency makes one US dollar " + Format.exact(currency.perDollar()) + " USD.",
                        "Its code is that of the other currency, such as JPY."));
        if (scenario.accounting().taxShare() > MOST_TAX) {
            question(
                    "tax is " + Format.percent(scenario.accounting().taxShare()) + ", more than any country charges.",
                    "Write a tenth as 10%.");
        }
        if (scenario.limits().confidence() < 0.5) {
            question(
                    "confidence is " + Format.percent(scenario.limits().confidence())
                            + ", so most runs may miss the limits.",
                    "It is the chance of meeting them, such as 90%.");
        }
    }

    private void nodeRates() {
        site.prices()
                .nodes()
                .forEach((kind, price) -> listRate(kind)
                        .filter(usual -> price.origin() == Origin.STATED)
                        .ifPresent(usual -> compare(
                                "prices." + kind.key(),
                                price.rate().usd(),
                                usual,
                                kind == PurchaseKind.SPOT ? CHEAPEST_SPOT : 1 / PRICE_RATIO,
                                "Give US dollars for one hour of one node, with all its GPUs.")));
        site.storage()
                .ifPresent(storage -> site.prices().storage().entrySet().stream()
                        .filter(tier -> tier.getValue().origin() == Origin.STATED)
                        .max(Map.Entry.comparingByKey())
                        .ifPresent(tier -> {
                            StorageSpec spec =
                                    StorageSpec.byName().parse(storage.type().name());
                            spec.product()
                                    .flatMap(product -> book.find(product, spec.item(tier.getKey()), Regions.DEFAULT))
                                    .ifPresent(usual -> compare(
                                            "prices.storage",
                                            tier.getValue().rate().usd(),
                                            usual.rate().usd(),
                                            CHEAPEST_SPOT,
                                            "Give US dollars for one GB and one month."));
                        }));
    }

    /** Only the first odd fee is named, since a file of quotes is wrong all through or not at all. */
    private void fees() {
        Supply supply = site.purchaseOptions().supply();
        Map<String, Double> hourly = new LinkedHashMap<>();
        for (Offering offering : supply.offerings()) {
            double nodeHours = offering.blocks().stream()
                    .filter(block -> Subject.instance(block.instance())
                            .equals(site.instance().name()))
                    .mapToDouble(block -> block.nodes() * Seconds.between(block.start(), block.end()) / Seconds.HOUR)
                    .sum();
            offering.fee()
                    .filter(fee -> nodeHours > 0 && offering.currency().equalsIgnoreCase("USD"))
                    .ifPresent(fee -> hourly.put("The fee of offering " + offering.id(), fee.usd() / nodeHours));
        }
        if (supply instanceof Supply.Fixed fixed) {
            fixed.purchase()
                    .toBuy()
                    .forEach(bought -> hourly.put(
                            "The fee of the reservation from " + Format.utc(bought.start()),
                            bought.upfront().usd() / bought.nodes() / (bought.seconds() / Seconds.HOUR)));
        }
        double usual = Optional.ofNullable(site.prices().nodes().get(PurchaseKind.ON_DEMAND))
                .map(price -> price.rate().usd())
                .orElse(0.0);
        hourly.entrySet().stream()
                .filter(fee ->
                        usual > 0 && (fee.getValue() < usual / PRICE_RATIO / 2 || fee.getValue() > usual * PRICE_RATIO))
                .findFirst()
                .ifPresent(fee -> question(
                        fee.getKey() + " comes to "
                                + Format.rate(Double.parseDouble(Format.significant(fee.getValue(), 3)))
                                + " for a node and an hour, where on-demand is " + Format.cents(usual) + ".",
                        "Check that it is in US dollars, and for all the nodes and days."));
    }

    private void stepTimes(Job.Train job) {
        for (Training.Measurement point : job.training().measured()) {
            Instance instance = point.instance().orElse(site.instance());
            Workload workload = point.workload()
                    .or(() -> job.training().recipe().map(Training.Recipe::workload))
                    .orElse(null);
            Accelerator chip = instance.accelerator().orElse(null);
            if (workload == null || chip == null) {
                continue;
            }
            double peak = workload.precision() == Workload.Precision.FP8
                    ? Math.max(chip.fp8Flops(), chip.flops())
                    : chip.flops();
            double mfu = workload.tokensPerStep()
                    * workload.flopsPerToken()
                    / point.stepSeconds().median()
                    / point.nodes()
                    / instance.gpus()
                    / peak;
            if (mfu > MOST_MFU || mfu < LEAST_MFU) {
                question(
                        "The measured step time of job " + job.name() + ", "
                                + Format.duration(point.stepSeconds().median()) + " on "
                                + Format.count(point.nodes(), "node") + ", would use " + Format.percent(mfu)
                                + " of the GPUs' peak speed; real runs use 20% to 60%.",
                        "Check its unit, its nodes, and that it is for a whole step of "
                                + Format.count(workload.globalBatch(), "sequence") + ".");
            }
        }
    }

    /** A time may be as short as the user likes, since zero is how one is switched off. */
    private void assumption(Assumption assumption) {
        double value = site.reliability().assumptions().get(assumption).median();
        Default usual = reading.usual(assumption.path());
        Uncertain range = SiteReading.parser(assumption.unit()).parse(usual.value());
        boolean rate = assumption == Assumption.RATE;
        if (value > range.p90() * ASSUMPTION_RATIO || (rate && value > 0 && value < range.p10() / ASSUMPTION_RATIO)) {
            question(
                    assumption.path() + " is " + (rate ? Format.number(value) : Format.duration(value)) + ", where "
                            + usual.value() + " is usual.",
                    rate ? "It counts interruptions in 1000 node-days." : "Check its unit.");
        }
    }

    /** The catalog's rate for this way to buy, or else for on-demand; here, or else in the default region. */
    private Optional<Double> listRate(PurchaseKind kind) {
        return Stream.of(kind == PurchaseKind.SPOT ? PurchaseKind.ON_DEMAND : kind, PurchaseKind.ON_DEMAND)
                .flatMap(sold -> reading.platform().sells().getOrDefault(sold, Optional.empty()).stream())
                .flatMap(product -> Stream.of(site.region(), Regions.DEFAULT)
                        .flatMap(region -> book.find(product, site.instance().name(), region).stream()))
                .map(price -> price.rate().usd())
                .findFirst();
    }

    private void compare(String key, double usd, double usual, double leastShare, String advice) {
        if (usd < usual * leastShare || usd > usual * PRICE_RATIO) {
            question(
                    key + " is " + Format.rate(usd) + ", where the list price is about " + Format.rate(usual) + ".",
                    advice);
        }
    }

    private void question(String doubt, String advice) {
        reading.warn(CODE, doubt + " " + advice);
    }
}
