package dev.podplan.scenarios.internal.configs;

import dev.podplan.scenarios.internal.input.Location;
import dev.podplan.scenarios.internal.input.Node;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Turns a command's words into a block of keys, so that flags are read like the keys of a file. */
final class Flags {
    private static final Map<String, String> SLURM_LETTERS = Map.of("-N", "nodes", "-n", "ntasks", "-J", "job_name");
    /** Flags that take several words. */
    private static final Set<String> LISTS = Set.of("fsdp", "comment");

    private Flags() {}

    /** Keys have {@code _} for {@code -}. A flag without a value is {@code true}, and the last of a name wins. */
    static Node of(List<String> words, Location place) {
        Map<String, Node> entries = new LinkedHashMap<>();
        for (int i = 0; i < words.size(); i++) {
            String word = words.get(i);
            String letter = word.length() > 1 ? SLURM_LETTERS.get(word.substring(0, 2)) : null;
            if (letter != null) {
                word = "--" + letter + (word.length() > 2 ? "=" + word.substring(2) : "");
            }
            if (word.startsWith("--")) {
                String[] parts = word.substring(2).split("=", 2);
                String key = parts[0].replace('-', '_');
                String value = Stream.concat(
                                Stream.of(parts).skip(1),
                                words.subList(i + 1, words.size()).stream().takeWhile(Flags::isValue))
                        .limit(LISTS.contains(key) ? 8 : 1)
                        .collect(Collectors.joining(" "));
                entries.put(key, new Node.Scalar(value.isEmpty() && parts.length == 1 ? "true" : value, place));
            }
        }
        return new Node.Mapping(entries, place);
    }

    private static boolean isValue(String word) {
        return word.matches("-\\d+") || !(word.startsWith("-") || word.matches("\\d?[<>].*|.*\\.py|\\$[@*]"));
    }
}
