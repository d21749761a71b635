package dev.podplan.scenarios.internal.aws;

import dev.podplan.engine.internal.evidence.Warning;
import dev.podplan.engine.internal.purchase.Offering;
import dev.podplan.engine.internal.purchase.OfferingQuery;
import dev.podplan.engine.internal.units.Format;
import dev.podplan.scenarios.internal.input.BadInputException;
import dev.podplan.scenarios.internal.offerings.OfferingFiles;
import dev.podplan.scenarios.internal.prices.Product;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import software.amazon.awssdk.awscore.exception.AwsServiceException;
import software.amazon.awssdk.services.sagemaker.SageMakerClient;
import software.amazon.awssdk.services.sagemaker.model.ListTrainingPlansResponse;
import software.amazon.awssdk.services.sagemaker.model.ResourceLimitExceededException;
import software.amazon.awssdk.services.sagemaker.model.SearchTrainingPlanOfferingsRequest;
import software.amazon.awssdk.services.sagemaker.model.TrainingPlanSummary;

/** Asks SageMaker what it has for sale and what the account already owns. It only ever reads. */
public final class LiveOfferings {
    public static final int MAX_SEARCHES = 24;

    /** The searches of one round that may go to extensions of owned plans. */
    private static final int MOST_EXTENSIONS = 4;

    // From "Reserve training plans" and "Extend a training plan" in the SageMaker Developer Guide.
    private static final Duration SHORTEST_LEAD = Duration.ofMinutes(30);
    private static final Duration LONGEST_LEAD = Duration.ofDays(56);
    private static final Duration SHORTEST_WINDOW = Duration.ofHours(24);
    private static final int EXTENSION_DAILY_UP_TO = 14;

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

    private record Extension(String planArn, int days) {}

    private final AwsAccount account;
    private final Clock clock;

    public LiveOfferings(AwsAccount account, Clock clock) {
        this.account = account;
        this.clock = clock;
    }

    /**
     * Makes at most {@link #MAX_SEARCHES} searches, so the best queries belong first. Any that are left go to those that
     * follow from the replies. It fails only where no search at all is answered.
     */
    public Result search(List<OfferingQuery> queries, Function<Result, List<OfferingQuery>> further) {
        List<OfferingQuery> distinct = queries.stream().distinct().toList();
        Answers answers = new Answers();
        if (distinct.stream()
                .anyMatch(query -> query.startAfter().isAfter(clock.instant().plus(LONGEST_LEAD)))) {
            answers.warn(
                    "beyond-lead-time",
                    "Training plans are sold at most " + LONGEST_LEAD.toDays()
                            + " days ahead, and the start is further off. Ask again nearer to it.");
        }
        answers.ask(distinct);
        answers.ask(further.apply(answers.result()));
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

    /** The replies to one request's searches, as they come in. */
    private final class Answers {
        private final Map<String, List<Object>> plansByRegion = new LinkedHashMap<>();
        private final List<Object> replies = new ArrayList<>();
        private final List<Warning> warnings = new ArrayList<>();
        private final Set<Object> asked = new HashSet<>();

        /** The questions for which no search was left. */
        private final Set<Object> skipped = new HashSet<>();

        private final Map<OfferingQuery, AwsException> overQuota = new LinkedHashMap<>();
        private final List<AwsException> failures = new ArrayList<>();

        /** Where a failure was not about one request, such as an expired login, and would only come again. */
        private final Set<String> brokenRegions = new HashSet<>();

        void ask(List<OfferingQuery> queries) {
            List<OfferingQuery> open =
                    queries.stream().filter(query -> !asked.contains(query)).toList();
            int room = MAX_SEARCHES - asked.size();
            open.stream().skip(room).forEach(skipped::add);
            open.stream()
                    .limit(room)
                    .collect(Collectors.groupingBy(OfferingQuery::region, LinkedHashMap::new, Collectors.toList()))
                    .forEach(this::askIn);
        }

        private void askIn(String region, List<OfferingQuery> queries) {
            try (SageMakerClient client = new Clients(account)
                    .build(SageMakerClient.builder(), operation(SEARCH, region), new ExtensionSearch())) {
                // Extensions come first once the plans are known, so that new plans do not use up the searches.
                askForExtensions(client, region, queries);
                queries.forEach(query -> ask(client, query));
                if (!plansByRegion.containsKey(region) && !brokenRegions.contains(region)) {
                    plansByRegion.put(region, ownedPlans(client, region));
                    askForExtensions(client, region, queries);
                }
            }
        }

        /** A quota that refuses some sizes still leaves the smaller ones worth asking about. */
        private void ask(SageMakerClient client, OfferingQuery query) {
            if (overQuota.keySet().stream().anyMatch(refused -> rulesOut(refused, query))) {
                return;
            }
            attempt(query.region(), query, () -> {
                var reply = client.searchTrainingPlanOfferings(request(query));
                return reply.toBuilder()
                        .trainingPlanOfferings(List.copyOf(reply.trainingPlanOfferings()))
                        .build();
            });
        }

        private void askForExtensions(SageMakerClient client, String region, List<OfferingQuery> queries) {
            List<Offering> owned = read(plansByRegion.getOrDefault(region, List.of()), region);
            queries.stream()
                    .flatMap(query -> owned.stream().flatMap(plan -> inPlaceOf(query, plan).stream()))
                    .distinct()
                    .limit(MOST_EXTENSIONS)
                    .forEach(extension -> attempt(
                            region,
                            extension,
                            () -> ExtensionSearch.ask(client, extension.planArn(), extension.days())));
        }

        private void attempt(String region, Object question, Supplier<Object> search) {
            if (brokenRegions.contains(region) || asked.contains(question)) {
                return;
            }
            if (asked.size() >= MAX_SEARCHES) {
                skipped.add(question);
                return;
            }
            asked.add(question);
            try {
                replies.add(operation(SEARCH, region).call(search));
            } catch (AwsException e) {
                if (question instanceof OfferingQuery query && e.getCause() instanceof ResourceLimitExceededException) {
                    overQuota.keySet().removeIf(earlier -> rulesOut(query, earlier));
                    overQuota.put(query, e);
                    return;
                }
                failures.add(e);
                if (!isAboutTheRequest(e)) {
                    brokenRegions.add(region);
                }
            }
        }

        private List<Object> ownedPlans(SageMakerClient client, String region) {
            List<TrainingPlanSummary> summaries = new ArrayList<>();
            tolerating(() -> operation("ListTrainingPlans", region).eachPage(token -> {
                ListTrainingPlansResponse page = client.listTrainingPlans(
                        request -> request.maxResults(PLANS_PER_PAGE).nextToken(token));
                summaries.addAll(page.trainingPlanSummaries());
                return Optional.ofNullable(page.nextToken());
            }));
            summaries.removeIf(plan -> OVER.contains(String.valueOf(plan.statusAsString())));
            Operation describe = operation("DescribeTrainingPlan", region);
            List<Object> plans = new ArrayList<>();
            for (TrainingPlanSummary plan : summaries) {
                // A plan that another account shares is found only by its ARN, which the name's field also takes.
                String name = Objects.requireNonNullElse(plan.trainingPlanArn(), plan.trainingPlanName());
                tolerating(() -> plans.add(
                        plan.reservedCapacitySummaries().isEmpty()
                                ? describe.call(
                                        () -> client.describeTrainingPlan(request -> request.trainingPlanName(name)))
                                : plan));
            }
            return plans;
        }

        private void tolerating(Runnable lookUp) {
            try {
                lookUp.run();
            } catch (AwsException e) {
                warn("owned-plans-unknown", "Plans you already own may be missing. " + e.getMessage());
            }
        }

        void warn(String code, String message) {
            warnings.add(new Warning(code, message));
        }

        Result result() {
            if (replies.isEmpty()) {
                throw Stream.concat(overQuota.values().stream(), failures.stream())
                        .findFirst()
                        .orElseThrow();
            }
            List<Warning> all = new ArrayList<>(warnings);
            if (!skipped.isEmpty()) {
                all.add(new Warning(
                        "searches-limited",
                        "AWS was asked about the " + MAX_SEARCHES + " most promising of "
                                + (asked.size() + skipped.size())
                                + " sizes and lengths. Narrow cluster.nodes or purchase.days to ask about others."));
            }
            overQuota.values().stream()
                    .findFirst()
                    .ifPresent(refusal -> all.add(new Warning(
                            "quota",
                            "No offerings of "
                                    + Format.list(overQuota.keySet().stream()
                                            .map(query -> query.nodes() + " or more " + query.instance())
                                            .distinct()
                                            .toList())
                                    + " could be asked for. " + refusal.getMessage())));
            if (!failures.isEmpty()) {
                all.add(new Warning(
                        "searches-failed",
                        failures.size() + " of " + asked.size() + " searches failed"
                                + (brokenRegions.isEmpty() ? "" : " and the rest were not made")
                                + ", so there may be better offerings than these. "
                                + failures.get(failures.size() - 1).getMessage()));
            }
            brokenRegions.stream()
                    .filter(region -> !plansByRegion.containsKey(region))
                    .sorted()
                    .forEach(region -> all.add(new Warning(
                            "owned-plans-unknown", "Plans you already own in " + region + " were not listed.")));
            List<Object> whole = new ArrayList<>(replies);
            plansByRegion.values().forEach(whole::addAll);
            return new Result(
                    read(whole, String.join(", ", plansByRegion.keySet())), CliJson.of(whole), List.copyOf(all));
        }

        private List<Offering> read(List<Object> some, String region) {
            try {
                return OfferingFiles.parse(CliJson.of(some), "reply");
            } catch (BadInputException e) {
                throw operation(SEARCH, region).unreadable(e);
            }
        }
    }

    /** The extension that would do for a new plan which begins as an owned one ends. People give that end to the day. */
    private static Optional<Extension> inPlaceOf(OfferingQuery query, Offering plan) {
        int days = query.days() <= EXTENSION_DAILY_UP_TO ? query.days() : (query.days() + 6) / 7 * 7;
        return plan.blocks().stream()
                .reduce((earlier, last) -> last)
                .filter(last -> last.instance().equals(Product.TRAINING_PLAN.spell(query.instance()))
                        && Duration.between(last.end(), query.startAfter())
                                        .abs()
                                        .compareTo(Duration.ofDays(1))
                                <= 0)
                .flatMap(last -> plan.listing().filter(Offering.Listing::paid).flatMap(Offering.Listing::arn))
                .map(arn -> new Extension(arn, days));
    }

    /** Types, sizes and dates vary by region, so the refusal of one says nothing of the next. */
    private static boolean isAboutTheRequest(AwsException failure) {
        return failure.getCause() instanceof AwsServiceException refusal
                && refusal.awsErrorDetails() != null
                && String.valueOf(refusal.awsErrorDetails().errorCode())
                        .matches("(Validation|Resource|Invalid(Parameter|Request)).*");
    }

    private static boolean rulesOut(OfferingQuery refused, OfferingQuery other) {
        return refused.region().equals(other.region())
                && refused.instance().equals(other.instance())
                && refused.nodes() <= other.nodes();
    }
}
