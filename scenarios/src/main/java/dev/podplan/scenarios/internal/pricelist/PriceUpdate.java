package dev.podplan.scenarios.internal.pricelist;

import dev.podplan.engine.internal.evidence.Warning;
import dev.podplan.engine.internal.units.Format;
import dev.podplan.scenarios.internal.aws.AwsAccount;
import dev.podplan.scenarios.internal.aws.PriceListApi;
import dev.podplan.scenarios.internal.input.BadInputException;
import dev.podplan.scenarios.internal.input.Location;
import dev.podplan.scenarios.internal.input.Problems;
import dev.podplan.scenarios.internal.input.Words;
import dev.podplan.scenarios.internal.prices.Items;
import dev.podplan.scenarios.internal.prices.PriceBook;
import dev.podplan.scenarios.internal.prices.Product;
import dev.podplan.scenarios.internal.prices.Rate;
import dev.podplan.scenarios.internal.prices.Regions;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** New rates that have passed every check, ready to be saved. Making one changes nothing on disk. */
public record PriceUpdate(String region, List<Rate> rates, List<Warning> warnings) {
    /** AWS's largest cut to a GPU price was 45%. Ten times is a wrong row or unit, not a repricing. */
    private static final double IMPLAUSIBLE_FACTOR = 10;

    /**
     * What to update.
     *
     * @param region empty for the only region in the files, or else us-east-1
     * @param products empty for all
     * @param instances empty for all of interest
     * @param force whether to accept a rate far from the one in use
     */
    public record Scope(Optional<String> region, List<Product> products, List<String> instances, boolean force) {}

    public static PriceUpdate fromApi(AwsAccount account, LocalDate today, Scope scope, PriceBook book) {
        String region = scope.region().orElse(Regions.DEFAULT);
        Wanted wanted = wanted(Optional.of(region), scope, book);
        Listings listings = new Listings(wanted);
        PriceListApi.fetch(account, wanted.requests(region), row -> JsonOffers.readCurrent(row, today, listings));
        return checked(listings, new Location("GetProducts", 0), scope, book);
    }

    public static PriceUpdate fromFiles(List<Path> files, Scope scope, PriceBook book) {
        Listings listings = new Listings(wanted(scope.region(), scope, book));
        files.forEach(file -> OfferFiles.read(file, listings));
        Location origin = new Location(files.stream().map(Path::toString).collect(Collectors.joining(", ")), 0);
        if (!listings.regions().contains(listings.region())) {
            throw new BadInputException(
                    origin,
                    "",
                    "has none of the prices asked for in " + listings.region() + ". "
                            + (listings.regions().isEmpty()
                                    ? "Give the offer file of AmazonSageMaker, AmazonEC2 or AmazonFSx, and check"
                                            + " --instance and --product."
                                    : "Give --region with one of: " + String.join(", ", listings.regions()) + "."));
        }
        return checked(listings, origin, scope, book);
    }

    private static Wanted wanted(Optional<String> region, Scope scope, PriceBook book) {
        return new Wanted(
                region,
                Set.copyOf(scope.products().isEmpty() ? List.of(Product.values()) : scope.products()),
                scope.instances().stream().map(Items::bare).collect(Collectors.toSet()),
                book.instances());
    }

    private static PriceUpdate checked(Listings listings, Location origin, Scope scope, PriceBook book) {
        Problems problems = new Problems();
        List<Warning> warnings = new ArrayList<>();
        List<Rate> rates = listings.rates(origin, problems, warnings);
        for (Rate rate : rates) {
            book.find(rate.product(), rate.item(), rate.region())
                    .map(before -> before.rate().usd())
                    .filter(before ->
                            !scope.force() && Math.max(before / rate.usd(), rate.usd() / before) > IMPLAUSIBLE_FACTOR)
                    .ifPresent(before -> problems.add(
                            origin,
                            rate.name(),
                            rate.dollars() + " is implausibly far from the " + Format.rate(before)
                                    + " in use. No price was changed. If it is right, add --force."));
        }
        problems.throwIfAny();
        for (String instance : scope.instances()) {
            if (rates.stream().noneMatch(rate -> rate.isFor(instance))) {
                warnings.add(new Warning(
                        "not-listed",
                        "AWS lists no price for " + Words.quoted(instance) + " in " + listings.region()
                                + ". Check the name, or state a quote under prices."));
            }
        }
        return new PriceUpdate(listings.region(), rates, warnings);
    }
}
