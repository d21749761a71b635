package dev.podplan.scenarios.internal.whatif;

import dev.podplan.engine.internal.units.Format;
import dev.podplan.engine.internal.whatif.Sweep;
import dev.podplan.scenarios.internal.input.BadValueException;
import dev.podplan.scenarios.internal.input.Dates;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Spells out {@code low..high}, {@code low..high:step} and {@code low..high:x2}. */
final class Ranges {
    private static final Pattern RANGE =
            Pattern.compile("(?i)(.+?)\\.{2,3}(.+?)(?:(?::|\\.\\.|\\s+(?:by|step)\\s+)\\s*([x*]?)(.+))?");
    private static final Pattern DAY = Pattern.compile("\\s*\\d{4}-\\d\\d-\\d\\d\\s*");
    private static final BigDecimal USUAL_STEPS = BigDecimal.TEN;
    private static final int LONGEST = 100;

    private Ranges() {}

    static List<String> values(String text) {
        Matcher range = RANGE.matcher(text.length() > LONGEST ? "" : text);
        if (!range.matches()) {
            throw notARange();
        }
        if (DAY.matcher(range.group(1)).matches() && DAY.matcher(range.group(2)).matches()) {
            return days(range);
        }
        Measure high = measure(range.group(2));
        Measure low = measure(range.group(1));
        // 10..60m is in minutes, but 500..2k starts at 500.
        Measure first = low.number().compareTo(high.number()) <= 0 ? low.borrowing(high) : low;
        BigDecimal end = converted(high.borrowing(first), first);
        return amounts(first, end, range.group(3), range.group(4)).stream()
                .map(first::write)
                .toList();
    }

    private static List<String> days(Matcher range) {
        LocalDate first = Dates.DATE.parse(range.group(1));
        long days = ChronoUnit.DAYS.between(first, Dates.DATE.parse(range.group(2)));
        return amounts(
                        new Measure("", BigDecimal.ZERO, "d"),
                        BigDecimal.valueOf(days),
                        range.group(3),
                        Objects.requireNonNullElse(range.group(4), "1d"))
                .stream()
                .map(offset -> first.plusDays(offset.longValue()).toString())
                .toList();
    }

    private static List<BigDecimal> amounts(
            Measure first, BigDecimal end, @Nullable String times, @Nullable String step) {
        BigDecimal start = first.number();
        if (start.compareTo(end) > 0) {
            throw new BadValueException("runs backwards. Put the lower value first.");
        }
        if (step == null) {
            return first.unit().isEmpty() && first.prefix().isEmpty() && isWhole(start) && isWhole(end)
                    ? walk(start, end, BigDecimal.ONE::add)
                    : roundAmounts(start, end);
        }
        if (times != null && !times.isEmpty()) {
            BigDecimal factor = measure(step).number();
            if (factor.compareTo(BigDecimal.ONE) <= 0 || start.signum() == 0) {
                throw new BadValueException("never gets there. Start above 0, with a factor above 1, like 4..64:x2.");
            }
            return walk(start, end, amount -> amount.multiply(factor, MathContext.DECIMAL64));
        }
        BigDecimal stride = converted(measure(step).borrowing(first), first);
        if (stride.signum() == 0
                || (start.compareTo(end) < 0 && start.add(stride).compareTo(end) > 0)) {
            throw new BadValueException(
                    "needs a step above 0 and within the range. Write it like 4..32:4 or 10m..2h:10m.");
        }
        return walk(start, end, stride::add);
    }

    /** Both ends, and about ten round values between them. */
    private static List<BigDecimal> roundAmounts(BigDecimal start, BigDecimal end) {
        if (start.compareTo(end) == 0) {
            return List.of(start);
        }
        BigDecimal least = end.subtract(start).divide(USUAL_STEPS, MathContext.DECIMAL64);
        BigDecimal decade = BigDecimal.ONE.scaleByPowerOfTen(least.precision() - least.scale() - 1);
        BigDecimal round = Stream.of(1, 2, 5, 10)
                .map(multiple -> decade.multiply(BigDecimal.valueOf(multiple)))
                .filter(candidate -> candidate.compareTo(least) >= 0)
                .findFirst()
                .orElseThrow();
        BigDecimal stride = isWhole(start) && isWhole(end) ? round.max(BigDecimal.ONE) : round;
        Set<BigDecimal> amounts = new TreeSet<>(List.of(start, end));
        amounts.addAll(walk(start.divide(stride, 0, RoundingMode.CEILING).multiply(stride), end, stride::add));
        return List.copyOf(amounts);
    }

    private static List<BigDecimal> walk(BigDecimal start, BigDecimal end, UnaryOperator<BigDecimal> next) {
        // A step converted from another unit, such as 20m in hours, is rounded.
        BigDecimal last = end.multiply(new BigDecimal("1.000000000001"));
        List<BigDecimal> amounts = Stream.iterate(start, amount -> amount.compareTo(last) <= 0, next)
                .limit(Sweep.MOST_POINTS + 1L)
                .toList();
        if (amounts.size() > Sweep.MOST_POINTS) {
            throw new BadValueException("makes more than the limit of " + Format.count(Sweep.MOST_POINTS, "point")
                    + ". Give a larger step, like 100..2000:100, or a factor, like 4..2048:x2.");
        }
        return amounts;
    }

    private static BigDecimal converted(Measure value, Measure like) {
        return value.in(like.unit())
                .orElseThrow(
                        () -> new BadValueException("mixes units that do not convert. Give each part the same unit."));
    }

    private static Measure measure(String text) {
        return Measure.of(text).orElseThrow(Ranges::notARange);
    }

    private static boolean isWhole(BigDecimal value) {
        return value.stripTrailingZeros().scale() <= 0;
    }

    private static BadValueException notARange() {
        return new BadValueException("is not a range. Write it like 4..32, 4..32:4, 4..64:x2 or 10m..2h:10m.");
    }
}
