package dev.podplan.scenarios.internal.pricelist;

import dev.podplan.engine.internal.billing.Price;
import dev.podplan.engine.internal.evidence.Origin;
import dev.podplan.engine.internal.evidence.Warning;
import dev.podplan.engine.internal.units.Format;
import dev.podplan.engine.internal.units.Money;
import dev.podplan.scenarios.internal.input.Decimals;
import dev.podplan.scenarios.internal.input.Location;
import dev.podplan.scenarios.internal.input.Problems;
import dev.podplan.scenarios.internal.input.Words;
import dev.podplan.scenarios.internal.prices.Rate;
import dev.podplan.scenarios.internal.prices.Regions;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** Collects the wanted rows of the Price List, and turns them into rates only where they leave no doubt. */
final class Listings {
    private static final int MAX_SHOWN = 4;

    private final Wanted wanted;
    /** Rows that agree on the price are one: that also bounds the memory that a huge file can take. */
    private final Map<PricedItem, Map<String, Listing>> found = new LinkedHashMap<>();

    private final Set<String> regions = new TreeSet<>();

    Listings(Wanted wanted) {
        this.wanted = wanted;
    }

    Optional<PricedItem> subject(Attributes row) {
        Optional<PricedItem> subject = wanted.subject(row);
        subject.ifPresent(any -> regions.add(any.region()));
        return subject.filter(any -> wanted.region().map(any.region()::equals).orElse(true));
    }

    void add(Listing listing) {
        Map<String, Listing> prices = found.computeIfAbsent(listing.subject(), subject -> new LinkedHashMap<>());
        if (prices.size() < MAX_SHOWN) {
            prices.putIfAbsent(Decimals.number(listing.usd()).map(Format::exact).orElse(""), listing);
        }
    }

    /** The region asked for, or else the only one seen, or else the default. */
    String region() {
        return wanted.region().orElse(regions.size() == 1 ? regions.iterator().next() : Regions.DEFAULT);
    }

    /** The regions for which there were wanted rows. */
    Set<String> regions() {
        return regions;
    }

    /** Rows that disagree are problems. A row without a usable price is left out, with a warning. */
    List<Rate> rates(Location origin, Problems problems, List<Warning> warnings) {
        List<Rate> rates = new ArrayList<>();
        found.forEach((subject, prices) -> {
            if (!subject.region().equals(region())) {
                return;
            }
            Listing row = prices.values().iterator().next();
            Optional<Double> usd = Decimals.number(row.usd()).filter(price -> price > 0);
            if (prices.size() > 1) {
                problems.add(origin, subject.name(), ambiguity(prices.values()));
            } else if (row.asOf().isEmpty()) {
                problems.add(origin, subject.name(), "has no date. Use the offer file as AWS publishes it.");
            } else if (usd.isEmpty() || !row.hasExpectedUnit()) {
                warnings.add(new Warning(
                        "needs-quote",
                        subject.name() + " is listed at " + Words.quoted(row.usd()) + " US dollars per "
                                + Words.quoted(row.unit()) + ", which is no price per "
                                + subject.product().unit() + ". It was left as it was, and needs a quote."));
            } else {
                Price price = new Price(
                        new Money(usd.get()), Origin.DEFAULT, row.asOf().get(), row.source());
                rates.add(new Rate(subject.product(), subject.item(), subject.region(), price));
            }
        });
        rates.sort(Comparator.comparing(Rate::product).thenComparing(Rate::item));
        return rates;
    }

    private static String ambiguity(Collection<Listing> rows) {
        return "is ambiguous: it is listed at "
                + rows.stream()
                        .map(row -> Words.quoted(row.usd()) + " (SKU " + row.sku() + ")")
                        .collect(Collectors.joining(" and "))
                + ". No price was changed. Update the others with --instance or --product, and state this one under"
                + " prices.";
    }
}
