package dev.podplan.scenarios.internal.input;

import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import java.util.regex.Pattern;

/** Numbers and times as programs write them: a point is always the decimal mark, and an instant needs its offset. */
public final class Decimals {
    private static final Pattern DECIMAL = Pattern.compile("\\d{1,20}(?:\\.\\d{1,30})?(?:[eE][-+]?\\d{1,2})?");
    /** As epoch seconds this is the year 5138; as milliseconds, 1973. */
    private static final double MILLISECONDS_FROM = 1e11;

    public static final Parser<Double> NUMBER = text ->
            number(text).orElseThrow(() -> new BadValueException("is not a number of 0 or more. Write it like 12.5."));

    public static final Parser<Double> POSITIVE = NUMBER.where(value -> value > 0, "must be more than 0.");

    /** ISO 8601 with an offset, or seconds or milliseconds since 1970. */
    public static final Parser<Instant> INSTANT = Decimals::instant;

    private Decimals() {}

    public static Optional<Double> number(String text) {
        return DECIMAL.matcher(text.strip()).matches() ? Optional.of(Double.valueOf(text)) : Optional.empty();
    }

    private static Instant instant(String text) {
        Optional<Double> epoch = number(text);
        if (epoch.isPresent()) {
            double seconds = epoch.get() < MILLISECONDS_FROM ? epoch.get() : epoch.get() / 1000;
            if (seconds < 1e9 || seconds > 7e9) {
                throw new BadValueException("is not a time. Write it like 2027-01-11T11:30:00+00:00 or 1799667000.");
            }
            return Instant.ofEpochSecond((long) seconds);
        }
        try {
            return OffsetDateTime.parse(text.strip()).toInstant().truncatedTo(ChronoUnit.SECONDS);
        } catch (DateTimeParseException otherSpelling) {
            Instant instant = Dates.instant(ZoneOffset.UTC).parse(text);
            if (!instant.equals(Dates.instant(ZoneOffset.ofHours(1)).parse(text))) {
                throw new BadValueException("has no offset from UTC. Write it like 2027-01-11T11:30:00+00:00.");
            }
            return instant;
        }
    }
}
