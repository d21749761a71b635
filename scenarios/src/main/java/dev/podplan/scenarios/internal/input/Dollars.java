package dev.podplan.scenarios.internal.input;

import dev.podplan.engine.internal.units.Money;
import dev.podplan.engine.internal.units.Seconds;
import java.util.List;
import java.util.OptionalDouble;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Sums of money, and prices with what they are per. A unit is converted or refused, and never ignored. */
final class Dollars {
    private static final Pattern PER = Pattern.compile(" ?/ ?| (?:per|an?|each) | (?=[a-z]+ly$)");
    private static final Pattern CURRENCY = Pattern.compile("^(us ?\\$|usd ?\\$?|\\$) ?| ?(usd|\\$|(us )?dollars?)$");

    /** {@code $66 per node-hour} has the units {@code node} and {@code hour}. */
    private record Written(String amount, List<String> units) {
        Money money() {
            return new Money(Quantities.scaled(amount, "an amount of US dollars. Write it like $250k or $66.048"));
        }
    }

    private Dollars() {}

    static Money total(String text) {
        Written written = written(text);
        Money money = written.money();
        if (!written.units().isEmpty()) {
            throw new BadValueException(
                    "is a rate, but a total belongs here. Multiply it out, and write it like $250k.");
        }
        // Nobody pads a total to tenths of a cent.
        if (written.amount().matches("[1-9]\\d{0,2}\\.\\d\\d0")) {
            throw new BadValueException("is ambiguous: the point may mark thousands or decimals. Write $"
                    + written.amount().replace(".", "") + " or $"
                    + written.amount().replaceFirst("0$", "") + ".");
        }
        return money;
    }

    static Money perHour(String text) {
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
    static Money perGbMonth(String text) {
        Written written = written(text);
        String expected = "GB-month. Write it like $0.60/GB-month";
        // $600 a month may be the whole bill.
        if (!written.units().isEmpty() && written.units().stream().noneMatch(unit -> unit.matches("gi?b"))) {
            throw notPer(expected);
        }
        return rate(written, "gi?b", Durations.MONTH, expected);
    }

    /** The units may name the thing that is priced, and one period, which is converted to the usual one. */
    private static Money rate(Written written, String thing, double usualSeconds, String expected) {
        Money money = written.money();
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
                CURRENCY.matcher(parts[0]).replaceAll(""),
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
