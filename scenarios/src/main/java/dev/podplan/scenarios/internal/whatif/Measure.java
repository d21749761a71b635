package dev.podplan.scenarios.internal.whatif;

import dev.podplan.engine.internal.units.DataSize;
import dev.podplan.scenarios.internal.input.BadValueException;
import dev.podplan.scenarios.internal.input.Parser;
import dev.podplan.scenarios.internal.input.Quantities;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A number with the text around it, such as {@code $250k} or {@code 30m}, on which a range can do arithmetic. */
record Measure(String prefix, BigDecimal number, String unit) {
    private static final Pattern WRITTEN = Pattern.compile(
            "(\\$?)((?:\\d{1,3}(?:,\\d{3}){1,5}|\\d{1,18})(?:\\.\\d{1,18})?(?:[eE]\\d{1,2})?)(\\s?[A-Za-z%/][A-Za-z/-]{0,12})?");

    /** The families of units that convert. Time is first, so that an m beside an h is a minute; an M is a million. */
    private static final List<Parser<Double>> FAMILIES =
            List.of(Quantities.SECONDS, Quantities.NUMBER, Quantities.SIZE.map(DataSize::bytes));

    static Optional<Measure> of(String text) {
        Matcher written = WRITTEN.matcher(text.strip());
        return written.matches()
                ? Optional.of(new Measure(
                        written.group(1),
                        new BigDecimal(written.group(2).replace(",", "")),
                        Objects.requireNonNullElse(written.group(3), "")))
                : Optional.empty();
    }

    /** How many of another unit this is; empty where the units do not convert. */
    Optional<BigDecimal> in(String other) {
        if (number.signum() == 0 || unit.strip().equalsIgnoreCase(other.strip())) {
            return Optional.of(number);
        }
        for (Parser<Double> family : FAMILIES) {
            try {
                return Optional.of(number.multiply(BigDecimal.valueOf(family.parse("1" + unit)))
                        .divide(BigDecimal.valueOf(family.parse("1" + other)), MathContext.DECIMAL64));
            } catch (BadValueException e) {
                // The units may be of another family.
            }
        }
        return Optional.empty();
    }

    /** Takes the other's unit if it has none. */
    Measure borrowing(Measure other) {
        return unit.isEmpty() ? new Measure(prefix, number, other.unit) : this;
    }

    String write(BigDecimal amount) {
        return prefix + amount.round(new MathContext(12)).stripTrailingZeros().toPlainString() + unit;
    }
}
