package dev.podplan.scenarios.internal.whatif;

import dev.podplan.engine.internal.units.Format;
import dev.podplan.engine.internal.whatif.Sweep;
import dev.podplan.scenarios.internal.input.BadInputException;
import dev.podplan.scenarios.internal.input.BadValueException;
import dev.podplan.scenarios.internal.input.Documents;
import dev.podplan.scenarios.internal.input.Location;
import dev.podplan.scenarios.internal.input.Node;
import dev.podplan.scenarios.internal.input.Quantities;
import dev.podplan.scenarios.internal.input.Words;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Reads the {@code KEY=VALUES} of a sweep. */
public final class Variations {
    public static final String FLAG = "--vary";

    private static final Location PLACE = new Location(FLAG, 0);
    private static final Pattern NUMERIC = Pattern.compile("(?s)\\$?\\.?\\d.*");

    private Variations() {}

    public static List<Sweep.Variation> read(List<String> assignments) {
        if (assignments.size() > 2) {
            throw new BadInputException(
                    PLACE, "", "takes one or two keys, not " + assignments.size() + ". Fix the others with --set.");
        }
        List<Sweep.Variation> variations =
                assignments.stream().map(Variations::read).toList();
        if (variations.size() == 2
                && variations.get(0).key().equalsIgnoreCase(variations.get(1).key())) {
            throw new BadInputException(
                    PLACE, variations.get(0).key(), "is varied twice. Give all its values in one list.");
        }
        long points = variations.stream()
                .mapToLong(variation -> variation.values().size())
                .reduce(1, (a, b) -> a * b);
        if (points > Sweep.MOST_POINTS) {
            throw new BadInputException(
                    PLACE,
                    "",
                    "makes " + Format.count(points, "point") + ", more than the limit of "
                            + Format.count((double) Sweep.MOST_POINTS) + ". Give fewer values or larger steps.");
        }
        return variations;
    }

    private static Sweep.Variation read(String assignment) {
        int equals = assignment.indexOf('=');
        if (equals < 1) {
            throw new BadInputException(
                    PLACE,
                    "",
                    Words.quoted(assignment)
                            + " is not KEY=VALUES. Write it like cluster.nodes=8,16,32 or cluster.nodes=4..32:4.");
        }
        String key = assignment.substring(0, equals).strip();
        String text = assignment.substring(equals + 1).strip();
        try {
            return measured(
                    key,
                    (text.startsWith("[") ? literal(text) : listed(text))
                            .stream().distinct().toList());
        } catch (BadValueException e) {
            throw new BadInputException(PLACE, key, Words.quoted(text) + " " + e.getMessage());
        }
    }

    /** In brackets nothing is spelled out, so a point may itself be a range or a list. */
    private static List<String> literal(String text) {
        if (Documents.yaml(text, FLAG) instanceof Node.Sequence list
                && !list.items().isEmpty()
                && list.items().stream().allMatch(Node.Scalar.class::isInstance)) {
            return list.items().stream()
                    .map(item -> ((Node.Scalar) item).text())
                    .toList();
        }
        throw new BadValueException(
                "is not a list of values. Write it like [2..8, 4..16], with quotes around a value that holds a comma.");
    }

    private static List<String> listed(String text) {
        List<String> values = new ArrayList<>();
        for (String item : items(text)) {
            if (item.isEmpty()) {
                throw new BadValueException("has an empty value. Write the values like 8,16,32.");
            }
            values.addAll(item.contains("..") && NUMERIC.matcher(item).matches() ? Ranges.values(item) : List.of(item));
            if (values.size() > Sweep.MOST_POINTS) {
                throw new BadValueException("makes more than the limit of " + Format.count(Sweep.MOST_POINTS, "point")
                        + ". Give fewer values.");
            }
        }
        Map<Boolean, List<String>> numeric = values.stream()
                .collect(Collectors.partitioningBy(
                        value -> NUMERIC.matcher(value).matches()));
        List<String> words = numeric.getOrDefault(false, List.of());
        if (!words.isEmpty() && words.size() < values.size()) {
            throw new BadValueException("mixes numbers with " + Words.quoted(words.get(0))
                    + ". Correct it, or put the list in [brackets].");
        }
        return values;
    }

    /** The key's own parser is not known here, so any number with a unit counts as a value. */
    private static List<String> items(String text) {
        List<String> items = Quantities.items(
                text, item -> Measure.of(item).orElseThrow(() -> new BadValueException("is not a number.")));
        if (items.size() == 1 && text.contains(",") && !text.contains("..")) {
            throw new BadValueException(
                    "is ambiguous: a comma parts the values. Write numbers without one, like 250k or 1024.");
        }
        return items;
    }

    private static Sweep.Variation measured(String key, List<String> values) {
        List<Measure> measures =
                values.stream().flatMap(value -> Measure.of(value).stream()).toList();
        String unit = measures.stream()
                .filter(measure -> measure.number().signum() > 0)
                .map(Measure::unit)
                .findFirst()
                .orElse("");
        List<Double> amounts = measures.stream()
                .flatMap(measure -> measure.in(unit).stream())
                .map(BigDecimal::doubleValue)
                .toList();
        return amounts.size() == values.size()
                ? new Sweep.Variation(key, values, amounts, unit.strip())
                : new Sweep.Variation(key, values, List.of(), "");
    }
}
