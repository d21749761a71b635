package dev.podplan.engine.internal.search;

import dev.podplan.engine.internal.plan.Plan;
import dev.podplan.engine.internal.plan.Setup;
import dev.podplan.engine.internal.purchase.Buying;
import dev.podplan.engine.internal.purchase.Purchase;
import dev.podplan.engine.internal.purchase.PurchaseKind;
import dev.podplan.engine.internal.purchase.ReservationRules;
import dev.podplan.engine.internal.purchase.Segment;
import dev.podplan.engine.internal.scenario.Scenario;
import dev.podplan.engine.internal.scenario.Site;
import dev.podplan.engine.internal.units.Seconds;
import dev.podplan.engine.internal.units.Uncertain;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The purchases worth simulating for a setup. */
final class Purchases {
    /** Longer runs get this many lengths of plan at first; the finalists' days are then refined one by one. */
    private static final int MOST_LENGTHS = 14;
    /** Offerings are paired only among this many, the cheapest by node-hour. */
    private static final int MOST_PAIRED = 12;

    private static final int MOST_DAYS = 3650;
    /** Room for failures, beyond the slowest step time, in the longest plan tried. */
    private static final double UNLUCKY = 1.1;

    private final Scenario scenario;
    private final Site site;
    private final Buying buying;
    private final Offerings offerings;

    Purchases(Scenario scenario, Site site) {
        this.scenario = scenario;
        this.site = site;
        this.buying = site.buying();
        this.offerings = new Offerings(scenario, site);
    }

    /** Lean purchases come before generous ones. */
    List<Purchase> of(Draft draft) {
        int held = draft.setup().heldNodes();
        if (buying.spelledOut().isPresent()) {
            return List.of(buying.spelledOut().orElseThrow());
        }
        if (draft.spot()) {
            return held <= buying.quota(PurchaseKind.SPOT)
                    ? List.of(Purchase.untilDone(PurchaseKind.SPOT, held))
                    : List.of();
        }
        List<Purchase> purchases = new ArrayList<>();
        if (!offerings.owned().isEmpty()) {
            purchases.addAll(mixes(List.of(), held));
        } else if (buying.allowsOnDemand(held)) {
            purchases.add(Purchase.untilDone(PurchaseKind.ON_DEMAND, held));
        }
        if (buying.offerings().isPresent()) {
            quoted(draft).forEach(segments -> purchases.addAll(mixes(segments, held)));
        } else {
            for (ReservationRules rules : allowedRules()) {
                for (int nodes : sizes(rules, draft.setup())) {
                    lengths(draft, rules).forEach(days -> purchases.add(estimated(rules, nodes, days, held)));
                }
            }
        }
        return purchases;
    }

    /** The same estimated purchase at the next length on sale, one way or the other. */
    Optional<Purchase> neighbour(Plan plan, int direction) {
        List<Segment> bought = plan.purchase().toBuy();
        if (bought.isEmpty()
                || !plan.purchase().offerings().isEmpty()
                || buying.spelledOut().isPresent()) {
            return Optional.empty();
        }
        ReservationRules rules = site.platform().rules(bought.get(0).kind());
        int nodes = bought.stream()
                .filter(segment -> segment.span().equals(bought.get(0).span()))
                .mapToInt(Segment::nodes)
                .sum();
        int days = (int) Math.round(plan.purchase().days()) + direction;
        while (days > 0 && !rules.sells(days)) {
            days += direction;
        }
        return days < 1 || days > MOST_DAYS
                ? Optional.empty()
                : Optional.of(estimated(rules, nodes, days, plan.setup().heldNodes()));
    }

    boolean allowsLength(Purchase purchase) {
        return buying.days().allows((int) Math.round(purchase.days()), Comparator.naturalOrder());
    }

    private List<ReservationRules> allowedRules() {
        return Arrays.stream(PurchaseKind.values())
                .filter(kind -> kind.isReservation()
                        && buying.allows(kind)
                        && site.prices().nodes().containsKey(kind))
                .map(site.platform()::rules)
                .toList();
    }

    /** The size that holds all the nodes, and the next below it where on-demand nodes may make up the rest. */
    private List<Integer> sizes(ReservationRules rules, Setup setup) {
        int held = setup.heldNodes();
        int quota = buying.quota(rules.kind());
        if (!offerings.owned().isEmpty()) {
            int nodes = lastOwned().stream().mapToInt(Segment::nodes).sum();
            return lastOwned().get(0).kind() == rules.kind() ? List.of(nodes) : List.of();
        }
        int above = rules.covering(held).stream().mapToInt(Integer::intValue).sum();
        int below = rules.atMost(Math.min(held, quota));
        // A spare that nobody asked for is not worth the doubt of a second reservation beside the first.
        boolean forASpare = above > rules.largest()
                && setup.nodes() <= rules.largest()
                && site.cluster().spares().isOpen();
        return (forASpare ? Stream.of(below) : Stream.of(above, below))
                .distinct()
                .filter(nodes -> nodes > 0 && nodes <= quota && (nodes >= held || buying.allowsOnDemand(held - nodes)))
                .toList();
    }

    /** From a length that nearly every run outlasts to one that holds nearly all. */
    private List<Integer> lengths(Draft draft, ReservationRules rules) {
        double covered = offerings.owned().isEmpty()
                ? 0
                : Seconds.between(
                        Collections.max(List.of(
                                scenario.start(), offerings.owned().get(0).start())),
                        lastOwned().get(0).end());

        double slower = site.cluster().schedule().isPresent() ? 2 : 1;
        int least = days(draft.secondsAt(-Uncertain.Z99) - covered) - 1;
        int most = days(draft.secondsAt(Uncertain.Z99) * UNLUCKY * slower - covered) + 1;
        List<Integer> sold = IntStream.rangeClosed(Math.max(1, least - 6), most + 6)
                .filter(days -> rules.sells(days) && ((days >= least && days <= most) || !rules.sells(days + 1)))
                .boxed()
                .toList();
        int stride = (sold.size() - 1) / MOST_LENGTHS + 1;
        List<Integer> span = IntStream.range(0, sold.size())
                .filter(i -> i % stride == 0 || i == sold.size() - 1)
                .mapToObj(sold::get)
                .toList();
        return buying.days().within(span, Comparator.naturalOrder()).stream()
                .filter(rules::sells)
                .toList();
    }

    private int days(double seconds) {
        return (int) Math.max(
                1,
                Math.min(
                        MOST_DAYS,
                        Math.ceil((seconds + Seconds.of(site.platform().cutoff())) / Seconds.DAY)));
    }

    private Purchase estimated(ReservationRules rules, int nodes, int days, int held) {
        boolean extension = !offerings.owned().isEmpty();
        Instant start = extension
                ? lastOwned().get(0).end()
                : rules.firstStart(scenario.start().plus(buying.leadTime()));
        Purchase purchase = new Purchase(offerings.owned())
                .plus(rules.estimate(nodes, start, days, site.prices().node(rules.kind()), extension));
        return nodes >= held ? purchase : beside(purchase, held).orElse(purchase);
    }

    private List<Segment> lastOwned() {
        Instant end = new Purchase(offerings.owned()).end().orElseThrow();
        return offerings.owned().stream()
                .filter(segment -> segment.end().equals(end))
                .toList();
    }

    /** Each offering, and each two in a row where the first alone might not hold the run. */
    private List<List<Segment>> quoted(Draft draft) {
        List<List<Segment>> single = offerings.usable();
        List<List<Segment>> all = new ArrayList<>(single);
        List<List<Segment>> cheap = single.stream()
                .sorted(Comparator.comparingDouble(Purchases::feePerNodeSecond))
                .limit(MOST_PAIRED)
                .toList();
        for (List<Segment> first : cheap) {
            Segment last = first.get(first.size() - 1);
            if (new Purchase(first).days() * Seconds.DAY > UNLUCKY * draft.secondsAt(Uncertain.Z99)) {
                continue;
            }
            for (List<Segment> second : cheap) {
                // A cluster and its file system stay in one zone.
                if (!second.get(0).start().isBefore(last.end())
                        && second.get(0).zone().equals(last.zone())) {
                    all.add(Stream.concat(first.stream(), second.stream()).toList());
                }
            }
        }
        return all;
    }

    private static double feePerNodeSecond(List<Segment> segments) {
        return new Purchase(segments).upfront().usd()
                / segments.stream()
                        .mapToDouble(segment ->
                                segment.nodes() * segment.span().orElseThrow().seconds())
                        .sum();
    }

    /** Reservations alone, and with on-demand nodes beside them, across their gaps and before them. */
    private List<Purchase> mixes(List<Segment> bought, int held) {
        Purchase alone = new Purchase(offerings.owned()).plus(bought);
        List<Purchase> mixes = new ArrayList<>();
        if (alone.segments().stream().anyMatch(segment -> reservedAt(alone, segment.start()) >= held)) {
            mixes.add(alone);
        }
        beside(alone, held).ifPresent(mixes::add);
        if (buying.allowsOnDemand(held) && !mixes.isEmpty()) {
            Purchase full = mixes.get(mixes.size() - 1);
            List<Segment> gaps = new ArrayList<>();
            Instant from = scenario.start();
            for (Segment segment : alone.segments()) {
                if (segment.start().isAfter(from.plus(site.platform().cutoff()))) {
                    gaps.add(Segment.onDemand(held, from, segment.start()));
                }
                from = Collections.max(
                        List.of(from, segment.end().minus(site.platform().cutoff())));
            }
            List<Segment> between = gaps.stream()
                    .filter(gap -> gap.start().isAfter(scenario.start()))
                    .toList();
            Stream.of(between, gaps)
                    .filter(fill -> !fill.isEmpty())
                    .distinct()
                    .forEach(fill -> mixes.add(full.plus(fill)));
        }
        return mixes;
    }

    /** The purchase with on-demand nodes making up each reservation that is too small, if any is and they may. */
    private Optional<Purchase> beside(Purchase purchase, int held) {
        List<Segment> added = new ArrayList<>();
        for (Segment segment : purchase.segments()) {
            int missing = held - reservedAt(purchase, segment.start());
            Instant until = segment.end().minus(site.platform().cutoff());
            if (missing <= 0 || added.stream().anyMatch(other -> !other.end().isBefore(until))) {
                continue;
            }
            if (!buying.allowsOnDemand(missing)) {
                return Optional.empty();
            }
            boolean continues = segment.extension() && !added.isEmpty();
            added.add(Segment.onDemand(
                    missing, continues ? added.remove(added.size() - 1).start() : segment.start(), until));
        }
        return added.isEmpty() ? Optional.empty() : Optional.of(purchase.plus(added));
    }

    private static int reservedAt(Purchase purchase, Instant moment) {
        return purchase.reservations().stream()
                .filter(segment -> segment.holds(moment))
                .mapToInt(Segment::nodes)
                .sum();
    }
}
