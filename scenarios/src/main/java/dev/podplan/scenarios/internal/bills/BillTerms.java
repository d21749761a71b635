package dev.podplan.scenarios.internal.bills;

import dev.podplan.engine.internal.billing.Accounting;
import dev.podplan.scenarios.internal.input.BadInputException;
import dev.podplan.scenarios.internal.input.Location;
import dev.podplan.scenarios.internal.input.Words;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * What the approved plan says about how its bills are read.
 *
 * @param currency the payer's, whose rate converts a bill that is in it
 * @param cuts moments at which a day's rows are kept apart, so that those before and after can be told apart
 */
public record BillTerms(UsageTypes usageTypes, Optional<Accounting.Currency> currency, List<Instant> cuts) {

    /** So many of the named currency make a dollar. No name means dollars. */
    double perDollar(String code, Location place, String column) {
        if (code.isEmpty() || code.equalsIgnoreCase("USD")) {
            return 1;
        }
        return currency.filter(paid -> paid.code().equalsIgnoreCase(code))
                .map(Accounting.Currency::perDollar)
                .orElseThrow(() -> new BadInputException(
                        place,
                        column,
                        Words.quoted(code) + " is not US dollars, and the approved plan has no rate for it. Export the"
                                + " bill in USD, or approve a plan whose currency gives its code and per_usd."));
    }
}
