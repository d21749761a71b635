package dev.podplan.scenarios.internal.input;

import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Time zones by name, city, offset or abbreviation. One that may mean several zones is refused with the choices. */
final class Zones {
    /**
     * A zone, its abbreviation in standard time, that in summer time, and any for the whole year. The JDK's own table
     * settles ambiguity silently: its BST is Dhaka and its CST is Chicago.
     */
    private static final String ABBREVIATIONS = """
            America/Los_Angeles PST PDT PT
            America/Denver MST MDT MT
            America/Chicago CST CDT CT
            America/New_York EST EDT ET
            America/Anchorage AKST AKDT
            America/Halifax AST ADT
            America/Sao_Paulo BRT
            Pacific/Honolulu HST
            Europe/London - BST
            Europe/Dublin - IST
            Europe/Lisbon WET WEST
            Europe/Paris CET CEST
            Europe/Athens EET EEST
            Europe/Moscow MSK
            Africa/Johannesburg SAST
            Asia/Jerusalem IST IDT
            Asia/Riyadh AST
            Asia/Dubai GST
            Asia/Kolkata IST
            Asia/Dhaka BST
            Asia/Bangkok ICT
            Asia/Jakarta WIB
            Asia/Singapore SGT
            Asia/Hong_Kong HKT
            Asia/Shanghai CST
            Asia/Seoul KST
            Asia/Tokyo JST
            Australia/Perth AWST
            Australia/Adelaide ACST ACDT
            Australia/Sydney AEST AEDT AET
            Pacific/Auckland NZST NZDT
            Etc/GMT+12 AOE
            """;

    private static final int STANDARD = 1;
    private static final int SUMMER = 2;

    private Zones() {}

    /** An abbreviation names the place, so {@code PST} follows summer time. */
    static Optional<ZoneId> find(String text) {
        String name = Words.folded(Words.shortened(text)).toUpperCase(Locale.ROOT);
        try {
            return Optional.of(ZoneId.of(name.replace(" ", "").replaceFirst("(?<=[+-])(?=\\d:)", "0")));
        } catch (DateTimeException notAnOffset) {
            List<String> ids = rows(name).stream().map(row -> row.get(0)).toList();
            return only(ids.isEmpty() ? named(name.replace(' ', '_')) : ids);
        }
    }

    /** The time in the zone written after it. */
    static Optional<ZonedDateTime> at(LocalDateTime time, String text) {
        Optional<ZonedDateTime> zoned = find(text).map(time::atZone);
        zoned.ifPresent(found -> refuseOtherSeason(found, text.toUpperCase(Locale.ROOT)));
        return zoned;
    }

    /** 09:00 PST in July may mean the clock in California, or an hour later. */
    private static void refuseOtherSeason(ZonedDateTime time, String name) {
        boolean summer = time.getZone().getRules().isDaylightSavings(time.toInstant());
        for (List<String> row : rows(name)) {
            if (row.size() > SUMMER && row.indexOf(name) == (summer ? STANDARD : SUMMER)) {
                throw new BadValueException("is ambiguous: " + row.get(0) + " is on "
                        + row.get(summer ? SUMMER : STANDARD) + " that day, not " + name + ". Write that, or an offset"
                        + " such as " + time.getOffset() + ".");
            }
        }
    }

    private static List<List<String>> rows(String abbreviation) {
        return ABBREVIATIONS
                .lines()
                .map(line -> List.of(line.split(" ", -1)))
                .filter(row -> !abbreviation.equals("-") && row.contains(abbreviation))
                .toList();
    }

    /** The zone of this name, or else those whose last part it is. */
    private static List<String> named(String name) {
        List<String> ids = ZoneId.getAvailableZoneIds().stream()
                .filter(id -> ("/" + id).toUpperCase(Locale.ROOT).endsWith("/" + name))
                .sorted()
                .toList();
        return ids.stream()
                .filter(name::equalsIgnoreCase)
                .findFirst()
                .map(List::of)
                .orElse(ids);
    }

    private static Optional<ZoneId> only(List<String> ids) {
        if (ids.stream().map(id -> ZoneId.of(id).getRules()).distinct().count() > 1) {
            throw new BadValueException(
                    "is ambiguous: it names several time zones. Write " + String.join(" or ", ids) + ".");
        }
        return ids.stream().findFirst().map(ZoneId::of);
    }
}
