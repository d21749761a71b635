package dev.podplan.scenarios.internal.scenario;

import dev.podplan.engine.internal.billing.CostLine;
import dev.podplan.engine.internal.billing.Price;
import dev.podplan.engine.internal.billing.Prices;
import dev.podplan.engine.internal.evidence.Origin;
import dev.podplan.engine.internal.evidence.Warning;
import dev.podplan.engine.internal.hardware.Instance;
import dev.podplan.engine.internal.purchase.PurchaseKind;
import dev.podplan.engine.internal.purchase.PurchaseOptions;
import dev.podplan.engine.internal.purchase.Supply;
import dev.podplan.engine.internal.scenario.Cluster;
import dev.podplan.engine.internal.scenario.Site;
import dev.podplan.engine.internal.storage.StorageType;
import dev.podplan.engine.internal.units.Format;
import dev.podplan.scenarios.internal.catalog.Instances;
import dev.podplan.scenarios.internal.catalog.PlatformSpec;
import dev.podplan.scenarios.internal.input.Node;
import dev.podplan.scenarios.internal.input.Quantities;
import dev.podplan.scenarios.internal.input.Section;
import dev.podplan.scenarios.internal.input.Words;
import dev.podplan.scenarios.internal.prices.PriceBook;
import dev.podplan.scenarios.internal.prices.Product;
import dev.podplan.scenarios.internal.prices.Rate;
import dev.podplan.scenarios.internal.traces.SpotPrices;
import java.util.ArrayList;
import java.util.Arrays;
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
    private static final List<CostLine> DISCOUNTED = List.of(
            CostLine.ON_DEMAND,
            CostLine.RESERVATION,
            CostLine.SPOT,
            CostLine.STORAGE,
            CostLine.CONTROLLER,
            CostLine.CONTROL_PLANE,
            CostLine.EBS,
            CostLine.ARCHIVE);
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
    private final Origins origins;
    private final String region;
    private final Instance instance;
    private final Section block;
    private final Map<PurchaseKind, Rate> nodeRates = new EnumMap<>(PurchaseKind.class);
    private final Map<Integer, Rate> storageRates = new HashMap<>();
    private final List<Rate> otherRates = new ArrayList<>();

    PricesReader(SiteReading reading, PriceBook book, Origins origins, String region, Instance instance) {
        this.reading = reading;
        this.book = book;
        this.origins = origins;
        this.region = region;
        this.instance = instance;
        this.block = reading.root().adopt("prices", merged());
        KEYS.forEach(key -> {
            block.optional(key, Quantities.MONEY);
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
            other(others, CostLine.EBS, Optional.of(Product.EBS), "gp3");
        }
        if (storage.filter(read -> !read.storage().archive().isZero()).isPresent()) {
            other(others, CostLine.ARCHIVE, Optional.of(Product.S3), "standard");
        }
        Map<CostLine, Double> discounts = new EnumMap<>(CostLine.class);
        Section stated = reading.root().section("discounts");
        DISCOUNTED.forEach(line -> stated.optional(
                        line.key(), Quantities.SHARE.where(share -> share < 1, "must be less than 100%."))
                .ifPresent(share -> discounts.put(line, share)));
        return new Prices(nodes(purchaseOptions), storage.map(this::storage).orElse(Map.of()), others, discounts);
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
        Map<PurchaseKind, Price> prices = new EnumMap<>(PurchaseKind.class);
        reading.platform().sells().forEach((kind, product) -> {
            if (kind == PurchaseKind.SPOT && !purchaseOptions.allows(kind)) {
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
            return block.optional(key, Quantities.MONEY)
                    .map(rate -> origins.of("prices." + key, block.get(key, Words.TEXT))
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

    /** The blocks that apply to this site, later ones over earlier. The others are only checked. */
    private Node merged() {
        Section root = reading.root();
        Map<String, Node> entries = new LinkedHashMap<>();
        for (Node item : ScenarioTree.items(root.node("prices").orElse(null))) {
            Section stated = Section.root(new Node.Mapping(Map.of("prices", item), item.location()), root.problems())
                    .section("prices");
            boolean applies = Stream.of(
                            stated.optional("platform", PlatformSpec.byName())
                                    .map(named -> named.name()
                                            .equals(reading.platform().name())),
                            stated.optional("instance", this::namesThisInstance),
                            stated.optional("region", Words.TEXT).map(region::equalsIgnoreCase))
                    .allMatch(matches -> matches.orElse(true));
            if (reading.scope().severalPlaces()
                    && NAMING.stream().noneMatch(stated::has)
                    && Arrays.stream(PurchaseKind.values())
                            .map(PurchaseKind::key)
                            .anyMatch(stated::has)) {
                stated.reject(
                        "would price every instance, region and platform alike. Give a list of blocks, each naming its own, like {instance: ml.p5.48xlarge, on_demand: $66}.");
            }
            KEYS.forEach(key -> stated.optional(key, Quantities.MONEY));
            Stream.of("spot_history", "spot_zone").forEach(key -> stated.optional(key, Words.TEXT));
            stated.rejectUnknownKeys();
            if (!applies && !reading.scope().severalPlaces()) {
                reading.warn(
                        "keys-ignored",
                        "A block of prices names another platform, instance or region than the scenario's, and has no effect.");
            }
            if (applies) {
                Stream.concat(KEYS.stream(), Stream.of("spot_history", "spot_zone"))
                        .forEach(key -> stated.node(key).ifPresent(value -> entries.put(key, value)));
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
