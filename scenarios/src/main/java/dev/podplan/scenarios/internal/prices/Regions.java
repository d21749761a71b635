package dev.podplan.scenarios.internal.prices;

import dev.podplan.scenarios.internal.input.BadValueException;
import dev.podplan.scenarios.internal.input.Parser;
import dev.podplan.scenarios.internal.input.TextFiles;
import dev.podplan.scenarios.internal.input.Words;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The AWS regions that bill in US dollars. */
public final class Regions {
    public static final String DEFAULT = "us-east-1";

    private static final Map<String, String> PLACES = places();
    private static final Pattern CODE = Pattern.compile("[a-z]{2}(?:-gov)?-[a-z]+-\\d");

    /** A region's code, in any letter case. A zone or a city is refused with the region that was meant. */
    public static final Parser<String> REGION = text -> {
        String code = text.strip().toLowerCase(Locale.ROOT).replace('_', '-');
        if (PLACES.containsKey(code)) {
            return code;
        }
        Matcher zone = CODE.matcher(code);
        String advice = (zone.lookingAt() && PLACES.containsKey(zone.group())
                        ? Optional.of(zone.group())
                        : at(text.strip()))
                .map(region -> "Did you mean " + region + "?")
                .orElseGet(() -> Words.advice(code, known()));
        throw new BadValueException("is not an AWS region. " + advice);
    };

    private Regions() {}

    public static Set<String> known() {
        return PLACES.keySet();
    }

    /** The region at a place such as {@code Tokyo}, or at a Price List location such as {@code US East (Ohio)}. */
    public static Optional<String> at(String location) {
        String place = location.replaceFirst(".*\\((.*)\\)", "$1");
        List<String> found = known().stream()
                .filter(code -> place.equalsIgnoreCase(PLACES.get(code)))
                .toList();
        return found.size() == 1 ? Optional.of(found.get(0)) : Optional.empty();
    }

    private static Map<String, String> places() {
        Map<String, String> places = new LinkedHashMap<>();
        for (String line : TextFiles.bundled("regions.csv").lines().skip(1).toList()) {
            String[] cells = line.split(",", 2);
            places.put(cells[0], cells[1]);
        }
        return Collections.unmodifiableMap(places);
    }
}
