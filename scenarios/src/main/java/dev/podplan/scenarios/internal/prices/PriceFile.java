package dev.podplan.scenarios.internal.prices;

import dev.podplan.engine.internal.billing.Price;
import dev.podplan.engine.internal.evidence.Origin;
import dev.podplan.engine.internal.json.Json;
import dev.podplan.engine.internal.units.Format;
import dev.podplan.engine.internal.units.Money;
import dev.podplan.scenarios.internal.input.BadInputException;
import dev.podplan.scenarios.internal.input.Dates;
import dev.podplan.scenarios.internal.input.Decimals;
import dev.podplan.scenarios.internal.input.Documents;
import dev.podplan.scenarios.internal.input.Problem;
import dev.podplan.scenarios.internal.input.Problems;
import dev.podplan.scenarios.internal.input.Quantities;
import dev.podplan.scenarios.internal.input.Section;
import dev.podplan.scenarios.internal.input.TextFiles;
import dev.podplan.scenarios.internal.input.Words;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The prices that {@code prices update} has saved for a user. Every version ever written must stay readable. */
public record PriceFile(Path path) {
    public static final String NAME = "prices.json";

    private static final int VERSION = 1;

    /** A rate and the day on which it was saved, which may be later than the rate's own date. */
    public record Entry(Rate rate, LocalDate updated) {}

    private record Contents(int version, List<Row> prices) {}

    /** The rate is a decimal so that it keeps every digit. */
    private record Row(
            Product product,
            String item,
            String region,
            BigDecimal usd,
            @Nullable LocalDate asOf,
            LocalDate updated,
            String source) {}

    public static PriceFile in(Path home) {
        return new PriceFile(home.resolve(NAME));
    }

    /** Empty where there is no file yet. */
    public List<Entry> read() {
        if (!Files.exists(path)) {
            return List.of();
        }
        try {
            return entries(Section.root(Documents.read(path), new Problems()));
        } catch (BadInputException damaged) {
            List<Problem> problems = new ArrayList<>(damaged.problems());
            problems.add(new Problem(
                    TextFiles.whole(path), "", "Mend this price file, or delete it to go back to the bundled prices."));
            throw new BadInputException(problems);
        }
    }

    /** The text of the file with these rates in place of earlier ones for the same things. */
    public String with(List<Rate> rates, LocalDate today) {
        Map<String, Entry> entries = new TreeMap<>();
        read().forEach(entry -> entries.put(entry.rate().key(), entry));
        rates.forEach(rate -> entries.put(rate.key(), new Entry(rate, today)));
        return Json.write(new Contents(
                VERSION, entries.values().stream().map(PriceFile::row).toList()));
    }

    private static List<Entry> entries(Section file) {
        file.get(
                "version",
                Quantities.integer(1, Integer.MAX_VALUE)
                        .where(version -> version <= VERSION, "was written by a newer podplan. Upgrade to read it."));
        List<Entry> entries = new ArrayList<>();
        for (Section row : file.sections("prices")) {
            var product = row.required("product", Words.oneOf(Product.class), "Add it.");
            var item = row.required("item", Words.TEXT, "Add it.");
            var region = row.required("region", Words.TEXT, "Add it.");
            var usd = row.required("usd", Decimals.POSITIVE, "Add it.");
            var asOf = row.required("as_of", Dates.DATE, "Add it.");
            var updated = row.optional("updated", Dates.DATE).or(() -> asOf);
            String source = row.optional("source", Words.TEXT).orElse("the user's price file");
            if (Stream.of(product, item, region, usd, asOf).allMatch(Optional::isPresent)) {
                Price price = new Price(new Money(usd.get()), Origin.DEFAULT, asOf.get(), source);
                entries.add(new Entry(new Rate(product.get(), item.get(), region.get(), price), updated.get()));
            }
        }
        file.rejectUnknownKeys();
        file.problems().throwIfAny();
        return entries;
    }

    private static Row row(Entry entry) {
        Rate rate = entry.rate();
        return new Row(
                rate.product(),
                rate.item(),
                rate.region(),
                new BigDecimal(Format.exact(rate.usd())),
                rate.price().asOf(),
                entry.updated(),
                rate.price().source());
    }
}
