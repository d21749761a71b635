package dev.podplan.scenarios.internal.configs;

import dev.podplan.scenarios.internal.input.Node;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * One entry of {@code trainers.yaml}: how to tell a tool's settings, and what they say.
 *
 * @param includes the entries that are read after this one, each with the blocks to read it in
 * @param defaults what holds where no file says otherwise
 * @param understood settings that change nothing
 */
record TrainerRules(
        String title,
        List<SettingMatch> signs,
        Map<String, List<String>> includes,
        Map<Fact, List<Rule>> keys,
        Map<Fact, List<Rule>> defaults,
        Map<String, List<SettingMatch>> warnings,
        List<SettingMatch> understood) {

    /** @param value what the fact is where the condition holds; empty for the value of the condition's first key */
    record Rule(SettingMatch when, Optional<String> value) {}

    static TrainerRules of(Node entry) {
        Map<String, Node> parts = entries(entry);
        Function<String, Node> part = name -> parts.getOrDefault(name, new Node.Nothing(entry.location()));
        Map<String, List<String>> includes = new LinkedHashMap<>();
        texts(part.apply("includes")).forEach(name -> includes.put(name, List.of("")));
        entries(part.apply("includes")).forEach((name, blocks) -> includes.put(name, texts(blocks)));
        Map<String, List<SettingMatch>> warnings = new LinkedHashMap<>();
        entries(part.apply("warnings")).forEach((code, when) -> warnings.put(code, conditions(when)));
        return new TrainerRules(
                String.join("", texts(part.apply("title"))),
                conditions(part.apply("signs")),
                includes,
                rules(part.apply("keys"), false),
                rules(part.apply("defaults"), true),
                warnings,
                conditions(part.apply("understood")));
    }

    /** A lone word is a key to copy, but among the defaults it is the value itself. */
    private static Map<Fact, List<Rule>> rules(Node block, boolean defaults) {
        Map<Fact, List<Rule>> byFact = new EnumMap<>(Fact.class);
        entries(block).forEach((name, written) -> {
            List<Rule> rules = new ArrayList<>();
            if (defaults && written instanceof Node.Scalar value) {
                rules.add(new Rule(new SettingMatch(List.of()), Optional.of(value.text())));
            } else {
                conditions(written).forEach(key -> rules.add(new Rule(key, Optional.empty())));
            }
            entries(written)
                    .forEach((value, when) ->
                            conditions(when).forEach(condition -> rules.add(new Rule(condition, Optional.of(value)))));
            byFact.put(Fact.valueOf(name.toUpperCase(Locale.ROOT)), rules);
        });
        return byFact;
    }

    private static List<SettingMatch> conditions(Node written) {
        return texts(written).stream().map(SettingMatch::of).toList();
    }

    static Map<String, Node> entries(Node node) {
        return node instanceof Node.Mapping block ? block.entries() : Map.of();
    }

    /** A text, or the texts of a list. */
    static List<String> texts(Node node) {
        return (node instanceof Node.Sequence list ? list.items().stream() : Stream.of(node))
                .flatMap(item -> item instanceof Node.Scalar scalar ? Stream.of(scalar.text()) : Stream.empty())
                .toList();
    }

    boolean recognises(Settings settings) {
        return signs.stream().anyMatch(sign -> sign.shows(settings));
    }
}
