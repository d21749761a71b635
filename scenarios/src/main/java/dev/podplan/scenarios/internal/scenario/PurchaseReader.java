package dev.podplan.scenarios.internal.scenario;

import dev.podplan.engine.internal.evidence.Choice;
import dev.podplan.engine.internal.evidence.Origin;
import dev.podplan.engine.internal.evidence.Setting;
import dev.podplan.engine.internal.hardware.Instance;
import dev.podplan.engine.internal.purchase.Offering;
import dev.podplan.engine.internal.purchase.OnDemandSupply;
import dev.podplan.engine.internal.purchase.OwnedPlans;
import dev.podplan.engine.internal.purchase.Purchase;
import dev.podplan.engine.internal.purchase.PurchaseKind;
import dev.podplan.engine.internal.purchase.PurchaseOptions;
import dev.podplan.engine.internal.purchase.ReservationRules;
import dev.podplan.engine.internal.purchase.Segment;
import dev.podplan.engine.internal.purchase.Supply;
import dev.podplan.engine.internal.simulation.Assumption;
import dev.podplan.engine.internal.units.Format;
import dev.podplan.engine.internal.units.Percentiles;
import dev.podplan.engine.internal.units.Seconds;
import dev.podplan.scenarios.internal.catalog.Instances;
import dev.podplan.scenarios.internal.input.BadInputException;
import dev.podplan.scenarios.internal.input.BadValueException;
import dev.podplan.scenarios.internal.input.Node;
import dev.podplan.scenarios.internal.input.Parser;
import dev.podplan.scenarios.internal.input.Quantities;
import dev.podplan.scenarios.internal.input.Section;
import dev.podplan.scenarios.internal.input.Words;
import dev.podplan.scenarios.internal.offerings.OfferingFiles;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Reads the {@code purchase} block. */
final class PurchaseReader {
    private static final int MOST_DAYS = 3650;
    private static final int MOST_OFFERINGS = 2000;

    private final SiteReading reading;
    private final Section block;
    private final Parser<PurchaseKind> kinds;
    private final SegmentsReader segments;
    private final boolean underWay;

    PurchaseReader(SiteReading reading, PricesReader prices, boolean underWay) {
        this.reading = reading;
        this.underWay = underWay;
        this.block = reading.root().section("purchase");
        this.kinds = text -> {
            PurchaseKind kind = Words.oneOf(PurchaseKind.class).parse(text);
            if (!reading.platform().sells().containsKey(kind)) {
                throw new BadValueException("is not on offer: "
                        + reading.platform()
                                .lacks(Format.word(kind), other -> other.sells().containsKey(kind)));
            }
            return kind;
        };
        this.segments = new SegmentsReader(reading, kinds, prices, underWay);
    }

    /** {@code held} is the reservation that the {@code progress} block mentions, if it does. */
    PurchaseOptions read(Instance instance, double confidence, List<Offering> held) {
        Optional<Purchase> spelledOut = segments.read(block);
        // A saved plan keeps the options that it was chosen from; segments that the user wrote take their place.
        boolean saved = reading.origins().ofSavedPlan() && block.has("options");
        Set<PurchaseKind> options = options(saved ? Optional.empty() : spelledOut);
        spelledOut
                .filter(purchase ->
                        reading.origin(block, "options") == Origin.STATED && !reading.chose("purchase.segments"))
                .ifPresent(purchase -> purchase.segments().forEach(segment -> options.add(segment.kind())));
        // Segments that are all paid for say what is held, not what may be bought. And a plan.yaml of the first release
        // was approved with on-demand nodes after its reservation, whether or not it lists them.
        boolean onlyHeld = underWay
                && !saved
                && spelledOut.filter(purchase -> purchase.toBuy().isEmpty()).isPresent();
        if (onlyHeld || (reading.origins().ofFirstRelease() && spelledOut.isPresent())) {
            options.add(PurchaseKind.ON_DEMAND);
        }
        options.forEach(
                kind -> Optional.ofNullable(reading.platform().cautions().get(kind))
                        .ifPresent(caution -> reading.warn("purchase-caution", caution)));
        reading.assumption(block, Assumption.ON_DEMAND_WAIT);
        Duration lead = Seconds.toDuration(
                block.value("lead_time", Quantities.uncertain(Quantities.SECONDS), reading.usual("purchase.lead_time"))
                        .at(Percentiles.normalScore(confidence)));
        boolean startOnDemand = block.optional("start_on_demand", Words.BOOLEAN).orElse(false);
        Supply estimated = new Supply.Estimated(days(options));
        Map<PurchaseKind, Integer> quota = quota(options);
        List<Offering> owned = offerings("owned");
        if (owned.stream().anyMatch(plan -> plan.standing() != Offering.Standing.OWNED)) {
            block.reject(
                    "owned",
                    "holds offerings, not reservations that you own. Give the output of aws sagemaker list-training-plans, or use purchase.offerings.");
        }
        boolean stated = stated("options") || (spelledOut.isPresent() && !saved);
        // The tail in a plan.yaml is the search's choice, and not the user's word for on-demand nodes.
        boolean named = (spelledOut.isEmpty() || saved)
                ? stated("options") && options.contains(PurchaseKind.ON_DEMAND)
                : !reading.origins().ofFirstRelease()
                        && spelledOut.orElseThrow().uses(PurchaseKind.ON_DEMAND);
        PurchaseOptions read = new PurchaseOptions(
                        options,
                        stated,
                        estimated,
                        held,
                        lead,
                        startOnDemand,
                        quota,
                        onDemand(instance, options, named))
                .withOwned(owned);
        if (block.has("offerings")) {
            // Among several platforms, one vendor's quotes must not stand in for another's estimates.
            List<Offering> quotes = offerings("offerings");
            boolean anothers = reading.scope().severalPlaces()
                    && !quotes.isEmpty()
                    && quotes.stream().allMatch(quote -> quote.kind() == PurchaseKind.CONTRACT)
                    && !reading.platform().sells().containsKey(PurchaseKind.CONTRACT);
            read = anothers ? read : read.withOfferings(quotes);
        }
        List<Offering> described = OwnedPlans.merge(
                held, owned.stream().filter(plan -> plan.listing().isEmpty()).toList());
        read = new ListedPlans(reading, block, described, underWay).counted(read);
        block.forget("owned");
        block.forget("offerings");
        record("owned", read.owned());
        record("offerings", read.supply().offerings());
        if (!(saved && spelledOut.isPresent())) {
            nameKeysWithoutEffect(options, lead);
        }
        return spelledOut.isEmpty() ? read : read.withSupply(new Supply.Fixed(spelledOut.orElseThrow(), read.supply()));
    }

    private OnDemandSupply onDemand(Instance instance, Set<PurchaseKind> options, boolean named) {
        Optional<Double> chance = block.optional(
                "on_demand_chance",
                Quantities.SHARE.where(
                        share -> share > 0,
                        "must be more than 0%. To rule on-demand out, leave it out of purchase.options."));
        if (!options.contains(PurchaseKind.ON_DEMAND) && !options.contains(PurchaseKind.SPOT)) {
            block.noEffect("on_demand_chance", "purchase.options leaves out on-demand");
        }

        return new OnDemandSupply(
                reading.platform().platform().capacityScarce() && Instances.isScarce(instance),
                named || stated("on_demand_wait") || chance.isPresent(),
                chance.orElse(1.0));
    }

    private boolean stated(String key) {
        return block.has(key) && reading.origin(block, key) == Origin.STATED;
    }

    private void nameKeysWithoutEffect(Set<PurchaseKind> options, Duration lead) {
        if (block.has("segments")) {
            Stream.of("options", "days", "offerings", "lead_time", "start_on_demand")
                    .forEach(key -> block.noEffect(key, "purchase.segments spells the purchase out"));
        } else if (options.stream().noneMatch(PurchaseKind::isReservation)) {
            Stream.of("days", "offerings", "lead_time", "start_on_demand")
                    .forEach(key -> block.noEffect(key, "purchase.options allows no reservation"));
        } else if (block.has("offerings")) {
            Stream.of("days", lead.isZero() ? "days" : "lead_time")
                    .forEach(key -> block.noEffect(key, "the offerings have their own dates"));
        }
        if (!options.contains(PurchaseKind.ON_DEMAND)) {
            block.noEffect("start_on_demand", "purchase.options leaves out on-demand");
        }
    }

    private Set<PurchaseKind> options(Optional<Purchase> spelledOut) {
        List<PurchaseKind> options =
                block.list("options", reading.scope().severalPlaces() ? Words.oneOf(PurchaseKind.class) : kinds);
        if (spelledOut.isPresent()) {
            options = spelledOut.orElseThrow().segments().stream()
                    .map(Segment::kind)
                    .toList();
        } else if (!block.has("options")) {
            options = block.value(
                    "options",
                    text -> Quantities.items(text, kinds).stream()
                            .map(kinds::parse)
                            .toList(),
                    reading.usual("purchase.options"));
        }
        // In a search across platforms, each takes the options that it has.
        List<PurchaseKind> sold =
                options.stream().filter(reading.platform().sells()::containsKey).toList();
        if (sold.isEmpty() && !options.isEmpty()) {
            block.list("options", kinds);
        }
        return sold.isEmpty() ? EnumSet.of(PurchaseKind.ON_DEMAND) : EnumSet.copyOf(sold);
    }

    private Map<PurchaseKind, Integer> quota(Set<PurchaseKind> options) {
        Map<PurchaseKind, Integer> quota = new EnumMap<>(PurchaseKind.class);
        Section quotas = block.section("quota");
        for (PurchaseKind kind : PurchaseKind.values()) {
            quotas.optional(kind.key(), Quantities.integer(0, 1_000_000)).ifPresent(nodes -> quota.put(kind, nodes));
            if (!options.contains(kind) && !block.has("segments")) {
                quotas.noEffect(kind.key(), "purchase.options leaves out " + Format.word(kind));
            }
        }
        return quota;
    }

    private Choice<Integer> days(Set<PurchaseKind> options) {
        Choice<Integer> days = block.choice(
                "days",
                text -> Quantities.integer(1, MOST_DAYS).parse(text.replaceFirst("(?i)\\s*d(ays?)?\\s*$", "")),
                Comparator.naturalOrder());
        List<ReservationRules> rules = options.stream()
                .filter(PurchaseKind::isReservation)
                .map(reading.platform().platform()::rules)
                .toList();
        if (days instanceof Choice.OneOf<Integer> listed && !rules.isEmpty()) {
            listed.values().stream()
                    .filter(length -> rules.stream().noneMatch(sold -> sold.sells(length, false)))
                    .forEach(length -> block.reject(
                            "days",
                            length + " days is not sold: beyond " + rules.get(0).dailyUpTo()
                                    + " days, lengths are whole weeks."));
        }
        return days;
    }

    /** Each item is a file of AWS's replies, one such reply, or one offering written out. */
    private List<Offering> offerings(String key) {
        List<Node> items = ScenarioTree.items(block.node(key).orElse(null));
        List<Offering> offerings = new ArrayList<>();
        boolean anyInline = items.stream().anyMatch(Node.Mapping.class::isInstance);
        List<Path> paths = new ArrayList<>(anyInline ? List.of() : block.list(key, reading.files()::open));
        List<Node> replies = new ArrayList<>();
        for (int i = 0; anyInline && i < items.size(); i++) {
            if (items.get(i) instanceof Node.Mapping item && OfferingFiles.isReply(item)) {
                replies.add(item);
            } else if (items.get(i) instanceof Node.Mapping item) {
                InlineOfferings.read(block.item(key, i + 1, item), key.equals("owned"), reading)
                        .ifPresent(offerings::add);
            } else {
                paths.addAll(block.item(
                                key,
                                i + 1,
                                new Node.Mapping(
                                        Map.of("file", items.get(i)),
                                        items.get(i).location()))
                        .list("file", reading.files()::open));
            }
        }
        List<Offering> listed = new ArrayList<>(OfferingFiles.of(replies));
        for (Path path : paths) {
            try {
                listed.addAll(OfferingFiles.read(path));
            } catch (BadInputException e) {
                block.problems().addAll(e.problems());
            }
        }
        if (offerings.size() + listed.size() > MOST_OFFERINGS) {
            block.reject(
                    key,
                    "lists more than the limit of " + Format.count(MOST_OFFERINGS, "reservation")
                            + ". Keep those of the sizes and dates that you could use.");
            return List.of();
        }
        return key.equals("owned")
                ? OwnedPlans.merge(offerings, listed)
                : Stream.concat(offerings.stream(), listed.stream()).distinct().toList();
    }

    private void record(String key, List<Offering> offerings) {
        List<Offering> whole = offerings.stream()
                .filter(offering -> !offering.blocks().isEmpty())
                .toList();
        for (int i = 0; i < whole.size(); i++) {
            InlineOfferings.record(whole.get(i), reading, Setting.SET_ASIDE + ".purchase." + key + "." + (i + 1));
        }
    }
}
