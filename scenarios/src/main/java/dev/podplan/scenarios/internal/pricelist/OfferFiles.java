package dev.podplan.scenarios.internal.pricelist;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.podplan.scenarios.internal.input.BadInputException;
import dev.podplan.scenarios.internal.input.CsvDialect;
import dev.podplan.scenarios.internal.input.Location;
import dev.podplan.scenarios.internal.input.TextFiles;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import org.apache.commons.csv.CSVException;

/** Opens a downloaded price list of any size, and tells JSON from CSV by its content. */
final class OfferFiles {
    private static final int SNIFFED_CHARACTERS = 1 << 15;

    private OfferFiles() {}

    static void read(Path file, Listings listings) {
        try {
            if (!recognised(file, listings)) {
                throw new BadInputException(
                        TextFiles.whole(file),
                        "",
                        "is not an AWS price list: it has no products with terms. Give a bulk offer file (index.json"
                                + " or index.csv, not compressed), or the output of aws pricing get-products.");
            }
        } catch (JsonProcessingException e) {
            throw new BadInputException(
                    new Location(
                            file.toString(),
                            e.getLocation() == null ? 0 : e.getLocation().getLineNr()),
                    "",
                    "is damaged or cut short: "
                            + e.getOriginalMessage()
                                    .replaceFirst("(?s)[:(].*", "")
                                    .strip() + ". Download it again.");
        } catch (CSVException e) {
            throw new BadInputException(
                    TextFiles.whole(file), "", "is damaged or cut short: " + e.getMessage() + ". Download it again.");
        } catch (IOException e) {
            throw TextFiles.unreadable(file, e);
        }
    }

    private static boolean recognised(Path file, Listings listings) throws IOException {
        try (BufferedReader text = TextFiles.open(file)) {
            char[] start = new char[SNIFFED_CHARACTERS];
            text.mark(SNIFFED_CHARACTERS);
            String head = new String(start, 0, Math.max(0, text.read(start))).stripLeading();
            text.reset();
            if (head.startsWith("{") || head.startsWith("[")) {
                // The first pass goes on with this reader, so that a pipe can be read too.
                Iterator<Reader> first = List.<Reader>of(text).iterator();
                return JsonOffers.read(() -> first.hasNext() ? first.next() : TextFiles.open(file), listings);
            }
            Optional<CsvDialect> dialect = head.lines()
                    .flatMap(line -> CsvDialect.of(line, CsvOffers::isHeader).stream())
                    .findFirst();
            return dialect.isPresent() && CsvOffers.read(text, dialect.get(), file.toString(), listings);
        }
    }
}
