package dev.podplan.engine.internal.search;

import dev.podplan.engine.internal.plan.Plan;
import dev.podplan.engine.internal.plan.RunConfig;
import dev.podplan.engine.internal.purchase.Purchase;
import dev.podplan.engine.internal.purchase.PurchaseKind;
import dev.podplan.engine.internal.purchase.PurchaseOptions;
import dev.podplan.engine.internal.purchase.Reservation;
import dev.podplan.engine.internal.purchase.ReservationRules;
import dev.podplan.engine.internal.purchase.Segment;
import dev.podplan.engine.internal.purchase.Supply;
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

/** The purchases worth simulating for a configuration. */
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
    private final PurchaseOptions purchaseOptions;
    private final Offerings offerings;
    private final List<List<Reservation>> usable;

    /** An estimated purchase of any length, on top of what is owned. */
    private record EstimatedPurchase(
            Purchase owned, ReservationRules rules, int nodes, Instant start, boolean extension, Mixes.Fill fill) {}

    Purchases(Scenario scenario, Site site) {
        this.scenario = scenario;
        this.site = site;
        this.purchaseOptions = site.purchaseOptions();
        this.offerings = new Offerings(scenario, site);
        this.usable = offerings.usable();
    }

    /** Those that use what is owned come first, and lean purchases before generous ones. */
    List<Purchase> of(ConfigEstimate estimate) {
        int held = estimate.config().heldNodes();
        if (purchaseOptions.supply() instanceof Supply.Fixed fixed) {
            return List.of(fixed.purchase());
        }
        if (estimate.spot()) {
            return held <= purchaseOptions.quota(PurchaseKind.SPOT)
                    ? List.of(Purchase.untilDone(PurchaseKind.SPOT, held))
                    : List.of();
        }
        List<Purchase> purchases = new ArrayList<>();
        for (Purchase owned : offerings.owned()) {
            purchases.addAll(mixes(owned, estimate));
            purchases.addAll(onTopOf(owned, estimate));
        }
        if (purchaseOptions.allowsOnDemand(held)) {
            purchases.add(Purchase.untilDone(PurchaseKind.ON_DEMAND, held));
        }
        purchases.addAll(onTopOf(Purchase.NOTHING, estimate));
        purchases.removeIf(purchaseOptions::exceedsQuota);
        return purchases;
    }

    /** The same estimated purchase at the first length on sale that is so many days longer or shorter. */
    Optional<Purchase> neighbour(Plan plan, int change) {
        Purchase purchase = plan.purchase();
        if (purchase.toBuy().isEmpty()
                || !purchase.offerings().isEmpty()
                || purchaseOptions.supply() instanceof Supply.Fixed) {
            return Optional.empty();
        }
        Reservation first = purchase.toBuy().get(0);
        Mixes mixes = new Mixes(scenario, site, plan.config().heldNodes());
        EstimatedPurchase terms = new EstimatedPurchase(
                Purchase.of(purchase.owned()),
                site.platform().rules(first.kind()),
                purchase.toBuy().stream()
                        .filter(first::hasDatesOf)
                        .mapToInt(Segment::nodes)
                        .sum(),
                first.start(),
                first.extension(),
                mixes.fillOf(purchase));
        int days = (int) Math.round(purchase.days()) + change;
        while (days > 0 && !terms.rules().sells(days, terms.extension())) {
            days += Integer.signum(change);
        }
        return days < 1 || days > MOST_DAYS ? Optional.empty() : estimated(terms, days, mixes);
    }

    private List<Purchase> onTopOf(Purchase owned, ConfigEstimate estimate) {
        List<Purchase> purchases = new ArrayList<>();
        if (purchaseOptions.supply() instanceof Supply.Quoted) {
            quoted(owned, estimate).forEach(bought -> purchases.addAll(mixes(owned.plus(bought), estimate)));
            return purchases;
        }
        Mixes mixes = new Mixes(scenario, site, estimate.config().heldNodes());
        for (PurchaseKind kind : PurchaseKind.values()) {
            if (!kind.isReservation()
                    || !purchaseOptions.allows(kind)
                    || !site.prices().nodes().containsKey(kind)) {
                continue;
            }
            for (EstimatedPurchase terms :
                    estimatedPurchases(owned, site.platform().rules(kind), estimate)) {
                lengths(estimate, terms)
                        .forEach(days -> estimated(terms, days, mixes).ifPresent(purchases::add));
            }
        }
        return purchases;
    }

    /** An extension of what is owned, or a new reservation for the nodes that it lacks. */
    private List<EstimatedPurchase> estimatedPurchases(
            Purchase owned, ReservationRules rules, ConfigEstimate estimate) {
        List<EstimatedPurchase> estimatedPurchases = new ArrayList<>();
        int held = estimate.config().heldNodes();
        owned.end().ifPresent(end -> {
            List<Reservation> last = owned.reservations().stream()
                    .filter(segment -> segment.end().equals(end) && segment.kind() == rules.kind())
                    .toList();
            last.stream()
                    .mapToInt(Segment::nodes)
                    .max()
                    .ifPresent(nodes -> estimatedPurchases.add(new EstimatedPurchase(
                            owned, rules, nodes, end, true, nodes < held ? Mixes.Fill.BESIDE : Mixes.Fill.NOTHING)));
        });
        Instant start = rules.firstStart(scenario.start().plus(purchaseOptions.leadTime()));
        boolean early = startsBefore(estimate, start)
                && start.isAfter(scenario.start().plus(site.platform().cutoff()));
        for (int nodes : held > owned.mostNodes()
                ? sizes(rules, held - owned.mostNodes(), estimate.config())
                : List.<Integer>of()) {
            if (!(scenario.running() && early)) {
                estimatedPurchases.add(new EstimatedPurchase(owned, rules, nodes, start, false, Mixes.Fill.BESIDE));
            }
            if (early) {
                estimatedPurchases.add(new EstimatedPurchase(owned, rules, nodes, start, false, Mixes.Fill.BEFORE));
            }
        }
        return estimatedPurchases;
    }

    /**
     * The sizes of reservation to try: the smallest on sale that holds the nodes, and the largest that does not exceed
     * them, which on-demand nodes then make up. Plans come in 1, 2, 4 and so on up to 64 nodes, so 20 nodes get a plan
     * of 32, or one of 16 with 4 on demand.
     *
     * <p>Above 64 it takes a second reservation beside the first, and one job across two is unverified. So where 64
     * working nodes only reach 65 through a spare that the search itself added, just the plan of 64 is tried.
     */
    private List<Integer> sizes(ReservationRules rules, int needed, RunConfig config) {
        int above = rules.roundedUp(needed);
        int below = rules.roundedDown(Math.min(needed, purchaseOptions.quota(rules.kind())));

        boolean forASpare = above > rules.largest()
                && config.nodes() <= rules.largest()
                && site.cluster().spares().isOpen();
        return (forASpare ? Stream.of(below) : Stream.of(above, below))
                .distinct()
                .filter(nodes -> nodes > 0)
                .toList();
    }

    /**
     * The lengths of reservation to try, in days: from one that nearly every run outlasts to one that holds nearly all.
     *
     * <p>Say that a run takes 8.5 days if its steps are very fast (P1) and 14 if they are very slow (P99). The shortest
     * length is 9 days less one, and the longest is 14 × 1.1 for bad luck with failures, so 16, plus one. That gives 8 to
     * 17. Time that is covered before the reservation starts, by an owned plan or on-demand nodes, is taken off both
     * ends, and a weekly schedule may double the long one. Where only whole weeks are sold, the week on either side
     * is added, so that 16 to 19 days become 14 and 21. Of more than 14 lengths only every second, third and so on is
     * kept, with the longest; the search later walks from the best of them a day at a time.
     */
    private List<Integer> lengths(ConfigEstimate estimate, EstimatedPurchase terms) {
        ReservationRules rules = terms.rules();
        Instant begins = terms.extension()
                ? Collections.max(List.of(
                        scenario.start(), terms.owned().reservations().get(0).start()))
                : terms.fill() == Mixes.Fill.BEFORE ? scenario.start() : terms.start();
        double covered = Seconds.between(begins, terms.start());
        double slower = site.cluster().schedule().isPresent() ? 2 : 1;
        int least = days(estimate.secondsAt(-Uncertain.Z99) - covered) - 1;
        int most = days(estimate.secondsAt(Uncertain.Z99) * UNLUCKY * slower - covered) + 1;
        List<Integer> sold = IntStream.rangeClosed(Math.max(1, least - 6), Math.min(MOST_DAYS, most + 6))
                .filter(days -> rules.sells(days, terms.extension())
                        && ((days >= least && days <= most) || !rules.sells(days + 1, terms.extension())))
                .boxed()
                .toList();
        int stride = (sold.size() - 1) / MOST_LENGTHS + 1;
        List<Integer> span = IntStream.range(0, sold.size())
                .filter(i -> i % stride == 0 || i == sold.size() - 1)
                .mapToObj(sold::get)
                .toList();
        return purchaseOptions.supply().days().within(span, Comparator.naturalOrder()).stream()
                .filter(days -> rules.sells(days, terms.extension()))
                .toList();
    }

    private int days(double seconds) {
        return (int) Math.max(
                1,
                Math.min(
                        MOST_DAYS,
                        Math.ceil((seconds + Seconds.of(site.platform().cutoff())) / Seconds.DAY)));
    }

    private Optional<Purchase> estimated(EstimatedPurchase terms, int days, Mixes mixes) {
        ReservationRules rules = terms.rules();
        return mixes.filled(
                terms.owned()
                        .plus(rules.estimate(
                                terms.nodes(),
                                terms.start(),
                                days,
                                site.prices().node(rules.kind()),
                                terms.extension())),
                terms.fill());
    }

    /** Each offering that goes with what is owned, and each two in a row where the first alone might not hold the run. */
    private List<List<Reservation>> quoted(Purchase owned, ConfigEstimate estimate) {
        List<List<Reservation>> single = usable.stream()
                .filter(bought -> owned.plus(bought).inOneZone()
                        && (!bought.get(0).extension() || owned.end().isPresent()))
                .toList();
        List<List<Reservation>> all = new ArrayList<>(single);
        List<List<Reservation>> cheap = single.stream()
                .sorted(Comparator.comparingDouble(Purchases::feePerNodeSecond))
                .limit(MOST_PAIRED)
                .toList();
        for (List<Reservation> first : cheap) {
            if (Purchase.of(first).days() * Seconds.DAY > UNLUCKY * estimate.secondsAt(Uncertain.Z99)) {
                continue;
            }
            for (List<Reservation> second : cheap) {
                Purchase both = Purchase.of(first).plus(second);
                if (follows(second, first, estimate.config().heldNodes()) && both.inOneZone()) {
                    all.add(both.reservations());
                }
            }
        }
        return all;
    }

    /** Start dates seldom meet, so two that each hold the cluster may overlap, which is then paid twice. */
    private static boolean follows(List<Reservation> second, List<Reservation> first, int held) {
        Reservation last = first.get(first.size() - 1);
        Reservation next = second.get(0);
        return !next.start().isBefore(last.end())
                || (next.start().isAfter(last.start())
                        && next.end().isAfter(last.end())
                        && Math.min(last.nodes(), next.nodes()) >= held);
    }

    private static double feePerNodeSecond(List<Reservation> segments) {
        return Purchase.of(segments).upfront().usd()
                / segments.stream()
                        .mapToDouble(segment -> segment.nodes() * segment.seconds())
                        .sum();
    }

    private List<Purchase> mixes(Purchase reservations, ConfigEstimate estimate) {
        return new Mixes(scenario, site, estimate.config().heldNodes())
                .all(
                        reservations,
                        startsBefore(
                                        estimate,
                                        reservations.reservations().get(0).start())
                                ? Mixes.Fill.BEFORE
                                : Mixes.Fill.GAPS);
    }

    /** Whether the run may go on on-demand nodes until a reservation's start, and would still be going by then. */
    private boolean startsBefore(ConfigEstimate estimate, Instant moment) {
        return (scenario.running() || purchaseOptions.startOnDemand())
                && purchaseOptions.allowsOnDemand(estimate.config().heldNodes())
                && estimate.secondsAt(-Uncertain.Z90) > Seconds.between(scenario.start(), moment);
    }
}
