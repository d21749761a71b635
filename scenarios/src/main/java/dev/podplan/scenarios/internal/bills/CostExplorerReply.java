package dev.podplan.scenarios.internal.bills;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.podplan.engine.internal.units.Period;
import dev.podplan.scenarios.internal.input.BadInputException;
import dev.podplan.scenarios.internal.input.BadValueException;
import dev.podplan.scenarios.internal.input.Dates;
import dev.podplan.scenarios.internal.input.Decimals;
import dev.podplan.scenarios.internal.input.Location;
import dev.podplan.scenarios.internal.input.Parser;
import dev.podplan.scenarios.internal.prices.Regions;
import java.io.IOException;
import java.io.Reader;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The JSON of Cost Explorer's GetCostAndUsage: one page, or several in a row or in a list. It is read a period at a time. */
final class CostExplorerReply {
    private static final String COMMAND =
            "aws ce get-cost-and-usage --time-period Start=FROM,End=UNTIL --granularity DAILY"
                    + " --metrics UnblendedCost UsageQuantity"
                    + " --group-by Type=DIMENSION,Key=SERVICE Type=DIMENSION,Key=USAGE_TYPE";

    /** The first that a reply has is used. Amortized costs are not, since they spread a fee that is paid at once. */
    private static final List<String> COSTS = List.of("NetUnblendedCost", "UnblendedCost", "BlendedCost");

    private static final ObjectMapper MAPPER = new ObjectMapper();
    private static final Parser<Instant> TIME = Dates.instant(ZoneOffset.UTC);

    private final JsonParser json;
    private final Location file;
    private final BillTerms terms;
    private final List<ExportPart> parts = new ArrayList<>();
    private boolean more;

    /** @param more whether the last page says that another follows */
    record Pages(List<ExportPart> parts, boolean more) {}

    private CostExplorerReply(JsonParser json, Location file, BillTerms terms) {
        this.json = json;
        this.file = file;
        this.terms = terms;
    }

    static boolean looksLikeOne(String head) {
        return head.contains("\"ResultsByTime\"") || head.contains("\"GroupDefinitions\"");
    }

    static Pages read(Reader text, Location file, BillTerms terms) throws IOException {
        try (JsonParser json = MAPPER.createParser(text)) {
            CostExplorerReply reply = new CostExplorerReply(json, file, terms);
            for (JsonToken token = json.nextToken(); token != null; token = json.nextToken()) {
                if (token == JsonToken.START_OBJECT) {
                    reply.readPage();
                }
            }
            return new Pages(reply.parts, reply.more);
        } catch (JsonProcessingException e) {
            throw new BadInputException(
                    new Location(
                            file.source(),
                            e.getLocation() == null ? 0 : e.getLocation().getLineNr()),
                    "",
                    "is not whole JSON. Save Cost Explorer's reply again, as it is printed.");
        }
    }

    private void readPage() throws IOException {
        List<String> grouping = new ArrayList<>();
        more = false;
        while (json.nextToken() == JsonToken.FIELD_NAME) {
            String field = json.currentName();
            JsonToken value = json.nextToken();
            if (field.equals("ResultsByTime") && value == JsonToken.START_ARRAY) {
                ExportPart part = new ExportPart(file, "Cost Explorer " + grouping, terms);
                parts.add(part);
                while (json.nextToken() == JsonToken.START_OBJECT) {
                    Location place =
                            new Location(file.source(), json.currentLocation().getLineNr());
                    readPeriod(MAPPER.readTree(json), grouping, part, place);
                }
            } else if (field.equals("GroupDefinitions")) {
                MAPPER.<JsonNode>readTree(json)
                        .forEach(group -> grouping.add(group.path("Key").asText()));
            } else {
                more |= field.equals("NextPageToken") && value == JsonToken.VALUE_STRING && json.getTextLength() > 0;
                json.skipChildren();
            }
        }
    }

    private void readPeriod(JsonNode result, List<String> grouping, ExportPart part, Location place) {
        Period period = new Period(
                parsed(result, "/TimePeriod/Start", TIME, place), parsed(result, "/TimePeriod/End", TIME, place));
        part.cover(period);
        if (result.path("Groups").isEmpty()
                && COSTS.stream()
                        .anyMatch(
                                cost -> result.at("/Total/" + cost + "/Amount").asDouble() != 0)) {
            throw refused(place, "Groups", "is empty, so the run's charges cannot be told from the account's others");
        }
        for (JsonNode group : result.path("Groups")) {
            String cost = "/Metrics/"
                    + COSTS.stream()
                            .filter(group.path("Metrics")::has)
                            .findFirst()
                            .orElseThrow(
                                    () -> refused(place, "Metrics", "has no UnblendedCost, which is what is paid"));
            part.add(new ExportPart.Row(
                    names(group.path("Keys"), grouping, place),
                    period,
                    parsed(group, cost + "/Amount", CostExplorerReply::amount, place),
                    terms.perDollar(group.at(cost + "/Unit").asText().strip(), place, "Unit"),
                    group.at("/Metrics/UsageQuantity/Amount").asDouble(),
                    group.path("Keys").toString().hashCode()));
        }
    }

    private static ExportPart.Names names(JsonNode keys, List<String> grouping, Location place) {
        Map<String, String> named = new HashMap<>();
        for (int i = 0; i < keys.size(); i++) {
            String key = keys.path(i).asText().strip();
            named.put(i < grouping.size() ? grouping.get(i) : dimension(key), key);
        }
        if (!named.containsKey("SERVICE") && !named.containsKey("USAGE_TYPE")) {
            throw refused(place, "Keys", "name neither a service nor a usage type");
        }
        return new ExportPart.Names(
                named.getOrDefault("RECORD_TYPE", ""),
                named.getOrDefault("SERVICE", ""),
                named.getOrDefault("USAGE_TYPE", ""),
                named.getOrDefault("REGION", ""));
    }

    /** By the look of a key, where no GroupDefinitions come before it. */
    private static String dimension(String key) {
        if (Regions.known().contains(key) || key.matches("global|NoRegion")) {
            return "REGION";
        }
        if (key.matches("\\d+|.*\\$.*")) {
            return "an account or a tag";
        }
        if (key.matches("Tax|(?:Amazon|AWS)[^:-]*|.* - .*")) {
            return "SERVICE";
        }
        return key.matches("Usage|Credit|Refund|Upfront|Recurring|.*Discount|Savings ?Plan.*|.* fee")
                ? "RECORD_TYPE"
                : "USAGE_TYPE";
    }

    private static BigDecimal amount(String text) {
        if (Decimals.number(text.replaceFirst("^-", "")).isEmpty()) {
            throw new BadValueException("is not a number. Write it like 12.5.");
        }
        return new BigDecimal(text);
    }

    private static <T> T parsed(JsonNode node, String pointer, Parser<T> parser, Location place) {
        return parser.parseAt(
                place,
                pointer.substring(1).replace('/', '.'),
                node.at(pointer).asText().strip());
    }

    private static BadInputException refused(Location place, String key, String why) {
        return new BadInputException(place, key, why + ". Run: " + COMMAND);
    }
}
