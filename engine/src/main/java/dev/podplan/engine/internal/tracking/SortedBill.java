package dev.podplan.engine.internal.tracking;

import dev.podplan.engine.internal.billing.Charge;
import dev.podplan.engine.internal.billing.CostLine;
import dev.podplan.engine.internal.result.TrackResult;
import dev.podplan.engine.internal.units.Period;
import java.time.Instant;
import java.time.YearMonth;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A bill sorted into the run's charges and the others. Like is set against like: tax and credits count only where the
 * approved plan has them.
 */
final class SortedBill {
    /** One of the run's charges. */
    record Entry(CostLine line, Charge charge) {}

    private record Group(String service, String usageType, Charge.Omission reason) {}

    private final Baseline plan;
    private final Instant until;
    private final List<Entry> entries = new ArrayList<>();
    private final Map<Group, Double> others = new LinkedHashMap<>();

    /** Charges that begin at {@code until} or later are left out. */
    SortedBill(Baseline plan, List<Charge> charges, Instant until) {
        this.plan = plan;
        this.until = until;
        Map<Boolean, List<Charge>> shared = charges.stream().collect(Collectors.partitioningBy(SortedBill::isShared));
        List<Charge> direct = Objects.requireNonNull(shared.get(false));
        direct.forEach(this::sort);
        findFee();
        List<Entry> own = List.copyOf(entries);
        Objects.requireNonNull(shared.get(true)).forEach(charge -> shareOut(charge, own, direct));
    }

    List<Entry> entries() {
        return entries;
    }

    List<Charge> of(CostLine line) {
        return entries.stream()
                .filter(entry -> entry.line() == line)
                .map(Entry::charge)
                .toList();
    }

    double usd(CostLine line) {
        return sum(of(line).stream());
    }

    /** Whether some of the run's usage is known only by its service, and so may be another's. */
    boolean isCoarse() {
        return entries.stream()
                .anyMatch(entry -> entry.charge().item().kind() == Charge.Kind.USAGE
                        && entry.charge().item().usageType().isEmpty());
    }

    List<TrackResult.OtherCharge> leftOut() {
        return others.entrySet().stream()
                .filter(other -> Math.abs(other.getValue()) >= 0.005)
                .map(other -> new TrackResult.OtherCharge(
                        other.getKey().service(),
                        other.getKey().usageType(),
                        other.getKey().reason(),
                        other.getValue()))
                .sorted(Comparator.comparingDouble(other -> -Math.abs(other.usd())))
                .toList();
    }

    /** Tax, and a discount or credit that names no usage type, are on all the charges of a service or of the account. */
    private static boolean isShared(Charge charge) {
        Charge.Kind kind = charge.item().kind();
        return kind == Charge.Kind.TAX
                || ((kind == Charge.Kind.DISCOUNT || kind == Charge.Kind.CREDIT)
                        && charge.item().usageType().isEmpty());
    }

    private void sort(Charge charge) {
        Charge.Item item = charge.item();
        CostLine line = item.line().orElse(null);
        if (item.kind() == Charge.Kind.SAVINGS_PLAN) {
            leaveOut(charge, Charge.Omission.SAVINGS_PLAN);
        } else if (item.kind() == Charge.Kind.CREDIT && (line == null || !countsCredits())) {
            leaveOut(charge, Charge.Omission.CREDIT);
        } else if (line == null) {
            leaveOut(charge, item.otherwise());
        } else if (!charge.from().isBefore(until)) {
            leaveOut(charge, Charge.Omission.AFTER_AS_OF);
        } else {
            double share = shareInTheRun(charge, line);
            leaveOut(charge.times(1 - share), Charge.Omission.BEFORE_THE_RUN);
            if (share > 0) {
                entries.add(
                        new Entry(item.kind() == Charge.Kind.CREDIT ? CostLine.CREDITS : line, charge.times(share)));
            }
        }
    }

    /** A fee is paid long before its run. A plan of a run under way has all that went before it among what it had spent. */
    private double shareInTheRun(Charge charge, CostLine line) {
        boolean underWay = plan.scenario().progress().isPresent();
        if (line == CostLine.RESERVATION) {
            Instant day = plan.billedFrom().truncatedTo(ChronoUnit.DAYS);
            return !charge.from().isBefore(day) || (plan.fixed(line) > 0 && !underWay) ? 1 : 0;
        }
        Period period = new Period(charge.from(), charge.until());
        double share = period.overlap(new Period(plan.billedFrom(), charge.until())) / period.seconds();
        return underWay ? share : Math.ceil(share);
    }

    /** In a bill by service alone, the fee is in the largest charge for nodes, if that is large enough to hold it. */
    private void findFee() {
        double fee = plan.fixed(CostLine.RESERVATION);
        entries.stream()
                .filter(entry -> entry.line() == CostLine.ON_DEMAND
                        && entry.charge().item().usageType().isEmpty())
                .max(Comparator.comparingDouble(entry -> entry.charge().usd()))
                .filter(largest -> fee > 0 && largest.charge().usd() > fee / 2 && usd(CostLine.RESERVATION) == 0)
                .ifPresent(largest -> {
                    double share = Math.min(1, fee / largest.charge().usd());
                    entries.remove(largest);
                    entries.add(new Entry(CostLine.RESERVATION, largest.charge().times(share)));
                    entries.add(new Entry(CostLine.ON_DEMAND, largest.charge().times(1 - share)));
                });
    }

    /** The run gets the same share of it as of the charges that it is on. */
    private void shareOut(Charge charge, List<Entry> own, List<Charge> direct) {
        Charge.Item item = charge.item();
        Predicate<Charge> under = other -> other.item().kind() != Charge.Kind.CREDIT
                && (item.service().isEmpty() || other.item().service().equals(item.service()));
        // Such a row is for the month in which it is dated, unless the bill has nothing else in that month.
        Predicate<Charge> sameMonth = under.and(other -> month(other).equals(month(charge)));
        Predicate<Charge> on = direct.stream().anyMatch(sameMonth) ? sameMonth : under;
        double all = sum(direct.stream().filter(on));
        boolean counted = switch (item.kind()) {
            case TAX -> plan.scenario().accounting().taxShare() > 0;
            case CREDIT -> countsCredits();
            default -> true;
        };
        Map<CostLine, Double> shares = new EnumMap<>(CostLine.class);
        own.stream()
                .filter(entry -> counted && all > 0 && on.test(entry.charge()))
                .forEach(entry -> shares.merge(
                        switch (item.kind()) {
                            case TAX -> CostLine.TAX;
                            case CREDIT -> CostLine.CREDITS;
                            default -> entry.line();
                        },
                        entry.charge().usd() / all,
                        Double::sum));
        shares.forEach((line, share) -> entries.add(new Entry(line, charge.times(share))));
        leaveOut(
                charge.times(
                        1 - shares.values().stream().mapToDouble(share -> share).sum()),
                switch (item.kind()) {
                    case TAX -> Charge.Omission.TAX;
                    case CREDIT -> Charge.Omission.CREDIT;
                    default -> item.otherwise();
                });
    }

    private boolean countsCredits() {
        return plan.scenario().accounting().credits().stream().anyMatch(credit -> !credit.subsidy());
    }

    private void leaveOut(Charge charge, Charge.Omission reason) {
        others.merge(new Group(charge.item().service(), charge.item().usageType(), reason), charge.usd(), Double::sum);
    }

    private static YearMonth month(Charge charge) {
        return YearMonth.from(charge.from().atOffset(ZoneOffset.UTC));
    }

    private static double sum(Stream<Charge> charges) {
        return charges.mapToDouble(Charge::usd).sum();
    }
}
