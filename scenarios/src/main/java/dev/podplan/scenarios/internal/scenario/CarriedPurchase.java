package dev.podplan.scenarios.internal.scenario;

import dev.podplan.engine.internal.evidence.Origin;
import dev.podplan.engine.internal.evidence.Setting;
import dev.podplan.engine.internal.purchase.PurchaseKind;
import dev.podplan.engine.internal.units.Format;
import dev.podplan.engine.internal.units.Money;
import dev.podplan.engine.internal.units.Seconds;
import dev.podplan.scenarios.internal.input.Amounts;
import dev.podplan.scenarios.internal.input.Dates;
import dev.podplan.scenarios.internal.input.Location;
import dev.podplan.scenarios.internal.input.Node;
import dev.podplan.scenarios.internal.input.Parser;
import dev.podplan.scenarios.internal.input.Problems;
import dev.podplan.scenarios.internal.input.Section;
import dev.podplan.scenarios.internal.input.Words;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Fits a purchase that was spelled out, and a reservation that is held, to what has changed since they were written.
 *
 * <p>Segments that can follow keep their dates, take the new size, and are priced at the new list rate. Otherwise the
 * purchase is opened to the search again. A reservation that is owned or quoted never changes: it goes back among the
 * owned plans or the offerings, marked with its own instance type.
 */
final class CarriedPurchase {
    private static final String SEGMENTS = "purchase.segments";
    private static final String HELD = "progress.reservation";
    private static final List<Subject> PLACE = List.of(Subject.TARGET, Subject.INSTANCE, Subject.REGION);

    /** Setting one of these asks for a new search. */
    private static final List<String> REOPENING = List.of("purchase.options", "purchase.days", "purchase.offerings");

    /** These decide when an estimated reservation starts. */
    private static final List<String> DATING = List.of("start", "purchase.lead_time");

    /** Of the keys that a plan set aside, these still hold once it has been bought. Its quotes and its length do not. */
    private static final List<String> LASTING = List.of("owned", "lead_time", "start_on_demand");

    private final Rebinding site;
    private final Amounts amounts;
    private final Revision written;
    private final List<Node> segments;

    /** Whether a search chose the segments. A plan.yaml of the first release does not say, and most were chosen. */
    private final boolean chosen;

    private CarriedPurchase(Rebinding site) {
        this.site = site;
        this.amounts = AccountingReader.amounts(site.document());
        this.written = site.history().writtenIn(SEGMENTS);
        this.segments = ScenarioTree.items(ScenarioTree.at(site.document(), SEGMENTS));
        this.chosen = site.origins().ofFirstRelease() || site.origins().of(SEGMENTS, site.now()) == Origin.CHOSEN;
    }

    /** Returns the list fees of the reservations that were still to be bought, and are paid now that the run is under way. */
    static Money carry(Rebinding site) {
        CarriedPurchase carried = new CarriedPurchase(site);
        PlaceMarks.onInline(site, "purchase.offerings");
        PlaceMarks.onInline(site, "purchase.owned");
        carried.restoreWhatWasSetAside();
        carried.progress();
        if (!carried.segments.isEmpty()) {
            carried.segments();
        }
        return carried.segments.stream()
                .filter(carried::isNewlyPaid)
                .flatMap(segment -> parsed(segment, "upfront", carried.amounts.total()).stream())
                .reduce(Money.ZERO, Money::plus);
    }

    /** Once a plan's reservation has been bought, the lengths and quotes that it was chosen from no longer apply. */
    private void restoreWhatWasSetAside() {
        boolean bought = segments.stream().anyMatch(this::isNewlyPaid);
        if (ScenarioTree.at(site.document(), Setting.SET_ASIDE + ".purchase") instanceof Node.Mapping kept) {
            kept.entries().forEach((key, value) -> {
                if (ScenarioTree.child(ScenarioTree.at(site.document(), "purchase"), key) == null
                        && (!bought || LASTING.contains(key))) {
                    site.put("purchase." + key, value);
                }
            });
            site.remove(Setting.SET_ASIDE + ".purchase");
        }
    }

    /** The nodes that a run holds are of the type and in the region that it was running on. */
    private void progress() {
        if (!site.now().has("progress")) {
            return;
        }
        Revision then = site.history().writtenIn(site.now().has(HELD) ? HELD : "progress");
        Location place = site.now().under("progress").values().iterator().next().location();
        if (site.now().has(HELD) && !site.now().has(HELD + ".instance")) {
            if (Subject.INSTANCE.in(then).size() > 1) {
                site.refuse(
                        HELD,
                        place,
                        "would hold every instance type listed. Say which it holds, like {instance: ml.p5.48xlarge, nodes: 16, end: 2027-01-24T11:30Z}.");
            } else {
                PlaceMarks.of(then, place).forEach((key, value) -> site.put(HELD + "." + key, value));
            }
        }
        boolean elsewhere = !site.now().text(HELD + ".instance").isEmpty()
                && !Subject.INSTANCE
                        .in(site.now())
                        .contains(Subject.instance(site.now().text(HELD + ".instance")));
        boolean reserved = site.now().has(HELD)
                || site.now().has("purchase.owned")
                || segments.stream().anyMatch(this::isOwned);
        // On-demand nodes are known to be held only in the number that the run was stated to be on.
        boolean otherNodes = !reserved
                && (site.now().fixedNodes(Subject.NODES.key()).size() != 1
                        || !Subject.NODES.holds(segments.isEmpty() ? then : written, site.now()));
        if (elsewhere || otherNodes || moved(then) || (segments.stream().anyMatch(this::isOwned) && moved(written))) {
            site.put("progress.running", "false", place);
        }
    }

    private void segments() {
        boolean resized = !Subject.NODES.holds(written, site.now())
                || (chosen && !spares(written).equals(spares(site.now())));
        boolean stale = moved(written) || (chosen && resized);
        boolean fixedByOthers =
                segments.stream().anyMatch(segment -> isOwned(segment) || (chosen && isQuoted(segment)));
        boolean canFollow = (!resized || held(site.now()).isPresent())
                && segments.stream().allMatch(segment -> kindHere(segment).isPresent());
        if (REOPENING.stream().anyMatch(key -> site.history().writtenAfter(key, SEGMENTS))
                || (stale && (fixedByOthers || !canFollow))) {
            reopen();
        } else if (chosen
                && !fixedByOthers
                && days() > 0
                && DATING.stream().anyMatch(key -> site.history().writtenAfter(key, SEGMENTS))) {
            reopen();
            if (isOneSoldLength()) {
                site.put("purchase.days", Long.toString(days()), segments.get(0).location());
            } else {
                site.note("No one reservation lasts " + days()
                        + " days, so the length is chosen again for the new dates.");
            }
        } else if (stale
                || resized
                || (chosen && Stream.of(PurchaseKind.values()).anyMatch(this::repriced))) {
            follow(resized ? held(site.now()) : Optional.empty(), stale);
        } else if (chosen
                && days() > 0
                && !site.now().has("progress")
                && !Subject.TRAINING.holds(written, site.now())) {
            site.note(
                    "The reservation was chosen for the jobs as they were, and is kept. For the best one now, plan the"
                            + " scenario again, or set purchase.options.");
        }
        if (chosen
                && fixedByOthers
                && site.now().has(SEGMENTS)
                && site.history().writtenAfter("purchase.lead_time", SEGMENTS)) {
            site.note(
                    "purchase.lead_time has no effect, since a reservation that is quoted or owned has its own dates.");
        }
    }

    /** For how long the segments reserve nodes. Reservations side by side count once. */
    private long days() {
        Parser<Instant> time = Dates.instant(ZoneOffset.UTC);
        Map<Instant, Instant> ends = new HashMap<>();
        segments.stream()
                .filter(CarriedPurchase::isReservation)
                .forEach(segment -> parsed(segment, "start", time)
                        .ifPresent(start -> parsed(segment, "end", time).ifPresent(end -> ends.put(start, end))));
        return Math.round(ends.entrySet().stream()
                        .mapToDouble(span -> Seconds.between(span.getKey(), span.getValue()))
                        .sum()
                / Seconds.DAY);
    }

    /** Not so for 17 days of Capacity Blocks, which are bought as 14 and then 3. */
    private boolean isOneSoldLength() {
        return Subject.platforms(site.now())
                .flatMap(platform -> platform.platform().reservations().values().stream())
                .anyMatch(rules -> rules.sells((int) days(), false));
    }

    /** A plan without an id is known by its nodes and its end. */
    private boolean isSameUnnamedPlan(Node plan, Node segment) {
        Parser<Instant> time = Dates.instant(ZoneOffset.UTC);
        return !isQuoted(segment)
                && text(plan, "nodes").equals(text(segment, "nodes"))
                && parsed(plan, "end", time).equals(parsed(segment, "end", time));
    }

    private void reopen() {
        Location place = segments.get(0).location();
        List<Node> owned = new ArrayList<>(ScenarioTree.items(ScenarioTree.at(site.document(), "purchase.owned")));
        owned.addAll(asOfferings(
                segment -> isOwned(segment) && owned.stream().noneMatch(plan -> isSameUnnamedPlan(plan, segment))));
        List<Node> quoted = asOfferings(segment -> isQuoted(segment) && !isOwned(segment));
        if (!owned.isEmpty()) {
            site.put("purchase.owned", new Node.Sequence(owned, place));
        }
        if (!quoted.isEmpty()
                && !site.now().has("purchase.offerings")
                && !site.history().writtenAfter("purchase.days", SEGMENTS)) {
            site.put("purchase.offerings", new Node.Sequence(quoted, place));
        }
        if (site.history().writtenAfter("purchase.days", SEGMENTS)
                && !site.history().writtenAfter("purchase.offerings", SEGMENTS)) {
            site.remove("purchase.offerings");
        }
        site.remove(SEGMENTS);
    }

    /** Gives the segments the new size, if there is one, and takes the fee off each reservation that it no longer fits. */
    private void follow(Optional<Integer> nodes, boolean stale) {
        List<Node> followed = new ArrayList<>();
        for (Node segment : segments) {
            Location place = segment.location();
            Node changed = segment;
            boolean wholeCluster = held(written).map(Object::toString).equals(Optional.of(text(segment, "nodes")));
            if (nodes.isPresent() && (chosen || (wholeCluster && !isReservation(segment)))) {
                // One reservation now holds the whole cluster, so nothing is needed beside it.
                if (followed.stream().anyMatch(earlier -> isReservation(earlier) && covers(earlier, segment))) {
                    continue;
                }
                changed = ScenarioTree.put(
                        changed, "nodes", new Node.Scalar(nodes.orElseThrow().toString(), place));
            }
            if (isReservation(segment)
                    && (stale
                            || (!isQuoted(segment)
                                    && !isOwned(segment)
                                    && kind(segment).filter(this::repriced).isPresent()))) {
                changed = ScenarioTree.put(
                        changed,
                        "kind",
                        new Node.Scalar(Format.word(kindHere(segment).orElseThrow()), place));
                changed = ScenarioTree.put(changed, "upfront", new Node.Scalar(SegmentsReader.ESTIMATE, place));
                changed = ScenarioTree.remove(ScenarioTree.remove(changed, "offering"), "zone");
                site.note("The reservation's fee of " + text(segment, "upfront")
                        + " was for another purchase, so the same dates are priced at the list rate.");
            }
            followed.add(changed);
        }
        site.put(SEGMENTS, new Node.Sequence(followed, segments.get(0).location()));
    }

    /** Reservations in the form of {@link InlineOfferings}. Those with one id are the blocks of one offering. */
    private List<Node> asOfferings(Predicate<Node> wanted) {
        Map<Object, List<Node>> byId = new LinkedHashMap<>();
        segments.stream()
                .filter(wanted)
                .forEach(segment -> byId.computeIfAbsent(
                                isQuoted(segment) ? text(segment, "offering") : segment, id -> new ArrayList<>())
                        .add(segment));
        return byId.values().stream()
                .map(blocks -> {
                    Node first = blocks.get(0);
                    Location place = first.location();
                    Map<String, Node> keys = new LinkedHashMap<>(PlaceMarks.of(written, place));
                    copy(first, keys, "kind", "extension");
                    Optional.ofNullable(ScenarioTree.child(first, "offering")).ifPresent(id -> keys.put("id", id));
                    Money fee = blocks.stream()
                            .flatMap(block -> parsed(block, "upfront", amounts.total()).stream())
                            .reduce(Money.ZERO, Money::plus);
                    keys.put("upfront", new Node.Scalar(amounts.written(fee), place));
                    keys.put(
                            "blocks",
                            new Node.Sequence(
                                    blocks.stream()
                                            .<Node>map(block -> new Node.Mapping(
                                                    copy(block, new LinkedHashMap<>(), "nodes", "start", "end", "zone"),
                                                    place))
                                            .toList(),
                                    place));
                    return (Node) new Node.Mapping(keys, place);
                })
                .toList();
    }

    private boolean moved(Revision then) {
        return !PLACE.stream().allMatch(subject -> subject.holds(then, site.now()));
    }

    private boolean repriced(PurchaseKind kind) {
        return chosen && kind.isReservation() && site.history().writtenAfter("prices." + kind.key(), SEGMENTS);
    }

    /** What the platform sells in the segment's place: a Capacity Block for a training plan, say. */
    private Optional<PurchaseKind> kindHere(Node segment) {
        return kind(segment)
                .flatMap(kind -> Subject.platforms(site.now())
                        .flatMap(platform -> platform.sells().keySet().stream())
                        .filter(sold -> sold == kind || (sold.isReservation() && kind.isReservation()))
                        .findFirst());
    }

    private boolean isOwned(Node segment) {
        return isReservation(segment)
                && parsed(segment, "owned", Words.BOOLEAN).orElse(site.now().has("progress"));
    }

    /** Owned only because the run is now under way. */
    private boolean isNewlyPaid(Node segment) {
        return isOwned(segment) && text(segment, "owned").isEmpty();
    }

    private static boolean isQuoted(Node segment) {
        return !text(segment, "offering").isEmpty();
    }

    private static boolean isReservation(Node segment) {
        return kind(segment).filter(PurchaseKind::isReservation).isPresent();
    }

    /** Only for segments that podplan wrote, whose times are all in UTC and so sort as text. */
    private static boolean covers(Node reservation, Node other) {
        return !text(other, "end").isEmpty() && text(other, "end").compareTo(text(reservation, "end")) <= 0;
    }

    private static Optional<PurchaseKind> kind(Node segment) {
        return parsed(segment, "kind", Words.oneOf(PurchaseKind.class));
    }

    /** The working nodes and the spares, where both are one number. */
    private static Optional<Integer> held(Revision revision) {
        List<Integer> nodes = revision.fixedNodes(Subject.NODES.key());
        return nodes.size() == 1 && spares(revision).matches("\\d{1,4}")
                ? Optional.of(nodes.get(0) + Integer.parseInt(spares(revision)))
                : Optional.empty();
    }

    private static String spares(Revision revision) {
        return revision.has("cluster.spares") ? revision.text("cluster.spares") : "0";
    }

    /** Empty also for a bad value, which the reader reports. */
    private static <T> Optional<T> parsed(Node segment, String key, Parser<T> parser) {
        return Section.root(segment, new Problems()).optional(key, parser);
    }

    private static String text(Node segment, String key) {
        return ScenarioTree.text(ScenarioTree.child(segment, key));
    }

    private static Map<String, Node> copy(Node from, Map<String, Node> to, String... keys) {
        Stream.of(keys)
                .forEach(key ->
                        Optional.ofNullable(ScenarioTree.child(from, key)).ifPresent(value -> to.put(key, value)));
        return to;
    }
}
