package dev.podplan.scenarios.internal.configs;

import dev.podplan.scenarios.internal.input.BadValueException;
import dev.podplan.scenarios.internal.input.Location;
import dev.podplan.scenarios.internal.input.Node;
import dev.podplan.scenarios.internal.input.Parser;
import dev.podplan.scenarios.internal.input.Problem;
import dev.podplan.scenarios.internal.input.Problems;
import dev.podplan.scenarios.internal.input.Quantities;
import dev.podplan.scenarios.internal.input.Words;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One file's keys, looked up by dotted path. What a reader finds there becomes a claim in that file's name. */
final class Config {
    private static final Parser<Integer> WHOLE = Quantities.integer(0, Integer.MAX_VALUE);

    private final Node root;
    private final String source;
    private final Claim.Weight weight;
    private final Facts facts;
    private final Problems problems;

    Config(Node root, String source, Claim.Weight weight, Facts facts, Problems problems) {
        this.root = root;
        this.source = source;
        this.weight = weight;
        this.facts = facts;
        this.problems = problems;
    }

    Node root() {
        return root;
    }

    /** The first of the paths that has a value. A key may itself hold dots, as a flag does. */
    Optional<Node> node(String... paths) {
        return Stream.of(paths).flatMap(path -> find(root, path).stream()).findFirst();
    }

    private static Optional<Node> find(Node from, String path) {
        if (!(from instanceof Node.Mapping mapping)) {
            return Optional.empty();
        }
        int dot = path.indexOf('.');
        Optional<Node> whole = Optional.ofNullable(mapping.entries().get(path));
        return whole.isPresent() || dot < 0
                ? whole.filter(found -> !(found instanceof Node.Nothing))
                : find(from, path.substring(0, dot)).flatMap(inner -> find(inner, path.substring(dot + 1)));
    }

    boolean has(String... paths) {
        return node(paths).isPresent();
    }

    /** The block at the first of the paths; an empty one where there is none. */
    Config at(String... paths) {
        return of(node(paths).orElse(new Node.Nothing(root.location())));
    }

    /** The items, where this is a list. */
    List<Config> items() {
        return root instanceof Node.Sequence list
                ? list.items().stream().map(this::of).toList()
                : List.of();
    }

    /** The blocks and values directly under this one, by key. */
    Map<String, Config> entries() {
        Map<String, Config> entries = new LinkedHashMap<>();
        TrainerRules.entries(root).forEach((key, value) -> entries.put(key, of(value)));
        return entries;
    }

    Config of(Node other) {
        return new Config(other, source, weight, facts, problems);
    }

    Config weighing(Claim.Weight other) {
        return new Config(root, source, other, facts, problems);
    }

    /** What the reader would find, without a word of it counting. */
    Facts trial(Consumer<Config> reader) {
        Facts found = new Facts();
        reader.accept(new Config(root, source, weight, found, new Problems()));
        return found;
    }

    /** The text as it stands; empty where this is a block or a list. */
    String written() {
        return root instanceof Node.Scalar scalar ? scalar.text() : "";
    }

    /** Empty also for {@code auto}, and, with a warning, for a variable whose value is not in the file. */
    Optional<String> text(String... paths) {
        for (String path : paths) {
            if (node(path).orElse(null) instanceof Node.Scalar scalar) {
                String text = scalar.text().strip();
                if (text.contains("$")) {
                    facts.warnOfVariable(source + ": " + path + " is " + Words.quoted(text));
                } else if (!text.isEmpty() && !text.equalsIgnoreCase("auto")) {
                    return Optional.of(text);
                }
            }
        }
        return Optional.empty();
    }

    /** The text or list of texts as it stands, in lower case; empty where there is none. For looking for words in. */
    String words(String... paths) {
        Config found = at(paths);
        return found.root instanceof Node.Scalar scalar
                ? scalar.text().strip().toLowerCase(Locale.ROOT)
                : found.items().stream()
                        .map(item -> item.root instanceof Node.Scalar word
                                ? word.text().toLowerCase(Locale.ROOT)
                                : "")
                        .collect(Collectors.joining(" "));
    }

    boolean isOn(String... paths) {
        return Stream.of(paths)
                .anyMatch(path -> Set.of("true", "yes", "on", "1").contains(words(path)));
    }

    /** Zero or more. A negative number is how these tools say "not set". */
    Optional<Integer> whole(String... paths) {
        for (String path : paths) {
            Optional<String> text = text(path).filter(found -> !found.matches("-\\d+|None"));
            if (text.isPresent()) {
                try {
                    return text.map(WHOLE::parse);
                } catch (BadValueException e) {
                    reject(path, Words.quoted(text.get()) + " " + e.getMessage());
                }
            }
        }
        return Optional.empty();
    }

    /** One or more. */
    Optional<Integer> count(String... paths) {
        return whole(paths).filter(value -> value > 0);
    }

    /** Claims the count at the first of the paths that has one. */
    void read(Fact fact, String... paths) {
        count(paths).ifPresent(value -> say(fact, value));
    }

    /** Claims this value itself, which messages call by the key. */
    void parse(Fact fact, String key) {
        try {
            if (written().contains("$")) {
                unsettled(fact, key, written());
            } else {
                say(fact, fact.kind().parse(written()));
            }
        } catch (BadValueException e) {
            reject(root.location(), key, Words.quoted(written()) + " " + e.getMessage());
        }
    }

    void say(Fact fact, Object value) {
        say(fact, value, "");
    }

    void say(Fact fact, Object value, String note) {
        facts.add(fact, new Claim(value, source, note, weight));
    }

    void imply(Fact fact, Object value, String note) {
        facts.add(fact, new Claim(value, source, note, Claim.Weight.IMPLIED));
    }

    void warn(String code, String message) {
        facts.warn(code, source + ": " + message);
    }

    /** For a fact that the key gives as a variable. */
    void unsettled(Fact fact, String key, String text) {
        facts.unsettle(fact, new Claim(text, source, key + " is " + Words.quoted(text), weight));
    }

    void notUnderstood(Location place, String key, String text) {
        facts.notUnderstood(new Problem(place, key, Words.quoted(text)));
    }

    void reject(String path, String message) {
        reject(node(path).orElse(root).location(), path, message);
    }

    void reject(Location place, String key, String message) {
        problems.add(place, key, message);
    }
}
