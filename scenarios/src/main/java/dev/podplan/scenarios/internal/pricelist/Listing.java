package dev.podplan.scenarios.internal.pricelist;

import dev.podplan.scenarios.internal.input.BadValueException;
import dev.podplan.scenarios.internal.input.Dates;
import dev.podplan.scenarios.internal.prices.Product;
import java.time.LocalDate;
import java.util.Optional;

/**
 * One on-demand price as AWS lists it.
 *
 * @param usd the text of the price; empty where it is in another currency
 */
record Listing(PricedItem subject, String sku, String unit, String usd, Optional<LocalDate> asOf, String source) {
    /** The plan row's unit is {@code Quantity} in some records although it prices an hour, so it is not judged. */
    boolean hasExpectedUnit() {
        return subject.product() == Product.TRAINING_PLAN
                || unit.matches(subject.product() == Product.FSX ? "(?i)GB-Mo(nth)?" : "(?i)hrs?|hours?");
    }

    /** The first of the timestamps that begins with a date. */
    static Optional<LocalDate> day(String... timestamps) {
        for (String timestamp : timestamps) {
            try {
                return Optional.of(Dates.DAY_OF_STAMP.parse(timestamp));
            } catch (BadValueException absent) {
                // The next may be there.
            }
        }
        return Optional.empty();
    }

    /** {@code AmazonSageMaker offer 20261029165009}, as far as the row tells. */
    static String source(String service, String version) {
        return (service.isEmpty() ? "Price List" : service) + " offer" + (version.isEmpty() ? "" : " " + version);
    }
}
