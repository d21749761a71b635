package dev.podplan.scenarios.internal.scenario;

import dev.podplan.engine.internal.evidence.InfeasibleException;
import dev.podplan.scenarios.internal.input.BadInputException;
import dev.podplan.scenarios.internal.input.Documents;
import dev.podplan.scenarios.internal.input.Location;
import dev.podplan.scenarios.internal.input.Node;
import dev.podplan.scenarios.internal.input.Quantities;
import dev.podplan.scenarios.internal.input.TextFiles;
import dev.podplan.scenarios.internal.input.Words;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A scenario as it was written, with any changes made on the command line.
 *
 * @param directory what its paths are relative to
 */
public record ScenarioSource(Node document, Path directory) {
    /** Setting one of these keys takes the others out, since they say the same thing another way. */
    private static final Map<String, List<String>> RIVALS = Map.of(
            "tokens",
            List.of("steps", "examples", "epochs"),
            "steps",
            List.of("tokens", "examples", "epochs"),
            "examples",
            List.of("tokens", "steps"),
            "options",
            List.of("segments"),
            "days",
            List.of("segments"),
            "offerings",
            List.of("segments"));

    public static ScenarioSource of(Path file) {
        Node document = Documents.read(file);
        if (!(document instanceof Node.Mapping)) {
            throw new BadInputException(
                    TextFiles.whole(file),
                    "",
                    (document instanceof Node.Nothing ? "is empty" : "is not a block of keys")
                            + ". podplan init prints a scenario to start from.");
        }
        return new ScenarioSource(document, file.toAbsolutePath().resolveSibling(""));
    }

    /** A scenario of one job that says nothing yet. */
    public static ScenarioSource blank() {
        Location nowhere = new Location("command line", 0);
        Node job = new Node.Mapping(Map.of(), nowhere);
        return new ScenarioSource(
                new Node.Mapping(Map.of("jobs", new Node.Sequence(List.of(job), nowhere)), nowhere), Path.of(""));
    }

    /** Applies {@code KEY=VALUE}; the flag is what errors blame. */
    public ScenarioSource set(String assignment, String flag) {
        int equals = assignment.indexOf('=');
        if (equals < 1) {
            throw new BadInputException(
                    new Location(flag, 0),
                    "",
                    Words.quoted(assignment) + " is not KEY=VALUE. Write it like cluster.nodes=16.");
        }
        return set(assignment.substring(0, equals).strip(), assignment.substring(equals + 1), flag);
    }

    /** An empty value takes the key out, and one that starts with a bracket or a brace is YAML. */
    public ScenarioSource set(String key, String value, String flag) {
        Location place = new Location(flag, 0);
        String text = value.strip();
        Node node = text.startsWith("{") || text.startsWith("[")
                ? Documents.yaml(text, flag).at(place)
                : new Node.Scalar(text, place);
        return new ScenarioSource(put(document, "", key, text.isEmpty() ? new Node.Nothing(place) : node), directory);
    }

    /** Sets a list whose items may hold commas. */
    public ScenarioSource setList(String key, List<String> values, String flag) {
        Location place = new Location(flag, 0);
        return new ScenarioSource(
                put(
                        document,
                        "",
                        key,
                        new Node.Sequence(
                                values.stream()
                                        .<Node>map(value -> new Node.Scalar(value, place))
                                        .toList(),
                                place)),
                directory);
    }

    /** Gives a length to each job that has none, for questions in which its length does not matter. */
    public ScenarioSource withSomeAmounts() {
        ScenarioSource source = this;
        for (String job : jobNames()) {
            if (Stream.of("tokens", "steps", "examples", "duration", "allowance")
                    .noneMatch(key -> child(job(job), key) instanceof Node.Scalar)) {
                source = source.set("jobs." + job + ".steps", "1000", "command line");
            }
        }
        return source;
    }

    /** Changes a job's length, in the terms in which it is given where those are examples. */
    public ScenarioSource withSteps(String job, long from, long to) {
        if (child(job(job), "examples") instanceof Node.Scalar examples) {
            long scaled = (long) (Quantities.NUMBER.parse(examples.text()) * (double) to / (double) from);
            return set("jobs." + job + ".examples", Long.toString(Math.max(1, scaled)), "command line");
        }
        return set("jobs." + job + ".steps", Long.toString(to), "command line");
    }

    /** The names that the jobs go by. */
    public List<String> jobNames() {
        return JobNames.of(items(child(document, "jobs")));
    }

    /** Where a dotted key stands, or else the nearest block around it. */
    public Location locate(String key) {
        Node node = document;
        for (String step : key.split("\\.", -1)) {
            Node next = child(node, step);
            if (next == null) {
                return node.equals(document) ? new Location(node.location().source(), 0) : node.location();
            }
            node = next;
        }
        return node.location();
    }

    /** Runs work on this scenario, and points at the line to change if nothing in it can run. */
    public <T> T located(Supplier<T> work) {
        try {
            return work.get();
        } catch (InfeasibleException e) {
            throw new BadInputException(locate(e.key()), e.key(), String.valueOf(e.getMessage()));
        }
    }

    /** One value in place of a list of them, still on the list's line. */
    ScenarioSource choose(String key, String value) {
        return new ScenarioSource(put(document, "", key, new Node.Scalar(value, locate(key))), directory);
    }

    private Node job(String name) {
        return items(child(document, "jobs")).get(jobNames().indexOf(name));
    }

    private static Node put(@Nullable Node parent, String path, String key, Node value) {
        if (parent instanceof Node.Sequence list) {
            return putInItem(list, path, key, value);
        }
        if (path.equals("jobs") && parent instanceof Node.Mapping) {
            return putInItem(new Node.Sequence(List.of(parent), parent.location()), path, key, value);
        }
        int dot = key.indexOf('.');
        String head = dot < 0 ? key : key.substring(0, dot);
        Map<String, Node> entries =
                new LinkedHashMap<>(parent instanceof Node.Mapping mapping ? mapping.entries() : Map.of());
        String spelled = entries.keySet().stream()
                .filter(head::equalsIgnoreCase)
                .findFirst()
                .orElse(head);
        if (dot < 0 && !(value instanceof Node.Nothing)) {
            List<String> rivals = RIVALS.getOrDefault(head.toLowerCase(Locale.ROOT), List.of());
            entries.keySet().removeIf(stated -> rivals.contains(stated.toLowerCase(Locale.ROOT)));
        }
        if (path.length() + key.length() > 300) {
            throw new BadInputException(value.location(), "", Words.quoted(key) + " is too long to be a key.");
        }
        entries.put(
                spelled,
                dot < 0
                        ? value
                        : put(
                                entries.get(spelled),
                                path.isEmpty() ? head : path + "." + head,
                                key.substring(dot + 1),
                                value));
        return new Node.Mapping(entries, parent == null ? value.location() : parent.location());
    }

    /** Jobs go by name and other items by their number from 1; the only item of a list needs neither. */
    private static Node putInItem(Node.Sequence list, String path, String key, Node value) {
        List<Node> items = new ArrayList<>(list.items());
        boolean jobs = path.equals("jobs");
        List<String> names = jobs
                ? JobNames.of(items)
                : IntStream.rangeClosed(1, items.size())
                        .mapToObj(Integer::toString)
                        .toList();
        String name = names.stream()
                .filter(known -> key.equals(known) || key.startsWith(known + "."))
                .max(Comparator.comparingInt(String::length))
                .orElse(null);
        if (name == null && (jobs || items.size() != 1)) {
            throw new BadInputException(
                    value.location(),
                    path + "." + key,
                    "names no " + (jobs ? "job. " : "item. ") + Words.advice(key.replaceFirst("\\..*", ""), names));
        }
        int index = name == null ? 0 : names.indexOf(name);
        if (key.equals(name)) {
            items.set(index, value);
            items.removeIf(Node.Nothing.class::isInstance);
        } else {
            items.set(
                    index,
                    put(
                            items.get(index),
                            path + "." + names.get(index),
                            name == null ? key : key.substring(name.length() + 1),
                            value));
        }
        return new Node.Sequence(items, list.location());
    }

    static @Nullable Node child(@Nullable Node node, String key) {
        return node instanceof Node.Mapping mapping
                ? mapping.entries().entrySet().stream()
                        .filter(entry -> entry.getKey().strip().equalsIgnoreCase(key))
                        .map(Map.Entry::getValue)
                        .findFirst()
                        .orElse(null)
                : null;
    }

    static List<Node> items(@Nullable Node node) {
        return node instanceof Node.Sequence list
                ? list.items()
                : Stream.ofNullable(node)
                        .filter(found -> !(found instanceof Node.Nothing))
                        .toList();
    }
}
