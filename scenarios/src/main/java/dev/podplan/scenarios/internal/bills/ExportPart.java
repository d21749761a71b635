package dev.podplan.scenarios.internal.bills;

import dev.podplan.engine.internal.billing.Charge;
import dev.podplan.engine.internal.billing.CostLine;
import dev.podplan.engine.internal.units.Format;
import dev.podplan.engine.internal.units.Period;
import dev.podplan.engine.internal.units.Seconds;
import dev.podplan.scenarios.internal.input.BadInputException;
import dev.podplan.scenarios.internal.input.Location;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** One file of an export, or one page of Cost Explorer's reply. It keeps a sum for each item and day, and no rows. */
final class ExportPart {
    /** A bill has few different names and dates, so each is worked out once. Past so many, all are forgotten. */
    static final int MOST_REMEMBERED = 20_000;

    /** Cost Explorer's word for a row without one. Where nothing says what kind it is either, it is nobody's. */
    static final String NO_USAGE_TYPE = "NoUsageType";

    /** A year of 1,000 usage types in the run's services. */
    private static final int MOST_SUMS = 400_000;

    /** The words of CUR's line item types, FOCUS's charge categories and Cost Explorer's record types. First match wins. */
    private static final List<Map.Entry<Pattern, Charge.Kind>> KINDS = List.of(
            Map.entry(Pattern.compile("usage"), Charge.Kind.USAGE),
            Map.entry(Pattern.compile("savings ?plan"), Charge.Kind.SAVINGS_PLAN),
            Map.entry(Pattern.compile("^tax"), Charge.Kind.TAX),
            Map.entry(Pattern.compile("credit"), Charge.Kind.CREDIT),
            Map.entry(Pattern.compile("discount|refund|adjustment"), Charge.Kind.DISCOUNT),
            Map.entry(Pattern.compile("fee|purchase|upfront|recurring"), Charge.Kind.FEE));

    /** A row's names as the bill spells them. Those that it lacks are empty. */
    record Names(String kind, String service, String usageType, String region) {}

    /** @param identity a hash of what tells it from the other rows of its item: resource, account, operation and zone */
    record Row(Names names, Period period, BigDecimal cost, double perDollar, double quantity, long identity) {}

    private record Key(Charge.Item item, long day, int cutsPassed) {}

    private static final class Sum {
        private BigDecimal cost = BigDecimal.ZERO;
        private double quantity;
        private long leastHash = Long.MAX_VALUE;
        private Period period;

        Sum(Period period) {
            this.period = period;
        }
    }

    private final Location file;
    private final String layout;
    private final BillTerms terms;
    private final Map<Names, Charge.Item> items = new HashMap<>();
    private final Map<Key, Sum> sums = new LinkedHashMap<>();
    private Optional<Period> daily = Optional.empty();
    private Optional<Period> longer = Optional.empty();
    private double shortest = Double.POSITIVE_INFINITY;
    private boolean converted;

    /** The layout is the columns or the grouping. Parts of one export have the same. */
    ExportPart(Location file, String layout, BillTerms terms) {
        this.file = file;
        this.layout = layout;
        this.terms = terms;
    }

    private static Optional<Charge.Kind> kind(String word) {
        String lower = word.toLowerCase(Locale.ROOT);
        return KINDS.stream()
                .filter(kind -> kind.getKey().matcher(lower).find())
                .map(Map.Entry::getValue)
                .findFirst();
    }

    Charge.Item item(Names names) {
        if (items.size() > MOST_REMEMBERED) {
            items.clear();
        }
        return items.computeIfAbsent(names, unused -> {
            // Cost Explorer lists tax as a service.
            boolean tax = names.service().equalsIgnoreCase("tax");
            return terms.usageTypes()
                    .item(
                            tax ? Charge.Kind.TAX : kind(names.kind()).orElse(Charge.Kind.USAGE),
                            tax ? "" : names.service(),
                            tax ? "" : names.usageType(),
                            names.region());
        });
    }

    void add(Row row) {
        Charge.Item item = item(row.names());
        Instant from = row.period().from();
        if (item.kind() == Charge.Kind.USAGE && !item.line().equals(Optional.of(CostLine.RESERVATION))) {
            cover(row.period());
        }
        int cutsPassed = 0;
        for (Instant cut : terms.cuts()) {
            cutsPassed += from.isBefore(cut) ? 0 : 1;
        }
        Sum sum = sums.computeIfAbsent(
                new Key(item, from.getEpochSecond() / (long) Seconds.DAY, cutsPassed), key -> new Sum(row.period()));
        if (sums.size() > MOST_SUMS) {
            throw new BadInputException(
                    file,
                    "",
                    "has more than the limit of " + Format.count(MOST_SUMS)
                            + " pairs of a usage type and a day. Export only the months of the run.");
        }
        converted |= row.perDollar() != 1;
        sum.cost = sum.cost.add(
                row.perDollar() == 1
                        ? row.cost()
                        : row.cost().divide(BigDecimal.valueOf(row.perDollar()), MathContext.DECIMAL64),
                MathContext.DECIMAL128);
        sum.quantity += row.quantity() == 0 && row.cost().signum() > 0 ? Double.NaN : row.quantity();
        sum.period = sum.period.spanning(row.period());
        sum.leastHash = Math.min(sum.leastHash, row.identity() * 1_000_003 + from.getEpochSecond());
    }

    /** Says that the bill reports this time, even if nothing was charged in it. */
    void cover(Period period) {
        if (period.seconds() > Seconds.DAY) {
            longer = Optional.of(longer.orElse(period).spanning(period));
        } else {
            daily = Optional.of(daily.orElse(period).spanning(period));
        }
        shortest = Math.min(shortest, period.seconds());
    }

    Location file() {
        return file;
    }

    boolean converted() {
        return converted;
    }

    /** A row for a whole month says nothing of how far an hourly or daily bill has come. */
    Optional<Period> covered() {
        return daily.or(() -> longer);
    }

    /**
     * Whether the two can be parts of one export: they are laid out alike, and no row is in both. Two exports of one day
     * have the same rows and so the same least hash, which is all that is kept of them.
     */
    boolean complements(ExportPart other) {
        return layout.equals(other.layout)
                && (shortest >= Seconds.DAY) == (other.shortest >= Seconds.DAY)
                && sums.entrySet().stream().noneMatch(sum -> {
                    Sum theirs = other.sums.get(sum.getKey());
                    return theirs != null && theirs.leastHash == sum.getValue().leastHash;
                });
    }

    List<Charge> charges() {
        return sums.entrySet().stream()
                .map(sum -> new Charge(
                        sum.getKey().item(),
                        sum.getValue().period.from(),
                        sum.getValue().period.until(),
                        sum.getValue().cost.doubleValue(),
                        sum.getValue().quantity))
                .toList();
    }
}
