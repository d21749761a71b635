package dev.podplan.scenarios.internal.scenario;

import dev.podplan.engine.internal.evidence.Choice;
import dev.podplan.engine.internal.purchase.Offering;
import dev.podplan.engine.internal.purchase.Purchase;
import dev.podplan.engine.internal.purchase.PurchaseKind;
import dev.podplan.engine.internal.purchase.PurchaseOptions;
import dev.podplan.engine.internal.purchase.Reservation;
import dev.podplan.engine.internal.purchase.ReservationRules;
import dev.podplan.engine.internal.purchase.Segment;
import dev.podplan.engine.internal.purchase.Supply;
import dev.podplan.engine.internal.simulation.Assumption;
import dev.podplan.engine.internal.units.Format;
import dev.podplan.engine.internal.units.Money;
import dev.podplan.scenarios.internal.input.BadInputException;
import dev.podplan.scenarios.internal.input.BadValueException;
import dev.podplan.scenarios.internal.input.Dates;
import dev.podplan.scenarios.internal.input.Parser;
import dev.podplan.scenarios.internal.input.Quantities;
import dev.podplan.scenarios.internal.input.Section;
import dev.podplan.scenarios.internal.input.Words;
import dev.podplan.scenarios.internal.offerings.OfferingFiles;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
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
    private static final int MOST_SEGMENTS = 1000;

    private final SiteReading reading;
    private final Section block;
    private final boolean underWay;
    private final Parser<PurchaseKind> kinds;

    /** In a run that is {@code underWay}, spelled-out reservations count as paid unless they say otherwise. */
    PurchaseReader(SiteReading reading, boolean underWay) {
        this.reading = reading;
        this.block = reading.root().section("purchase");
        this.underWay = underWay;
        this.kinds = text -> {
            PurchaseKind kind = Words.oneOf(PurchaseKind.class).parse(text);
            if (!reading.platform().sells().containsKey(kind)) {
                throw new BadValueException("is not on offer: "
                        + reading.platform()
                                .lacks(Format.word(kind), other -> other.sells().containsKey(kind)));
            }
            return kind;
        };
    }

    PurchaseOptions read() {
        Optional<Purchase> spelledOut = segments();
        Set<PurchaseKind> options = options(spelledOut);
        options.forEach(
                kind -> Optional.ofNullable(reading.platform().cautions().get(kind))
                        .ifPresent(caution -> reading.warn("purchase-caution", caution)));
        reading.assumption(block, Assumption.ON_DEMAND_WAIT);
        Duration lead = block.value("lead_time", Quantities.DURATION, reading.usual("purchase.lead_time"));
        Map<PurchaseKind, Integer> quota = new EnumMap<>(PurchaseKind.class);
        Section quotas = block.section("quota");
        for (PurchaseKind kind : PurchaseKind.values()) {
            quotas.optional(kind.key(), Quantities.integer(0, 1_000_000)).ifPresent(nodes -> quota.put(kind, nodes));
        }
        Choice<Integer> stated = days(options);
        Choice<Integer> days = block.has("segments") || block.has("offerings") ? Choice.open() : stated;
        PurchaseOptions purchaseOptions = new PurchaseOptions(
                options,
                block.has("options") || spelledOut.isPresent(),
                spelledOut
                        .<Supply>map(purchase -> new Supply.Fixed(purchase, Supply.ANY_LENGTH))
                        .orElse(new Supply.Estimated(days)),
                List.of(),
                lead,
                block.optional("start_on_demand", Words.BOOLEAN).orElse(false),
                quota);
        List<Offering> owned = files("owned");
        if (owned.stream().anyMatch(plan -> plan.standing() != Offering.Standing.OWNED)) {
            block.reject(
                    "owned",
                    "holds offerings, not plans that you own. Give the output of aws sagemaker list-training-plans, or use purchase.offerings.");
        }
        List<Offering> offered = files("offerings");
        if (block.has("segments")) {
            return purchaseOptions;
        }
        if (block.has("offerings")) {
            ignored("offerings", "days", lead.isZero() ? "days" : "lead_time");
        }
        return (block.has("offerings") ? purchaseOptions.withOfferings(offered) : purchaseOptions).withOwned(owned);
    }

    private Set<PurchaseKind> options(Optional<Purchase> spelledOut) {
        List<PurchaseKind> options =
                block.list("options", reading.scope().severalPlaces() ? Words.oneOf(PurchaseKind.class) : kinds);
        if (block.has("segments")) {
            ignored("segments", "options", "days", "offerings", "owned");
            options = spelledOut
                    .map(purchase -> purchase.uses(PurchaseKind.SPOT)
                            ? List.of(PurchaseKind.SPOT)
                            : purchase.segments().stream().map(Segment::kind).toList())
                    .orElse(List.of());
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

    private void ignored(String because, String... keys) {
        List<String> stated = Stream.of(keys).distinct().filter(block::has).toList();
        if (!stated.isEmpty()) {
            reading.warn(
                    "keys-ignored",
                    "With purchase." + because + " given, these keys have no effect: " + String.join(", ", stated)
                            + ".");
        }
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
                    .filter(length -> rules.stream().noneMatch(sold -> sold.sells(length)))
                    .forEach(length -> block.reject(
                            "days",
                            length + " days is not sold: beyond " + rules.get(0).dailyUpTo()
                                    + " days, lengths are whole weeks."));
        }
        return days;
    }

    private List<Offering> files(String key) {
        List<Path> paths = block.list(key, reading.files()::open);
        block.forget(key);
        List<Offering> offerings = new ArrayList<>();
        for (Path path : paths) {
            try {
                offerings.addAll(OfferingFiles.read(path));
            } catch (BadInputException e) {
                block.problems().addAll(e.problems());
            }
        }
        return offerings.stream().distinct().toList();
    }

    private Optional<Purchase> segments() {
        List<Section> sections = block.sections("segments");
        if (sections.size() > MOST_SEGMENTS || (sections.isEmpty() && block.has("segments"))) {
            block.reject("segments", "must hold from 1 to " + MOST_SEGMENTS + " segments.");
            return Optional.empty();
        }
        List<Segment> segments =
                sections.stream().flatMap(section -> segment(section).stream()).toList();
        if (segments.stream().anyMatch(segment -> segment.kind() == PurchaseKind.SPOT) && segments.size() > 1) {
            block.reject(
                    "segments",
                    "mixes spot with other segments. Give spot alone, and spot.fallback for a move to on-demand.");
        }
        return segments.isEmpty() || segments.size() < sections.size()
                ? Optional.empty()
                : Optional.of(Purchase.NOTHING.plus(segments));
    }

    private Optional<Segment> segment(Section segment) {
        Optional<PurchaseKind> kind =
                segment.required("kind", kinds, "Write on-demand, training-plan, capacity-block or spot.");
        Optional<Integer> nodes = segment.required("nodes", SiteReading.NODES, "Give the nodes that it holds.");
        boolean reserved = kind.filter(PurchaseKind::isReservation).isPresent();
        boolean hasEnd = segment.has("end");
        boolean dated = segment.has("start") || hasEnd || reserved;
        Optional<Span> span = dated ? span(segment) : Optional.empty();
        if (dated && kind.equals(Optional.of(PurchaseKind.SPOT))) {
            segment.reject("start", "does not apply: spot nodes are held until the work is done.");
        }
        Optional<Money> upfront = reserved
                ? segment.required("upfront", Quantities.MONEY, "Give the fee, since a missing price is never $0.")
                : segment.optional(
                        "upfront",
                        Quantities.MONEY.where(fee -> fee.usd() == 0, "does not apply: only a reservation has a fee."));
        Optional<String> offering = segment.optional("offering", Words.TEXT);
        Optional<String> zone = segment.optional("zone", Words.TEXT);
        boolean owned = segment.optional("owned", Words.BOOLEAN).orElse(underWay) && reserved;
        boolean extension = segment.optional("extension", Words.BOOLEAN).orElse(false);
        if (reserved
                && nodes.isPresent()
                && !reading.platform()
                        .platform()
                        .rules(kind.orElseThrow())
                        .sizes()
                        .contains(nodes.orElseThrow())
                && offering.isEmpty()) {
            reading.warn(
                    "size-not-sold",
                    "A reservation of " + nodes.orElseThrow() + " nodes is not among the sizes on sale.");
        }
        return kind.filter(known -> span.isPresent() || !dated)
                .flatMap(known -> nodes.map(count -> span.<Segment>map(dates -> reserved
                                ? new Reservation(
                                        known,
                                        count,
                                        dates.start(),
                                        dates.end(),
                                        upfront.orElse(Money.ZERO),
                                        offering,
                                        zone,
                                        owned,
                                        extension)
                                : new Segment.OnDemandSpan(count, dates.start(), dates.end()))
                        .orElse(new Segment.UntilDone(known, count))));
    }

    private record Span(Instant start, Instant end) {}

    private Optional<Span> span(Section segment) {
        Optional<Instant> start =
                segment.required("start", Dates.instant(reading.zone()), "Give it like 2027-01-12T11:30Z.");
        Parser<Instant> later = Dates.instant(reading.zone())
                .where(
                        end -> start.filter(end::isAfter).isPresent() || start.isEmpty(),
                        "is not after the segment's start.");
        return segment.required("end", later, "Give it like 2027-01-24T11:30Z.")
                .flatMap(end -> start.map(from -> new Span(from, end)));
    }
}
