package dev.podplan.scenarios.internal.aws;

import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import software.amazon.awssdk.services.pricing.PricingClient;
import software.amazon.awssdk.services.pricing.model.Filter;
import software.amazon.awssdk.services.pricing.model.FilterType;
import software.amazon.awssdk.services.pricing.model.GetProductsResponse;

/** Fetches rows of the Price List with GetProducts. */
public final class PriceListApi {
    /** Where the API lives, whichever region is being priced. */
    private static final String HOME_REGION = "us-east-1";

    private static final int ROWS_PER_PAGE = 100;

    /** The rows of one service whose attributes equal these. */
    public record Request(String service, Map<String, String> filters) {}

    private PriceListApi() {}

    /** Hands over each row, a JSON text, as its page arrives. The consumer may throw {@link UncheckedIOException}. */
    public static void fetch(AwsAccount account, List<Request> requests, Consumer<String> rows) {
        Operation operation = new Operation(
                account,
                "pricing",
                "GetProducts",
                HOME_REGION,
                "A bulk offer file needs no account: see podplan prices update --help.");
        try (PricingClient client = new Clients(account).build(PricingClient.builder(), operation)) {
            for (Request request : requests) {
                List<Filter> filters = request.filters().entrySet().stream()
                        .map(filter -> Filter.builder()
                                .type(FilterType.TERM_MATCH)
                                .field(filter.getKey())
                                .value(filter.getValue())
                                .build())
                        .toList();
                operation.eachPage(token -> {
                    GetProductsResponse page = client.getProducts(call -> call.serviceCode(request.service())
                            .formatVersion("aws_v1")
                            .filters(filters)
                            .maxResults(ROWS_PER_PAGE)
                            .nextToken(token));
                    page.priceList().forEach(rows);
                    return Optional.ofNullable(page.nextToken());
                });
            }
        }
    }
}
