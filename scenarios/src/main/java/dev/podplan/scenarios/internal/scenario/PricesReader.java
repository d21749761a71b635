package dev.podplan.scenarios.internal.scenario;

import dev.podplan.engine.internal.billing.CostLine;
import dev.podplan.engine.internal.billing.Price;
import dev.podplan.engine.internal.billing.Prices;
import dev.podplan.engine.internal.evidence.Origin;
import dev.podplan.engine.internal.evidence.Setting;
import dev.podplan.engine.internal.evidence.Warning;
import dev.podplan.engine.internal.hardware.Instance;
import dev.podplan.engine.internal.purchase.PurchaseKind;
import dev.podplan.engine.internal.purchase.PurchaseOptions;
import dev.podplan.engine.internal.purchase.Supply;
import dev.podplan.engine.internal.scenario.Cluster;
import dev.podplan.engine.internal.scenario.Site;
import dev.podplan.engine.internal.storage.StorageType;
import dev.podplan.engine.internal.units.Format;
import dev.podplan.engine.internal.units.Money;
import dev.podplan.scenarios.internal.catalog.Instances;
import dev.podplan.scenarios.internal.catalog.PlatformSpec;
import dev.podplan.scenarios.internal.input.Node;
import dev.podplan.scenarios.internal.input.Parser;
import dev.podplan.scenarios.internal.input.Quantities;
import dev.podplan.scenarios.internal.input.Section;
import dev.podplan.scenarios.internal.input.Words;
import dev.podplan.scenarios.internal.prices.PriceBook;
import dev.podplan.scenarios.internal.prices.Product;
import dev.podplan.scenarios.internal.prices.Rate;
import dev.podplan.scenarios.internal.traces.SpotPrices;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads the {@code prices} and {@code discounts} blocks, and fills what they leave out from the price book. */
final class PricesReader {
    private static final List<String> NAMING = List.of("platform", "instance", "region");
    private static final List<CostLine> DISCOUNTED =
            Stream.of(CostLine.values()).filter(CostLine::isCloudCharge).toList();
    private static final List<String> KEYS = List.of(
            "on_demand",
            "training_plan",
            "capacity_block",
            "spot",
            "storage",
            "controller",
            "control_plane",
            "ebs",
            "archive");

    private final SiteReading reading;
    private final PriceBook book;

    private final String region;
    private final Instance instance;
    private final Section block;
    private final Map<PurchaseKind, Rate> nodeRates = new EnumMap<>(PurchaseKind.class);
    private final Map<Integer, Rate> storageRates = new HashMap<>();
    private final List<Rate> otherRates = new ArrayList<>();

    PricesReader(SiteReading reading, PriceBook book, String region, Instance instance) {
        this.reading = reading;
        this.book = book;

        this.region = region;
        this.instance = instance;
        this.block = reading.root().adopt("prices", merged());
        KEYS.forEach(key -> {
            block.optional(key, parser(key));
            block.forget(key);
        });
    }

    Prices read(Cluster cluster, Optional<StorageReader.Read> storage, PurchaseOptions purchaseOptions) {
        PlatformSpec platform = reading.platform();
        Map<CostLine, Price> others = new EnumMap<>(CostLine.class);
        if (!cluster.controller().isEmpty()) {
            other(
                    others,
                    CostLine.CONTROLLER,
                    platform.sells().getOrDefault(PurchaseKind.ON_DEMAND, Optional.empty()),
                    cluster.controller());
        }
        if (platform.controlPlane().isPresent()) {
            other(others, CostLine.CONTROL_PLANE, platform.controlPlane(), "control-plane");
        }
        if (cluster.volume().bytes() > 0) {
            other(others, CostLine.EBS, Optional.of(Product.EBS), platform.volume());
        }
        if (storage.filter(read -> !read.storage().archive().isZero()).isPresent()) {
            other(others, CostLine.ARCHIVE, Optional.of(Product.S3), "standard");
        }
        Map<CostLine, Double> discounts = new EnumMap<>(CostLine.class);
        Section stated = reading.root().section("discounts");
        DISCOUNTED.forEach(line -> stated.optional(
                        line.key(), Quantities.SHARE.where(share -> share < 1, "must be less than 100%."))
                .ifPresent(share -> discounts.put(line, share)));
        Prices prices =
                new Prices(nodes(purchaseOptions), storage.map(this::storage).orElse(Map.of()), others, discounts);
        nameUnusedKeys(prices, stated);
        return prices;
    }

    /** The rate for a reservation whose fee is to be estimated. Where there is none, that is a problem. */
    Optional<Money> listRate(PurchaseKind kind) {
        return price(kind.key(), reading.platform().sells().getOrDefault(kind, Optional.empty()), instance.name(), true)
                .map(Price::rate);
    }

    /** A stated price that was never asked for is the price of something that this run does not use. */
    private void nameUnusedKeys(Prices prices, Section discounts) {
        KEYS.stream()
                .filter(key -> block.recorded(key).isEmpty() && reading.origin(block, key) == Origin.STATED)
                .forEach(key -> block.noEffect(
                        key, key.equals("spot") ? ReliabilityReader.NO_SPOT : "the run is not billed for it"));
        for (CostLine line : DISCOUNTED) {
            boolean billed = switch (line) {
                case ON_DEMAND -> true;
                case RESERVATION ->
                    !reading.platform().platform().reservations().isEmpty();
                case SPOT -> prices.nodes().containsKey(PurchaseKind.SPOT);
                case STORAGE -> !prices.storage().isEmpty();
                default -> prices.others().containsKey(line);
            };
            if (!billed) {
                discounts.noEffect(line.key(), "the run is not billed for it");
            }
        }
    }

    private Parser<Money> parser(String key) {
        return Set.of("storage", "ebs", "archive").contains(key)
                ? reading.amounts().perGbMonth()
                : reading.amounts().perHour();
    }

    /** What to know about the rates, for each storage tier and each set of ways to buy that includes on-demand. */
    Map<Site.RatesInUse, List<Warning>> warnings(Prices prices) {
        Set<Set<PurchaseKind>> sets = new HashSet<>(Set.of(Set.of(PurchaseKind.ON_DEMAND)));
        for (PurchaseKind kind : prices.nodes().keySet()) {
            for (Set<PurchaseKind> without : List.copyOf(sets)) {
                sets.add(Stream.concat(without.stream(), Stream.of(kind)).collect(Collectors.toSet()));
            }
        }
        Map<Site.RatesInUse, List<Warning>> warnings = new HashMap<>();
        for (int tier :
                prices.storage().isEmpty() ? Set.of(0) : prices.storage().keySet()) {
            sets.forEach(kinds -> warnings.put(new Site.RatesInUse(kinds, tier), warnings(kinds, tier)));
        }
        return warnings;
    }

    private List<Warning> warnings(Set<PurchaseKind> kinds, int tier) {
        List<Rate> inUse = new ArrayList<>();
        nodeRates.forEach((kind, rate) -> {
            if (kinds.contains(kind)) {
                inUse.add(rate);
            }
        });
        Optional.ofNullable(storageRates.get(tier)).ifPresent(inUse::add);
        inUse.addAll(otherRates);
        return book.warnings(inUse, reading.start());
    }

    /** On-demand is always needed, for work left after a reservation. A quoted or spelled-out reservation needs no rate. */
    private Map<PurchaseKind, Price> nodes(PurchaseOptions purchaseOptions) {
        Optional<String> zone = block.optional("spot_zone", Words.TEXT);
        Optional<Price> history =
                reading.file(block, "spot_history", path -> SpotPrices.mean(path, instance.name(), zone));
        block.forget("spot_zone");
        if (!purchaseOptions.allows(PurchaseKind.SPOT) || block.has("spot")) {
            block.noEffect("spot_history", block.has("spot") ? "prices.spot is given too" : ReliabilityReader.NO_SPOT);
        }
        if (!block.has("spot_history")) {
            block.noEffect("spot_zone", "there is no prices.spot_history");
        }
        Map<PurchaseKind, Price> prices = new EnumMap<>(PurchaseKind.class);
        reading.platform().sells().forEach((kind, product) -> {
            if (kind == PurchaseKind.CONTRACT || (kind == PurchaseKind.SPOT && !purchaseOptions.allows(kind))) {
                return;
            }
            String key = kind.key();
            boolean needed = kind == PurchaseKind.ON_DEMAND
                    || kind == PurchaseKind.SPOT
                    || (purchaseOptions.allows(kind)
                            && purchaseOptions.kindsStated()
                            && purchaseOptions.supply() instanceof Supply.Estimated);
            Optional<Price> price = kind == PurchaseKind.SPOT && history.isPresent() && !block.has(key)
                    ? history.map(mean -> recorded(key, mean))
                    : price(key, product, instance.name(), needed);
            price.ifPresent(found -> {
                if (found.rate().usd() == 0) {
                    block.reject(
                            key,
                            "must be more than $0, or every plan would cost the same. For owned nodes, give what an hour of one is worth.");
                }
                prices.put(kind, found);
                product.ifPresent(
                        listed -> nodeRates.put(kind, new Rate(listed, listed.spell(instance.name()), region, found)));
            });
            if (price.isEmpty()
                    && !needed
                    && purchaseOptions.allows(kind)
                    && purchaseOptions.supply() instanceof Supply.Estimated) {
                reading.warn(
                        "price-missing",
                        "No " + Format.word(kind) + " is considered: " + whyMissing(product, instance.name())
                                + " State prices." + key + ".");
            }
        });
        return prices;
    }

    private Map<Integer, Price> storage(StorageReader.Read read) {
        StorageType type = read.storage().type();
        List<Integer> tiers = type.provisioned()
                ? read.storage().throughput().within(type.tiers(), Comparator.naturalOrder())
                : List.of(0);
        if (block.has("storage") && tiers.size() > 1) {
            reading.warn(
                    "one-price-for-all-tiers",
                    "prices.storage stands for every throughput tier, though each has its own price. Fix storage.throughput too.");
        }
        Map<Integer, Price> prices = new HashMap<>();
        for (int tier : type.provisioned() && !block.has("storage") ? type.tiers() : tiers) {
            price("storage", read.spec().product(), read.spec().item(tier), tiers.contains(tier))
                    .ifPresent(price -> {
                        prices.put(tier, price);
                        read.spec()
                                .product()
                                .ifPresent(product -> storageRates.put(
                                        tier, new Rate(product, read.spec().item(tier), region, price)));
                    });
        }
        return prices;
    }

    private void other(Map<CostLine, Price> others, CostLine line, Optional<Product> product, String item) {
        price(line.key(), product, item, true).ifPresent(price -> {
            others.put(line, price);
            product.ifPresent(listed -> otherRates.add(new Rate(listed, item, region, price)));
        });
    }

    /** The stated price, or else the price book's; where there is neither and it is needed, a problem. */
    private Optional<Price> price(String key, Optional<Product> product, String item, boolean needed) {
        if (block.has(key)) {
            return block.optional(key, parser(key))
                    .map(rate -> reading.origins()
                            .of("prices." + key, block.get(key, Words.TEXT))
                            .map(kept -> new Price(rate, kept.origin(), kept.asOf(), kept.source()))
                            .orElse(new Price(rate, Origin.STATED, null, "")));
        }
        Optional<Price> found = product.flatMap(listed -> book.find(listed, item, region));
        if (found.isEmpty() && needed && reading.scope().priced()) {
            String unit = key.equals("storage") ? "per GB-month, or write storage: none" : "per hour";
            block.reject(key, "is missing: " + whyMissing(product, item) + " State it, " + unit + ".");
        }
        return found.map(price -> recorded(key, price));
    }

    private String whyMissing(Optional<Product> product, String item) {
        return product.map(listed -> book.whyMissing(listed, item, region))
                .orElse("podplan has no sourced price for it on "
                        + reading.platform().name() + ".");
    }

    private Price recorded(String key, Price price) {
        block.record(key, "$" + Format.exact(price.rate().usd()), price.origin(), price.asOf(), price.source());
        return price;
    }

    /**
     * The blocks that apply to this site, later ones over earlier. A block that names its place is also set aside in
     * plan.yaml, for when the plan is moved there.
     */
    private Node merged() {
        Section root = reading.root();
        Map<String, Node> entries = new LinkedHashMap<>();
        Map<String, List<Object>> namings = new HashMap<>();
        List<Node> kept = ScenarioTree.items(
                root.section(Setting.SET_ASIDE).node("prices").orElse(null));
        List<Node> items = new ArrayList<>(kept);
        items.addAll(ScenarioTree.items(root.node("prices").orElse(null)));
        int setAside = 0;
        for (int i = 0; i < items.size(); i++) {
            Node item = items.get(i);
            Section stated = Section.root(new Node.Mapping(Map.of("prices", item), item.location()), root.problems())
                    .section("prices");
            List<Optional<Boolean>> matches = List.of(
                    stated.optional("platform", PlatformSpec.byName())
                            .map(named -> named.name().equals(reading.platform().name())),
                    stated.optional("instance", this::namesThisInstance),
                    stated.optional("region", Words.TEXT).map(region::equalsIgnoreCase));
            KEYS.forEach(key -> stated.optional(key, parser(key)));
            Stream.of("spot_history", "spot_zone").forEach(key -> stated.optional(key, Words.TEXT));
            stated.rejectUnknownKeys();
            if (matches.stream().anyMatch(Optional::isPresent)) {
                String number = Integer.toString(++setAside);
                Stream.concat(NAMING.stream(), KEYS.stream())
                        .forEach(key -> stated.recorded(key)
                                .ifPresent(value -> root.record(
                                        List.of(Setting.SET_ASIDE, "prices", number, key), value, Origin.STATED)));
            }

            if (matches.contains(Optional.of(false))) {
                if (i >= kept.size()) {
                    root.keysWithoutEffect()
                            .put(
                                    "block " + (i - kept.size() + 1) + " of prices",
                                    "it names a platform, instance type or region that the scenario does not use");
                }
                continue;
            }
            for (String key : Stream.concat(KEYS.stream(), Stream.of("spot_history", "spot_zone"))
                    .toList()) {
                Node value = stated.node(key).orElse(null);
                if (value != null
                        && i >= kept.size()
                        && List.<Object>copyOf(matches).equals(namings.put(key, List.copyOf(matches)))) {
                    root.keysWithoutEffect().put("the earlier prices." + key, "a later block prices the same thing");
                }
                if (value != null) {
                    entries.put(key, value);
                }
            }
        }
        return new Node.Mapping(entries, root.location("prices"));
    }

    /** As {@code cluster.instance} reads a name, or by the name that the scenario gave its own hardware. */
    private boolean namesThisInstance(String name) {
        return name.strip().replaceFirst("(?i)^ml\\.", "").equalsIgnoreCase(instance.name())
                || Instances.byName().parse(name).name().equals(instance.name());
    }
}
