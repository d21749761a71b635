package dev.podplan.scenarios.internal.traces;

import dev.podplan.engine.internal.billing.Price;
import dev.podplan.engine.internal.evidence.Origin;
import dev.podplan.engine.internal.units.Format;
import dev.podplan.engine.internal.units.Money;
import dev.podplan.engine.internal.units.Seconds;
import dev.podplan.scenarios.internal.input.BadInputException;
import dev.podplan.scenarios.internal.input.Decimals;
import dev.podplan.scenarios.internal.input.Documents;
import dev.podplan.scenarios.internal.input.Node;
import dev.podplan.scenarios.internal.input.Problems;
import dev.podplan.scenarios.internal.input.Section;
import dev.podplan.scenarios.internal.input.TextFiles;
import dev.podplan.scenarios.internal.input.Words;
import dev.podplan.scenarios.internal.prices.Items;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Comparator;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** Reads what {@code aws ec2 describe-spot-price-history} prints. */
public final class SpotPrices {
    private static final String HINT = "Save the output of aws ec2 describe-spot-price-history --output json.";

    private SpotPrices() {}

    /**
     * The mean Linux price, each record weighted by how long it held until the newest one. Without a zone, the zones
     * count equally.
     */
    public static Price mean(Path file, String instance, Optional<String> zone) {
        Problems problems = new Problems();
        Map<String, TreeMap<Instant, Double>> byZone = new TreeMap<>();
        Set<String> others = new TreeSet<>();
        for (Node page : Documents.json(TextFiles.read(file), file.toString())) {
            Section reply = Section.root(page, problems);
            if (!reply.has("SpotPriceHistory")) {
                reply.reject("SpotPriceHistory", "is missing. " + HINT);
            }
            for (Section change : reply.sections("SpotPriceHistory")) {
                String type = change.get("InstanceType", Words.TEXT);
                String place = change.get("AvailabilityZone", Words.TEXT);
                String system =
                        change.optional("ProductDescription", Words.TEXT).orElse("Linux");
                if (Items.bare(type).equals(Items.bare(instance))
                        && system.startsWith("Linux")
                        && zone.map(place::equalsIgnoreCase).orElse(true)) {
                    byZone.computeIfAbsent(place, key -> new TreeMap<>())
                            .put(change.get("Timestamp", Decimals.INSTANT), change.get("SpotPrice", Decimals.POSITIVE));
                } else {
                    others.add(type + " in " + place);
                }
            }
        }
        problems.throwIfAny();
        Instant end = byZone.values().stream()
                .map(TreeMap::lastKey)
                .max(Comparator.naturalOrder())
                .orElseThrow(() -> new BadInputException(
                        TextFiles.whole(file),
                        "",
                        "has no Linux price for " + Items.bare(instance)
                                + zone.map(" in "::concat).orElse("")
                                + (others.isEmpty() ? "" : ", only " + Words.quoted(String.join(", ", others))) + ". "
                                + HINT));
        double usd = byZone.values().stream()
                .mapToDouble(prices -> mean(prices, end))
                .average()
                .orElseThrow();
        return new Price(
                new Money(Double.parseDouble(Format.significant(usd, 7))),
                Origin.MEASURED,
                LocalDate.ofInstant(end, ZoneOffset.UTC),
                "time-weighted mean of " + String.join(", ", byZone.keySet()) + " in " + file.getFileName());
    }

    private static double mean(NavigableMap<Instant, Double> prices, Instant end) {
        double span = Seconds.between(prices.firstKey(), end);
        if (span == 0) {
            return prices.firstEntry().getValue();
        }
        return prices.entrySet().stream()
                        .mapToDouble(price -> price.getValue()
                                * Seconds.between(
                                        price.getKey(),
                                        Objects.requireNonNullElse(prices.higherKey(price.getKey()), end)))
                        .sum()
                / span;
    }
}
