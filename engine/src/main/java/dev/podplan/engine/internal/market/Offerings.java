package dev.podplan.engine.internal.market;

import dev.podplan.engine.internal.purchase.Offering;
import dev.podplan.engine.internal.purchase.PurchaseKind;
import dev.podplan.engine.internal.purchase.Reservation;
import dev.podplan.engine.internal.result.OfferingReason;
import dev.podplan.engine.internal.scenario.Platform;
import dev.podplan.engine.internal.scenario.Scenario;
import dev.podplan.engine.internal.scenario.Site;
import dev.podplan.engine.internal.units.Money;
import dev.podplan.engine.internal.units.Seconds;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Sorts a site's offerings into those it can use and those it cannot, and turns the first into reservations. */
public final class Offerings {
    private final Scenario scenario;
    private final Site site;
    private final List<List<Reservation>> owned = new ArrayList<>();

    public Offerings(Scenario scenario, Site site) {
        this.scenario = scenario;
        this.site = site;
        for (Offering plan : site.purchaseOptions().owned()) {
            if (mismatch(plan).isEmpty()) {
                List<Reservation> left = segments(plan).stream()
                        .filter(block -> block.end().isAfter(scenario.start()))
                        .toList();
                // The blocks of one plan may lie in different zones, and a cluster can then use those of one.
                owned.addAll(left.stream()
                        .collect(Collectors.groupingBy(Reservation::zone, LinkedHashMap::new, Collectors.toList()))
                        .values());
            }
        }
        owned.sort(Comparator.comparing(blocks -> blocks.get(0).start()));
    }

    /** The blocks of each plan that is paid for and that the run can still use, earliest first. */
    List<List<Reservation>> owned() {
        return owned;
    }

    /** The node counts of all that is owned or can be bought. */
    Set<Integer> sizes() {
        return Stream.concat(owned.stream(), usable().stream())
                .flatMap(List::stream)
                .map(Reservation::nodes)
                .collect(Collectors.toCollection(TreeSet::new));
    }

    List<List<Reservation>> usable() {
        return site.purchaseOptions().supply().offerings().stream()
                .filter(offering -> unusable(offering).isEmpty())
                .map(this::segments)
                .distinct()
                .toList();
    }

    /** Why the offering cannot be bought for this site, whatever the run is like. */
    public Optional<OfferingReason> unusable(Offering offering) {
        return mismatch(offering).or(() -> unpriced(offering)).or(() -> disallowed(offering));
    }

    /** Why a reservation, owned or not, is of no use here. */
    public Optional<OfferingReason> mismatch(Offering offering) {
        Platform platform = site.platform();
        if (!platform.reservations().containsKey(offering.kind())) {
            return Optional.of(new OfferingReason.WrongKind(platform.label(), offering.kind()));
        }
        if (offering.kind() == PurchaseKind.TRAINING_PLAN
                && !offering.targets().isEmpty()
                && !offering.targets().contains(platform.target())) {
            return Optional.of(new OfferingReason.WrongTarget(offering.targets(), platform.label(), platform.target()));
        }
        if (offering.region().filter(region -> !region.equals(site.region())).isPresent()) {
            return Optional.of(new OfferingReason.WrongRegion(offering.region().orElseThrow(), site.region()));
        }
        if (offering.blocks().isEmpty()) {
            return Optional.of(new OfferingReason.NoCapacity());
        }
        for (Offering.Block block : offering.blocks()) {
            if (!block.instance().isEmpty()
                    && !block.instance()
                            .replaceFirst("^ml\\.", "")
                            .equalsIgnoreCase(site.instance().name())) {
                return Optional.of(new OfferingReason.WrongType(block.instance(), site.instanceName()));
            }
            if (block.zone().matches("[a-z]{2}(-[a-z]+)+-\\d.*")
                    && !block.zone().startsWith(site.region())) {
                return Optional.of(new OfferingReason.WrongRegion(block.zone(), site.region()));
            }
        }
        return Optional.empty();
    }

    private static Optional<OfferingReason> unpriced(Offering offering) {
        if (offering.fee().isEmpty()) {
            return Optional.of(new OfferingReason.MaskedFee());
        }
        return inDollars(offering)
                ? Optional.empty()
                : Optional.of(new OfferingReason.WrongCurrency(offering.currency()));
    }

    public static boolean inDollars(Offering offering) {
        return offering.currency().equalsIgnoreCase("USD");
    }

    /** Says so where the last of its nodes are taken back before the run can start. */
    public Optional<OfferingReason> over(Offering offering) {
        Instant end = offering.blocks().get(offering.blocks().size() - 1).end();
        return end.minus(site.platform().cutoff()).isAfter(scenario.start())
                ? Optional.empty()
                : Optional.of(new OfferingReason.TooEarly(scenario.start()));
    }

    private Optional<OfferingReason> disallowed(Offering offering) {
        Offering.Block first = offering.blocks().get(0);
        if (!site.purchaseOptions().allows(offering.kind())) {
            return Optional.of(new OfferingReason.KindNotAllowed(offering.kind()));
        }
        if (offering.standing() == Offering.Standing.EXTENSION
                && extended(offering).isEmpty()) {
            return Optional.of(new OfferingReason.NothingToExtend(first.start()));
        }
        if (over(offering).isPresent()) {
            return over(offering);
        }
        if (scenario.progress().isPresent() && first.start().isBefore(scenario.start())) {
            return Optional.of(new OfferingReason.AlreadyBegun(first.start()));
        }
        if (offering.blocks().stream()
                        .map(Offering.Block::zone)
                        .filter(zone -> !zone.isEmpty())
                        .distinct()
                        .count()
                > 1) {
            return Optional.of(new OfferingReason.SeveralZones());
        }
        if (scenario.limits()
                .deadline()
                .filter(deadline -> !first.start().isBefore(deadline))
                .isPresent()) {
            return Optional.of(new OfferingReason.TooLate(first.start()));
        }
        int quota = site.purchaseOptions().quota(offering.kind());
        return first.nodes() > quota
                ? Optional.of(new OfferingReason.OverQuota(first.nodes(), quota))
                : Optional.empty();
    }

    /** AWS quotes one fee for all blocks; it is shared out by node-hours, to the cent. */
    public List<Reservation> segments(Offering offering) {
        boolean extension = offering.standing() == Offering.Standing.EXTENSION;
        double all = offering.blocks().stream().mapToDouble(Offerings::weight).sum();
        double fee = offering.fee().map(Money::usd).orElse(0.0);
        double weighed = 0;
        long cents = 0;
        List<Reservation> segments = new ArrayList<>();
        for (Offering.Block block : offering.blocks()) {
            weighed += weight(block);
            long share = Math.round(100 * fee * weighed / all) - cents;
            cents += share;
            int nodes = extension ? extended(offering).orElseThrow().nodes() : block.nodes();
            segments.add(new Reservation(
                    offering.kind(),
                    nodes,
                    block.start(),
                    block.end(),
                    offering.fee()
                            .filter(Money::isLocal)
                            .map(local -> local.times(weight(block) / all))
                            .orElse(new Money((double) share / 100)),
                    Optional.of(offering.id()).filter(id -> !id.isEmpty()),
                    Optional.of(block.zone()).filter(zone -> !zone.isEmpty()),
                    offering.standing() == Offering.Standing.OWNED,
                    extension
                            || (offering.standing() == Offering.Standing.OWNED
                                    && !segments.isEmpty()
                                    && segments.get(segments.size() - 1).end().equals(block.start()))));
        }
        return segments;
    }

    /**
     * An extension names only its zone and its dates. Unless it is known which plan was asked about, it is for the one that
     * fits them whose size its fee is nearest to at the list rate.
     */
    private Optional<Reservation> extended(Offering extension) {
        Offering.Block block = extension.blocks().get(0);
        double nodes = Optional.ofNullable(site.prices().nodes().get(extension.kind()))
                .flatMap(price -> extension
                        .fee()
                        .map(fee -> fee.usd()
                                / price.rate().usd()
                                / (Seconds.between(block.start(), block.end()) / Seconds.HOUR)))
                .orElse(1.0);
        return owned.stream()
                .flatMap(List::stream)
                .filter(segment -> segment.end().equals(block.start()) && inZone(segment, block.zone()))
                .filter(segment -> extension.listing().flatMap(Offering.Listing::arn).stream()
                        .allMatch(arn -> segment.offering().stream().allMatch(name -> arn.endsWith("/" + name))))
                .min(Comparator.comparingDouble(segment -> Math.abs(Math.log(segment.nodes() / nodes))));
    }

    static boolean inZone(Reservation reservation, String zone) {
        return zone.isEmpty() || reservation.zone().orElse(zone).equals(zone);
    }

    private static double weight(Offering.Block block) {
        return Math.max(1, block.nodes()) * Seconds.between(block.start(), block.end());
    }

    /** Reservations as AWS would list them once they are owned; an extension stays with the plan that it lengthens. */
    public static List<Offering> asOwned(List<Reservation> reservations, Site site) {
        List<Offering> plans = new ArrayList<>();
        for (Reservation segment : reservations) {
            // A listing of AWS's outranks a plan of unknown type, but must not outrank one that has been extended
            // since.
            Offering.Block block = new Offering.Block(
                    segment.extension() ? site.instanceName() : "",
                    segment.nodes(),
                    segment.start(),
                    segment.end(),
                    segment.zone().orElse(""));
            Offering extended = plans.stream()
                    .filter(plan -> continues(segment, plan))
                    .findFirst()
                    .orElse(null);
            plans.remove(extended);
            List<Offering.Block> blocks = extended == null
                    ? List.of(block)
                    : Stream.concat(extended.blocks().stream(), Stream.of(block))
                            .toList();
            Money fee = segment.upfront()
                    .plus(extended == null ? Money.ZERO : extended.fee().orElseThrow());
            plans.add(new Offering(
                    extended == null ? segment.offering().orElse("") : extended.id(),
                    segment.kind(),
                    Offering.Standing.OWNED,
                    List.of(),
                    Optional.of(fee),
                    "USD",
                    blocks));
        }
        return plans;
    }

    /** Whether a reservation extends a plan, or is a further block of the same offering. */
    private static boolean continues(Reservation segment, Offering plan) {
        Offering.Block last = plan.blocks().get(plan.blocks().size() - 1);
        return segment.extension()
                ? last.end().equals(segment.start()) && last.nodes() == segment.nodes()
                : segment.offering().equals(Optional.of(plan.id()));
    }
}
