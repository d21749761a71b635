package dev.podplan.scenarios.internal.prices;

import dev.podplan.engine.internal.billing.Price;
import dev.podplan.engine.internal.evidence.Origin;
import dev.podplan.engine.internal.evidence.Warning;
import dev.podplan.engine.internal.units.Money;
import dev.podplan.scenarios.internal.input.Location;
import dev.podplan.scenarios.internal.input.Problems;
import dev.podplan.scenarios.internal.input.TextFiles;
import dev.podplan.scenarios.internal.input.Words;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** Every price that podplan knows or can estimate. A price that it cannot is absent, never zero. */
public final class PriceBook {
    private final Map<String, Rate> listed = new LinkedHashMap<>();
    private final PriceRules rules = PriceRules.bundled();
    private final DerivedPrices estimates = new DerivedPrices(listed, rules);

    private PriceBook(List<PriceFile.Entry> updates) {
        // The bundled table is ours and has no quoting, so it is split by hand: this runs on every command.
        for (String line : TextFiles.bundled("prices.csv").lines().skip(1).toList()) {
            String[] cells = line.split(",", 7);
            Price price = new Price(
                    new Money(Double.parseDouble(cells[3])),
                    Origin.valueOf(constant(cells[5])),
                    cells[4].isEmpty() ? null : LocalDate.parse(cells[4]),
                    cells[6]);
            Rate rate = new Rate(Product.valueOf(constant(cells[0])), cells[1], cells[2], price);
            listed.put(rate.key(), estimates.repriced(rate));
        }
        for (PriceFile.Entry update : updates) {
            Rate bundled = listed.get(update.rate().key());
            LocalDate bundledOn = bundled == null ? null : bundled.price().asOf();
            // A later release of podplan may know better than an update made long ago.
            if (bundledOn == null || !bundledOn.isAfter(update.updated())) {
                listed.put(update.rate().key(), update.rate());
            }
        }
    }

    public static PriceBook bundled() {
        return new PriceBook(List.of());
    }

    /** The bundled prices, overlaid by those that {@code prices update} saved in this folder. */
    public static PriceBook load(Path home) {
        return new PriceBook(PriceFile.in(home).read());
    }

    /** Where updated prices are kept. */
    public static Path home(Map<String, String> environment) {
        String stated = environment.getOrDefault("PODPLAN_HOME", "");
        return stated.isEmpty() ? Path.of(System.getProperty("user.home"), ".podplan") : Path.of(stated);
    }

    /** The listed price, or else an estimate whose source says how it was derived. */
    public Optional<Price> find(Product product, String item, String region) {
        return estimates.listed(product, item, region).or(() -> estimates.derive(product, item, region));
    }

    /** Why {@link #find} came back empty; the caller adds which key states the price. */
    public String whyMissing(Product product, String item, String region) {
        List<String> elsewhere = listed.values().stream()
                .filter(rate -> rate.product() == product && rate.isFor(item))
                .map(Rate::region)
                .toList();
        return "no " + product.label() + " price is known for " + product.spell(item) + " in " + region
                + (elsewhere.isEmpty() ? "" : " (only in " + String.join(", ", elsewhere) + ")")
                + ", so it needs a quote or podplan prices update --region " + region + ".";
    }

    /** Every rate that {@link #find} gives in the region, in the order of the products. */
    public List<Rate> rates(String region) {
        Map<String, Rate> found = new LinkedHashMap<>();
        for (Product product : Product.values()) {
            for (Rate known : listed.values()) {
                if (known.product() == product || (known.product().sellsNodes() && product.sellsNodes())) {
                    String place = known.region().equals(Rate.EVERYWHERE) ? Rate.EVERYWHERE : region;
                    find(product, known.item(), region)
                            .map(price -> new Rate(product, product.spell(known.item()), place, price))
                            .ifPresent(rate -> found.putIfAbsent(rate.key(), rate));
                }
            }
        }
        return found.values().stream()
                .sorted(Comparator.comparing(Rate::product).thenComparing(Rate::item))
                .toList();
    }

    /** As {@link #rates(String)}, narrowed by each list that is not empty. Storage stays in for any instance type. */
    public List<Rate> rates(String region, List<Product> products, List<String> instances) {
        Problems problems = new Problems();
        List<Rate> rates = rates(region);
        for (String instance : instances) {
            if (rates.stream().noneMatch(rate -> rate.isFor(instance))) {
                problems.add(
                        new Location("--instance", 0),
                        "",
                        instances().contains(Items.bare(instance))
                                ? whyMissing(Product.HYPERPOD, instance, region)
                                : Words.quoted(instance) + " has no known price. "
                                        + Words.advice(Items.bare(instance), instances()));
            }
        }
        problems.throwIfAny();
        return rates.stream()
                .filter(rate -> products.isEmpty() || products.contains(rate.product()))
                .filter(rate -> instances.isEmpty()
                        || !rate.product().sellsNodes()
                        || instances.stream().anyMatch(rate::isFor))
                .toList();
    }

    /** The instance types with a listed price anywhere, without {@code ml.}. */
    public Set<String> instances() {
        return listed.values().stream()
                .filter(rate -> rate.product().sellsNodes())
                .map(rate -> Items.bare(rate.item()))
                .collect(Collectors.toCollection(TreeSet::new));
    }

    /** What to know before trusting these prices, stated ones included, for a run that begins at {@code start}. */
    public List<Warning> warnings(List<Rate> inUse, Instant start) {
        return new PriceWarnings(this, rules, inUse, LocalDate.ofInstant(start, ZoneOffset.UTC)).all();
    }

    /** For a listing, which marks estimates itself: whether the rates that an update would refresh are due for one. */
    public List<Warning> staleness(List<Rate> rates, Instant now) {
        List<Rate> refreshable =
                rates.stream().filter(rate -> rate.product().inPriceList()).toList();
        return warnings(refreshable, now).stream()
                .filter(warning -> !warning.code().equals(PriceWarnings.ESTIMATED))
                .toList();
    }

    private static String constant(String word) {
        return word.toUpperCase(Locale.ROOT).replace('-', '_');
    }
}
