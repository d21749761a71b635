package dev.podplan.scenarios.internal.pricelist;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Streams the Price List's JSON: a bulk offer file, a GetProducts reply, or one row of such a reply. Only the wanted
 * products are kept, so memory does not grow with the file.
 */
final class JsonOffers {
    // Each SKU is a field name, and millions of them must not be interned.
    private static final JsonFactory JSON = JsonFactory.builder()
            .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
            .build();

    private final Listings listings;
    private final Optional<LocalDate> fetchedOn;
    private final Map<String, PricedItem> wanted = new HashMap<>();

    private final Map<String, String> header = new HashMap<>();
    private final List<Term> terms = new ArrayList<>();
    private Optional<String> onlySku = Optional.empty();
    private boolean productsSeen;
    private boolean termsCameFirst;
    private boolean recognised;

    private record Term(String sku, PricedItem subject, String unit, String usd, String effective) {}

    /** A text that can be read more than once. */
    interface Source {
        Reader open() throws IOException;
    }

    /** Reads the value of one field, or leaves it to be skipped. */
    private interface Field {
        void read(String name) throws IOException;
    }

    private JsonOffers(Listings listings, Optional<LocalDate> fetchedOn) {
        this.listings = listings;
        this.fetchedOn = fetchedOn;
    }

    /** A row straight from the API, whose price holds today however long ago it was published. */
    static void readCurrent(String row, LocalDate today, Listings listings) {
        try {
            new JsonOffers(listings, Optional.of(today)).readAll(() -> new StringReader(row));
        } catch (IOException e) {
            throw new UncheckedIOException("a price row is not valid JSON", e);
        }
    }

    /** Returns whether the text is a price list at all. */
    static boolean read(Source source, Listings listings) throws IOException {
        return new JsonOffers(listings, Optional.empty()).readAll(source);
    }

    private boolean readAll(Source source) throws IOException {
        pass(source);
        if (termsCameFirst) {
            pass(source);
        }
        return recognised;
    }

    private void pass(Source source) throws IOException {
        try (JsonParser parser = JSON.createParser(source.open())) {
            while (parser.nextToken() != null) {
                documents(parser);
            }
        }
    }

    private void documents(JsonParser parser) throws IOException {
        if (parser.currentToken() == JsonToken.START_ARRAY) {
            while (parser.nextToken() != JsonToken.END_ARRAY) {
                documents(parser);
            }
        } else if (parser.currentToken() == JsonToken.VALUE_STRING
                && parser.getText().startsWith("{")) {
            String row = parser.getText();
            recognised |= new JsonOffers(listings, fetchedOn).readAll(() -> new StringReader(row));
        } else {
            document(parser);
        }
    }

    private void document(JsonParser parser) throws IOException {
        header.clear();
        onlySku = Optional.empty();
        productsSeen = false;
        fields(parser, name -> {
            switch (name) {
                case "offerCode", "serviceCode" -> header.put("service", parser.getValueAsString(""));
                case "version", "publicationDate" -> header.put(name, parser.getValueAsString(""));
                case "PriceList" -> {
                    recognised = true;
                    documents(parser);
                }
                case "products" -> {
                    productsSeen = true;
                    fields(parser, sku -> product(parser, sku));
                }
                case "product" -> {
                    productsSeen = true;
                    onlySku = Optional.of(product(parser, ""));
                }
                case "terms" -> terms(parser);
                default -> {}
            }
        });
        String source = Listing.source(header.getOrDefault("service", ""), header.getOrDefault("version", ""));
        for (Term term : terms) {
            Optional<LocalDate> asOf =
                    fetchedOn.or(() -> Listing.day(header.getOrDefault("publicationDate", ""), term.effective()));
            listings.add(new Listing(term.subject(), term.sku(), term.unit(), term.usd(), asOf, source));
        }
        terms.clear();
    }

    /** Returns the product's SKU: its key in a bulk file, and its own field otherwise. */
    private String product(JsonParser parser, String key) throws IOException {
        Map<String, String> values = new HashMap<>();
        fields(parser, name -> {
            if (name.equals("attributes")) {
                fields(parser, attribute -> values.put(attribute, parser.getValueAsString("")));
            } else if (name.equals("sku")) {
                values.put(name, parser.getValueAsString(""));
            }
        });
        String sku = key.isEmpty() ? values.getOrDefault("sku", "") : key;
        if (Wanted.isCandidate(values.getOrDefault("usagetype", ""))) {
            listings.subject(name -> values.getOrDefault(name, "")).ifPresent(subject -> wanted.put(sku, subject));
        }
        return sku;
    }

    private void terms(JsonParser parser) throws IOException {
        recognised = true;
        termsCameFirst |= !productsSeen;
        fields(parser, type -> {
            if (type.equals("OnDemand")) {
                fields(parser, key -> {
                    String sku = onlySku.orElseGet(() -> key.contains(".") ? key.substring(0, key.indexOf('.')) : key);
                    PricedItem subject = wanted.get(sku);
                    if (subject != null) {
                        term(parser, sku, subject);
                    }
                });
            }
        });
    }

    /** A bulk file nests each term one level deeper than GetProducts does, so this descends until it finds one. */
    private void term(JsonParser parser, String sku, PricedItem subject) throws IOException {
        List<Map<String, String>> dimensions = new ArrayList<>();
        StringBuilder effective = new StringBuilder();
        fields(parser, name -> {
            switch (name) {
                case "priceDimensions" -> fields(parser, rateCode -> dimensions.add(dimension(parser)));
                case "effectiveDate" -> effective.append(parser.getValueAsString(""));
                default -> term(parser, sku, subject);
            }
        });
        for (Map<String, String> price : dimensions) {
            terms.add(new Term(
                    sku, subject, price.getOrDefault("unit", ""), price.getOrDefault("USD", ""), effective.toString()));
        }
    }

    private static Map<String, String> dimension(JsonParser parser) throws IOException {
        Map<String, String> values = new HashMap<>();
        fields(parser, name -> {
            if (name.equals("pricePerUnit")) {
                fields(parser, currency -> values.put(currency, parser.getValueAsString("")));
            } else if (name.equals("unit")) {
                values.put(name, parser.getValueAsString(""));
            }
        });
        return values;
    }

    /** Visits each field of the object at the parser. Any other value has none. */
    private static void fields(JsonParser parser, Field field) throws IOException {
        if (parser.currentToken() != JsonToken.START_OBJECT) {
            parser.skipChildren();
            return;
        }
        while (parser.nextToken() == JsonToken.FIELD_NAME) {
            String name = parser.currentName();
            parser.nextToken();
            field.read(name);
            parser.skipChildren();
        }
    }
}
