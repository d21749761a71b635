package dev.podplan.scenarios.internal.aws;

import dev.podplan.engine.internal.evidence.Warning;
import dev.podplan.engine.internal.purchase.Offering;
import dev.podplan.engine.internal.purchase.OfferingQuery;
import dev.podplan.scenarios.internal.input.BadInputException;
import dev.podplan.scenarios.internal.offerings.OfferingFiles;
import dev.podplan.scenarios.internal.prices.Product;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import software.amazon.awssdk.core.SdkPojo;
import software.amazon.awssdk.services.sagemaker.SageMakerClient;
import software.amazon.awssdk.services.sagemaker.model.ListTrainingPlansResponse;
import software.amazon.awssdk.services.sagemaker.model.ResourceLimitExceededException;
import software.amazon.awssdk.services.sagemaker.model.SearchTrainingPlanOfferingsRequest;
import software.amazon.awssdk.services.sagemaker.model.TrainingPlanSummary;

/** Asks SageMaker what it has for sale and what the account already owns. It only ever reads. */
public final class LiveOfferings {
    public static final int MAX_SEARCHES = 24;

    // From "Reserve training plans" in the SageMaker Developer Guide.
    private static final Duration SHORTEST_LEAD = Duration.ofMinutes(30);
    private static final Duration LONGEST_LEAD = Duration.ofDays(56);
    private static final Duration SHORTEST_WINDOW = Duration.ofHours(24);

    private static final int PLANS_PER_PAGE = 100;
    private static final Set<String> OVER = Set.of("Expired", "Failed");
    private static final String SEARCH = "SearchTrainingPlanOfferings";

    /**
     * What AWS answered.
     *
     * @param offerings those for sale, then the plans owned
     * @param replies JSON from which {@link OfferingFiles} reads the same offerings
     */
    public record Result(List<Offering> offerings, String replies, List<Warning> warnings) {}

    private final AwsAccount account;
    private final Clock clock;

    public LiveOfferings(AwsAccount account, Clock clock) {
        this.account = account;
        this.clock = clock;
    }

    /** Asks the first {@link #MAX_SEARCHES} queries, so the best belong first. Any searches left go to those that follow from the replies. */
    public Result search(List<OfferingQuery> queries, Function<List<Offering>, List<OfferingQuery>> further) {
        List<OfferingQuery> distinct = queries.stream().distinct().toList();
        List<OfferingQuery> asked = distinct.stream().limit(MAX_SEARCHES).toList();
        Answers answers = new Answers();
        if (asked.size() < distinct.size()) {
            answers.warn(
                    "searches-limited",
                    "AWS was asked about the " + MAX_SEARCHES + " most promising of " + distinct.size()
                            + " sizes and lengths. Narrow cluster.nodes or purchase.days to ask about others.");
        }
        if (asked.stream()
                .anyMatch(query -> query.startAfter().isAfter(clock.instant().plus(LONGEST_LEAD)))) {
            answers.warn(
                    "beyond-lead-time",
                    "Training plans are sold at most " + LONGEST_LEAD.toDays()
                            + " days ahead, and the start is further off. Ask again nearer to it.");
        }
        answers.ask(asked);
        answers.ask(further.apply(answers.result().offerings()).stream()
                .limit(MAX_SEARCHES - asked.size())
                .toList());
        return answers.result();
    }

    /** The start moves into the future. An end that leaves no room is dropped, to learn how late the best offer is. */
    private SearchTrainingPlanOfferingsRequest request(OfferingQuery query) {
        Instant earliest = clock.instant().plus(SHORTEST_LEAD).truncatedTo(ChronoUnit.SECONDS);
        Instant start = query.startAfter().isBefore(earliest) ? earliest : query.startAfter();
        Duration length = Duration.ofDays(query.days());
        Instant soonestEnd = start.plus(Collections.max(List.of(length, SHORTEST_WINDOW)));
        return SearchTrainingPlanOfferingsRequest.builder()
                .instanceType(Product.TRAINING_PLAN.spell(query.instance()))
                .instanceCount(query.nodes())
                .durationHours(length.toHours())
                .targetResourcesWithStrings(query.target())
                .startTimeAfter(start)
                .endTimeBefore(query.endBefore()
                        .filter(end -> !end.isBefore(soonestEnd))
                        .orElse(null))
                .build();
    }

    private Operation operation(String name, String region) {
        return new Operation(
                account, "sagemaker", name, region, "To work offline, name saved replies in purchase.offerings.");
    }

    /** The replies of one search, as they come in. */
    private final class Answers {
        private final Set<String> regions = new LinkedHashSet<>();
        private final List<SdkPojo> searches = new ArrayList<>();
        private final List<SdkPojo> plans = new ArrayList<>();
        private final List<Warning> warnings = new ArrayList<>();
        private final Map<OfferingQuery, AwsException> overQuota = new LinkedHashMap<>();

        void ask(List<OfferingQuery> queries) {
            queries.stream().map(OfferingQuery::region).distinct().forEach(region -> askIn(region, queries));
        }

        private void askIn(String region, List<OfferingQuery> queries) {
            Operation search = operation(SEARCH, region);
            try (SageMakerClient client = new Clients(account).build(SageMakerClient.builder(), search)) {
                queries.stream()
                        .filter(query -> query.region().equals(region))
                        .forEach(query -> ask(client, search, query));
                try {
                    if (regions.add(region)) {
                        addOwnedPlans(client, region);
                    }
                } catch (AwsException e) {
                    warn("owned-plans-unknown", "Plans you already own may be missing. " + e.getMessage());
                }
            }
        }

        /** A quota that refuses some sizes still leaves the smaller ones worth asking about. */
        private void ask(SageMakerClient client, Operation search, OfferingQuery query) {
            if (overQuota.keySet().stream().anyMatch(refused -> coveredBy(refused, query))) {
                return;
            }
            try {
                var reply = search.call(() -> client.searchTrainingPlanOfferings(request(query)));
                searches.add(reply.toBuilder()
                        .trainingPlanOfferings(List.copyOf(reply.trainingPlanOfferings()))
                        .build());
            } catch (AwsException e) {
                if (!(e.getCause() instanceof ResourceLimitExceededException)) {
                    throw e;
                }
                overQuota.keySet().removeIf(refused -> coveredBy(query, refused));
                overQuota.put(query, e);
            }
        }

        private void addOwnedPlans(SageMakerClient client, String region) {
            List<TrainingPlanSummary> summaries = new ArrayList<>();
            operation("ListTrainingPlans", region).eachPage(token -> {
                ListTrainingPlansResponse page = client.listTrainingPlans(
                        request -> request.maxResults(PLANS_PER_PAGE).nextToken(token));
                summaries.addAll(page.trainingPlanSummaries());
                return Optional.ofNullable(page.nextToken());
            });
            summaries.removeIf(plan -> OVER.contains(String.valueOf(plan.statusAsString())));
            Operation describe = operation("DescribeTrainingPlan", region);
            for (TrainingPlanSummary plan : summaries) {
                plans.add(
                        plan.reservedCapacitySummaries().isEmpty()
                                ? describe.call(() -> client.describeTrainingPlan(
                                        request -> request.trainingPlanName(plan.trainingPlanName())))
                                : plan);
            }
        }

        void warn(String code, String message) {
            warnings.add(new Warning(code, message));
        }

        Result result() {
            if (searches.isEmpty() && !overQuota.isEmpty()) {
                throw overQuota.values().iterator().next();
            }
            List<Warning> all = new ArrayList<>(warnings);
            overQuota.forEach((query, refusal) -> all.add(new Warning(
                    "quota",
                    "No offerings of " + query.nodes() + " or more " + query.instance() + " could be asked for. "
                            + refusal.getMessage())));
            String replies =
                    CliJson.of(Stream.concat(searches.stream(), plans.stream()).toList());
            try {
                return new Result(OfferingFiles.parse(replies, "reply"), replies, List.copyOf(all));
            } catch (BadInputException e) {
                throw operation(SEARCH, regions.iterator().next()).unreadable(e);
            }
        }
    }

    private static boolean coveredBy(OfferingQuery refused, OfferingQuery query) {
        return refused.region().equals(query.region())
                && refused.instance().equals(query.instance())
                && refused.nodes() <= query.nodes();
    }
}
