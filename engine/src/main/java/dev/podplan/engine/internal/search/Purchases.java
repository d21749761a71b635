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
    private final List<List<Segment>> usable;

    /** An estimated purchase of any length, on top of what is owned. */
    private record Estimate(
            Purchase owned, ReservationRules rules, int nodes, Instant start, boolean extension, Mixes.Fill fill) {}

    Purchases(Scenario scenario, Site site) {
        this.scenario = scenario;
        this.site = site;
        this.buying = site.buying();
        this.offerings = new Offerings(scenario, site);
        this.usable = offerings.usable();
    }

    /** Those that use what is owned come first, and lean purchases before generous ones. */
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
        for (Purchase owned : offerings.owned()) {
            purchases.addAll(mixes(owned, draft));
            purchases.addAll(onTopOf(owned, draft));
        }
        if (buying.allowsOnDemand(held)) {
            purchases.add(Purchase.untilDone(PurchaseKind.ON_DEMAND, held));
        }
        purchases.addAll(onTopOf(Purchase.NOTHING, draft));
        purchases.removeIf(buying::exceedsQuota);
        return purchases;
    }

    /** The same estimated purchase at the first length on sale that is so many days longer or shorter. */
    Optional<Purchase> neighbour(Plan plan, int change) {
        Purchase purchase = plan.purchase();
        if (purchase.toBuy().isEmpty()
                || !purchase.offerings().isEmpty()
                || buying.spelledOut().isPresent()) {
            return Optional.empty();
        }
        Segment first = purchase.toBuy().get(0);
        Mixes mixes = new Mixes(scenario, site, plan.setup().heldNodes());
        Estimate estimate = new Estimate(
                new Purchase(
                        purchase.reservations().stream().filter(Segment::owned).toList()),
                site.platform().rules(first.kind()),
                purchase.toBuy().stream()
                        .filter(segment -> segment.span().equals(first.span()))
                        .mapToInt(Segment::nodes)
                        .sum(),
                first.start(),
                first.extension(),
                mixes.fillOf(purchase));
        int days = (int) Math.round(purchase.days()) + change;
        while (days > 0 && !estimate.rules().sells(days)) {
            days += Integer.signum(change);
        }
        return days < 1 || days > MOST_DAYS ? Optional.empty() : estimated(estimate, days, mixes);
    }

    private List<Purchase> onTopOf(Purchase owned, Draft draft) {
        List<Purchase> purchases = new ArrayList<>();
        if (buying.offerings().isPresent()) {
            quoted(owned, draft).forEach(bought -> purchases.addAll(mixes(owned.plus(bought), draft)));
            return purchases;
        }
        Mixes mixes = new Mixes(scenario, site, draft.setup().heldNodes());
        for (PurchaseKind kind : PurchaseKind.values()) {
            if (!kind.isReservation()
                    || !buying.allows(kind)
                    || !site.prices().nodes().containsKey(kind)) {
                continue;
            }
            for (Estimate estimate : estimates(owned, site.platform().rules(kind), draft)) {
                lengths(draft, estimate)
                        .forEach(days -> estimated(estimate, days, mixes).ifPresent(purchases::add));
            }
        }
        return purchases;
    }

    /** An extension of what is owned, or a new reservation for the nodes that it lacks. */
    private List<Estimate> estimates(Purchase owned, ReservationRules rules, Draft draft) {
        List<Estimate> estimates = new ArrayList<>();
        int held = draft.setup().heldNodes();
        owned.end().ifPresent(end -> {
            List<Segment> last = owned.segments().stream()
                    .filter(segment -> segment.end().equals(end) && segment.kind() == rules.kind())
                    .toList();
            last.stream()
                    .mapToInt(Segment::nodes)
                    .max()
                    .ifPresent(nodes -> estimates.add(new Estimate(
                            owned, rules, nodes, end, true, nodes < held ? Mixes.Fill.BESIDE : Mixes.Fill.NOTHING)));
        });
        Instant start = rules.firstStart(scenario.start().plus(buying.leadTime()));
        boolean early = startsBefore(draft, start)
                && start.isAfter(scenario.start().plus(site.platform().cutoff()));
        for (int nodes :
                held > owned.mostNodes() ? sizes(rules, held - owned.mostNodes(), draft.setup()) : List.<Integer>of()) {
            if (!(scenario.running() && early)) {
                estimates.add(new Estimate(owned, rules, nodes, start, false, Mixes.Fill.BESIDE));
            }
            if (early) {
                estimates.add(new Estimate(owned, rules, nodes, start, false, Mixes.Fill.BEFORE));
            }
        }
        return estimates;
    }

    /** The size that holds the nodes, and the next below it for on-demand nodes to make up. */
    private List<Integer> sizes(ReservationRules rules, int needed, Setup setup) {
        int above = rules.covering(needed).stream().mapToInt(Integer::intValue).sum();
        int below = rules.atMost(Math.min(needed, buying.quota(rules.kind())));
        // A spare that nobody asked for is not worth the doubt of a second reservation beside the first.
        boolean forASpare = above > rules.largest()
                && setup.nodes() <= rules.largest()
                && site.cluster().spares().isOpen();
        return (forASpare ? Stream.of(below) : Stream.of(above, below))
                .distinct()
                .filter(nodes -> nodes > 0)
                .toList();
    }

    /** From a length that nearly every run outlasts to one that holds nearly all. */
    private List<Integer> lengths(Draft draft, Estimate estimate) {
        ReservationRules rules = estimate.rules();
        Instant begins = estimate.extension()
                ? Collections.max(List.of(
                        scenario.start(), estimate.owned().segments().get(0).start()))
                : estimate.fill() == Mixes.Fill.BEFORE ? scenario.start() : estimate.start();
        double covered = Seconds.between(begins, estimate.start());
        double slower = site.cluster().schedule().isPresent() ? 2 : 1;
        int least = days(draft.secondsAt(-Uncertain.Z99) - covered) - 1;
        int most = days(draft.secondsAt(Uncertain.Z99) * UNLUCKY * slower - covered) + 1;
        List<Integer> sold = IntStream.rangeClosed(Math.max(1, least - 6), Math.min(MOST_DAYS, most + 6))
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

    private Optional<Purchase> estimated(Estimate estimate, int days, Mixes mixes) {
        ReservationRules rules = estimate.rules();
        return mixes.filled(
                estimate.owned()
                        .plus(rules.estimate(
                                estimate.nodes(),
                                estimate.start(),
                                days,
                                site.prices().node(rules.kind()),
                                estimate.extension())),
                estimate.fill());
    }

    /** Each offering that goes with what is owned, and each two in a row where the first alone might not hold the run. */
    private List<List<Segment>> quoted(Purchase owned, Draft draft) {
        List<List<Segment>> single = usable.stream()
                .filter(bought -> owned.plus(bought).inOneZone()
                        && (!bought.get(0).extension() || owned.end().isPresent()))
                .toList();
        List<List<Segment>> all = new ArrayList<>(single);
        List<List<Segment>> cheap = single.stream()
                .sorted(Comparator.comparingDouble(Purchases::feePerNodeSecond))
                .limit(MOST_PAIRED)
                .toList();
        for (List<Segment> first : cheap) {
            if (new Purchase(first).days() * Seconds.DAY > UNLUCKY * draft.secondsAt(Uncertain.Z99)) {
                continue;
            }
            for (List<Segment> second : cheap) {
                Purchase both = new Purchase(first).plus(second);
                if (follows(second, first, draft.setup().heldNodes()) && both.inOneZone()) {
                    all.add(both.segments());
                }
            }
        }
        return all;
    }

    /** Start dates seldom meet, so two that each hold the cluster may overlap, which is then paid twice. */
    private static boolean follows(List<Segment> second, List<Segment> first, int held) {
        Segment last = first.get(first.size() - 1);
        Segment next = second.get(0);
        return !next.start().isBefore(last.end())
                || (next.start().isAfter(last.start())
                        && next.end().isAfter(last.end())
                        && Math.min(last.nodes(), next.nodes()) >= held);
    }

    private static double feePerNodeSecond(List<Segment> segments) {
        return new Purchase(segments).upfront().usd()
                / segments.stream()
                        .mapToDouble(segment ->
                                segment.nodes() * segment.span().orElseThrow().seconds())
                        .sum();
    }

    private List<Purchase> mixes(Purchase reservations, Draft draft) {
        return new Mixes(scenario, site, draft.setup().heldNodes())
                .all(
                        reservations,
                        startsBefore(draft, reservations.segments().get(0).start())
                                ? Mixes.Fill.BEFORE
                                : Mixes.Fill.GAPS);
    }

    /** Whether the run may go on on-demand nodes until a reservation's start, and would still be going by then. */
    private boolean startsBefore(Draft draft, Instant moment) {
        return (scenario.running() || buying.startOnDemand())
                && buying.allowsOnDemand(draft.setup().heldNodes())
                && draft.secondsAt(-Uncertain.Z90) > Seconds.between(scenario.start(), moment);
    }
}
