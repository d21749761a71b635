package dev.podplan.scenarios.internal.input;

import dev.podplan.engine.internal.billing.Accounting;
import dev.podplan.engine.internal.units.Format;
import dev.podplan.engine.internal.units.Money;
import dev.podplan.engine.internal.units.Seconds;
import java.util.Currency;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Sums of money, and prices with what they are per. A unit is converted or refused, and never ignored. An amount is in US
 * dollars unless it names the payer's currency, by its code, its sign or its name: {@code 150M JPY}, {@code ¥150M}.
 */
public record Amounts(Optional<Accounting.Currency> currency) {
    public static final Amounts IN_DOLLARS = new Amounts(Optional.empty());

    private static final Pattern PER = Pattern.compile(" ?/ ?| (?:per|an?|each) | (?=[a-z]+ly$)");
    private static final Pattern DOLLARS = Pattern.compile("^(us ?\\$|usd ?\\$?|\\$) ?| ?(usd|\\$|(us )?dollars?)$");

    /** The number, and whatever stands before and after it. */
    private static final Pattern MARKED =
            Pattern.compile("([^\\d.+]*?) ?([\\d.+].*?) ?(\\p{Sc}|円|yen|euros?|[a-z]{3})?");

    private static final String EXPECTED = "an amount of money. Write it like $250k or $66.048";

    /** {@code $66 per node-hour} has the units {@code node} and {@code hour}. */
    private record Written(String amount, List<String> units) {}

    /** {@code $250k}, {@code 66.048}, {@code 1.2M USD}. */
    public Parser<Money> total() {
        return this::total;
    }

    /** For an hour of one node: {@code $66}, {@code $66/hr}, {@code $1,584 per day}. */
    public Parser<Money> perHour() {
        return this::perHour;
    }

    /** For a GB-month: {@code $0.60}, {@code $0.60/GB-month}, {@code $0.02 per GB per day}. */
    public Parser<Money> perGbMonth() {
        return this::perGbMonth;
    }

    /** Text that reads back as this total, in the currency in which it is owed. */
    public String written(Money money) {
        return currency.filter(paid -> money.isLocal())
                .map(paid -> paid.written(money))
                .orElse(Format.cents(money.usd()));
    }

    private Money money(String amount) {
        Matcher marked = MARKED.matcher(amount);
        if (Quantities.NUMBER.accepts(amount) || !marked.matches()) {
            return new Money(Quantities.scaled(amount, EXPECTED));
        }
        List<String> marks = Stream.of(marked.group(1), marked.group(3))
                .filter(mark -> mark != null && !mark.isEmpty())
                .toList();
        Accounting.Currency paid = currency.filter(known ->
                        !marks.isEmpty() && marks.stream().allMatch(mark -> stands(mark, known.code())))
                .orElseThrow(() -> marks.stream().anyMatch(Amounts::isCurrency) ? foreign() : Quantities.not(EXPECTED));
        return Money.local(Quantities.scaled(marked.group(2), EXPECTED) / paid.perDollar());
    }

    /** Whether a mark stands for the currency of this code: its code, its sign with or without a country, or its name. */
    private static boolean stands(String mark, String code) {
        String country = code.substring(0, 2).toLowerCase(Locale.ROOT);
        String sign = mark.replaceFirst("^" + country + "(?=\\p{Sc})", "");
        return mark.equalsIgnoreCase(code)
                || (code.equals("JPY") && mark.equals("円"))
                || Currency.getAvailableCurrencies().stream()
                        .filter(known -> known.getCurrencyCode().equals(code))
                        .flatMap(known -> Stream.of(known.getSymbol(Locale.US), known.getDisplayName(Locale.US)))
                        .anyMatch(name -> (" " + name.toLowerCase(Locale.ROOT))
                                .matches(".*" + (sign.matches("\\p{Sc}") ? "" : " ")
                                        + Pattern.quote(sign.replaceFirst("s$", ""))));
    }

    private static boolean isCurrency(String mark) {
        return mark.matches("[a-z]{0,2}\\p{Sc}|円|yen|euros?")
                || Currency.getAvailableCurrencies().stream()
                        .map(Currency::getCurrencyCode)
                        .collect(Collectors.toSet())
                        .contains(mark.toUpperCase(Locale.ROOT));
    }

    private BadValueException foreign() {
        return new BadValueException(currency.map(paid -> "is neither in US dollars nor in " + paid.code()
                        + ", the scenario's currency. Write it in one of them.")
                .orElse("is not in US dollars. Write it in dollars, or give the scenario its rate, like"
                        + " currency: {code: JPY, per_usd: 150}."));
    }

    private Money total(String text) {
        Written written = written(text);
        Money money = money(written.amount());
        if (!written.units().isEmpty()) {
            throw new BadValueException(
                    "is a rate, but a total belongs here. Multiply it out, and write it like $250k.");
        }
        // Nobody pads a total to tenths of a cent.
        Matcher padded = Pattern.compile("\\D*([1-9]\\d{0,2})\\.(\\d\\d)0( ?\\p{Sc}| ?[a-z]{3})?")
                .matcher(written.amount());
        if (padded.matches() && !(padded.group(3) != null && Quantities.NUMBER.accepts(written.amount()))) {
            String sign = money.isLocal() ? "" : "$";
            throw new BadValueException(
                    "is ambiguous: the point may mark thousands or decimals. Write " + sign + padded.group(1)
                            + padded.group(2) + "0 or " + sign + padded.group(1) + "." + padded.group(2) + ".");
        }
        return money;
    }

    private Money perHour(String text) {
        Written written = written(text);
        if (written.units().stream().anyMatch(unit -> unit.matches("gpus?"))) {
            throw new BadValueException(
                    "is per GPU, but this price is for a whole node. Multiply it by the node's GPUs,"
                            + " and write it like $66/hr.");
        }
        return rate(
                written, "(node|instance|host|server|machine|vm)s?", Seconds.HOUR, "node-hour. Write it like $66/hr");
    }

    /** AWS writes GB for a GiB. A TB is refused, since it may be 1,000 of them or 1,024. */
    private Money perGbMonth(String text) {
        Written written = written(text);
        String expected = "GB-month. Write it like $0.60/GB-month";
        // $600 a month may be the whole bill.
        if (!written.units().isEmpty() && written.units().stream().noneMatch(unit -> unit.matches("gi?b"))) {
            throw notPer(expected);
        }
        return rate(written, "gi?b", Durations.MONTH, expected);
    }

    /** The units may name the thing that is priced, and one period, which is converted to the usual one. */
    private Money rate(Written written, String thing, double usualSeconds, String expected) {
        Money money = money(written.amount());
        List<String> periods =
                written.units().stream().filter(unit -> !unit.matches(thing)).toList();
        if (periods.isEmpty()) {
            return money;
        }
        // Per m may be per minute or per month.
        OptionalDouble seconds = periods.size() > 1 || periods.contains("m")
                ? OptionalDouble.empty()
                : Durations.unit(periods.get(0).replace("daily", "day").replaceFirst("ly$", ""));
        return money.times(usualSeconds / seconds.orElseThrow(() -> notPer(expected)));
    }

    private static Written written(String text) {
        String[] parts = PER.split(Quantities.clean(text), 2);
        return new Written(
                DOLLARS.matcher(parts[0]).replaceAll(""),
                parts.length == 1
                        ? List.of()
                        : Stream.of(parts[1].split("[ /*\u00b7-]+", -1))
                                .filter(word -> !word.matches("per|an?|usd"))
                                .toList());
    }

    private static BadValueException notPer(String expected) {
        return new BadValueException("is not a price per " + expected + ".");
    }
}
