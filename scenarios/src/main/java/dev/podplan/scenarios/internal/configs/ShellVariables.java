package dev.podplan.scenarios.internal.configs;

import dev.podplan.scenarios.internal.input.BadInputException;
import dev.podplan.scenarios.internal.input.Location;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The variables that a script sets, as far as reading it shows. One that is not known stays as its {@code $NAME}. */
final class ShellVariables {
    private static final int MAX_LENGTH = 1 << 16;
    private static final int MAX_TOTAL = 1 << 24;
    private static final Pattern USE = Pattern.compile("\\$(?:(\\w++)|\\{(\\w++)(?:\\[[@*]]|:?([-=])([^{}]*+))?})");
    /** The last part of a path, as {@code $(basename $MODEL)} or the like with {@code ##} gives it. */
    private static final Pattern LAST_PART =
            Pattern.compile("\\$\\{(\\w++)##\\*/}|\\$\\(basename \\$\\{?+(\\w++)}?+\\)");

    private static final Pattern SUM = Pattern.compile("\\$\\(\\(([\\w$ +*/%()-]{1,200}?)\\)\\)(?!\\))");
    /** Other ways to write {@code $((SUM))}: {@code $(expr SUM)}, {@code $[SUM]} and {@code $(echo SUM | bc)}. */
    private static final Pattern OTHER_SUM = Pattern.compile(
            "\\$\\(expr ([\\w$ +*/%-]{1,200}+)\\)|\\$\\[([\\w$ +*/%()-]{1,200}+)]|\\$\\(echo ([\\d +*/%()-]{1,200}+)\\| *+bc\\)");
    /** What a command prints is not known, so {@code $(wc -l hosts)} stays one word. */
    private static final Pattern WORD = Pattern.compile("(?:\\$\\([^()]{1,200}+\\)|\\S)++");

    private static final Pattern ARGUMENT = Pattern.compile("\\$\\{?(?:\\d|OPTARG)");
    private static final Pattern NAME = Pattern.compile("\\b[A-Za-z_]\\w*+");

    private final Map<String, String> values = new LinkedHashMap<>();
    /** Those that nothing has used since they were last set. */
    private final Set<String> unused = new LinkedHashSet<>();

    private final Set<String> unsure = new TreeSet<>();
    /** For each, the names in what was assigned to it. */
    private final Map<String, Set<String>> sources = new HashMap<>();

    private final Location file;
    private long expanded;

    ShellVariables(Location file) {
        this.file = file;
    }

    /**
     * Under a condition, a first value is taken. Flags or a prefix that are added to a value are not, and nor is an
     * argument of the script, so that its default stands. Any other change makes the value unknown.
     */
    void set(String name, String value, boolean conditional) {
        String earlier = values.getOrDefault(name, "").strip();
        // A single word, such as 8, must stay a word of its own.
        String edge = earlier.contains("--") ? "" : " ";
        boolean added = earlier.isEmpty()
                ? values.containsKey(name) && value.strip().startsWith("--")
                : (edge + value + edge).replaceAll("\\s", " ").contains(edge + earlier.replaceAll("\\s", " ") + edge);
        unused.add(name);
        if (!conditional || earlier.equals(value.strip()) || (earlier.isEmpty() && !added)) {
            values.put(name, value);
            return;
        }
        unsure.add(name);
        if (!added && !ARGUMENT.matcher(value).lookingAt()) {
            values.put(name, "$" + name);
        }
    }

    /** What puts the variable back as it is now. */
    Runnable restorer(String name) {
        String value = values.get(name);
        return () -> values.compute(name, (same, later) -> value);
    }

    Map<String, String> valuesOf(List<String> names) {
        return names.stream().filter(values::containsKey).collect(Collectors.toMap(name -> name, values::get));
    }

    /** The flags in the variables that no command uses, as one command. */
    ShellParser.Command unusedFlags() {
        List<String> words = new ArrayList<>(List.of("flags"));
        String names = String.join(" ", unused);
        unused.stream()
                .map(name -> words(values.getOrDefault(name, "")))
                .filter(held -> held.stream().anyMatch(word -> word.startsWith("--")))
                .forEach(words::addAll);
        return new ShellParser.Command(words, names, 1, Map.of(), Optional.empty());
    }

    static List<String> words(String expanded) {
        return WORD.matcher(expanded.replaceAll("['\"]", ""))
                .results()
                .map(MatchResult::group)
                .toList();
    }

    void madeFrom(String name, String written) {
        sources.computeIfAbsent(name, first -> new HashSet<>()).addAll(names(written));
    }

    private static List<String> names(String written) {
        return NAME.matcher(written).results().map(MatchResult::group).toList();
    }

    /** Those whose value depends on a condition, of all that go into the command or its environment. */
    List<String> unsureIn(ShellParser.Command command) {
        Set<String> reached = new HashSet<>();
        Deque<String> next = new ArrayDeque<>(names(command.source()));
        next.addAll(command.environment().keySet());
        while (!next.isEmpty()) {
            String name = next.pop();
            if (reached.add(name)) {
                next.addAll(sources.getOrDefault(name, Set.of()));
            }
        }
        return unsure.stream().filter(reached::contains).toList();
    }

    String expand(String word) {
        String text = LAST_PART.matcher(word).replaceAll(use -> {
            String name = Objects.requireNonNullElse(use.group(1), use.group(2));
            String path = values.getOrDefault(name, "$" + name);
            return counted(path.substring(path.lastIndexOf('/') + 1));
        });
        // Twice, since a default may itself be a variable.
        for (int pass = 0; pass < 2 && text.contains("$"); pass++) {
            text = USE.matcher(text).replaceAll(use -> {
                String name = Objects.requireNonNullElse(use.group(1), use.group(2));
                unused.remove(name);
                if (use.group(3) != null && values.getOrDefault(name, "").isEmpty()) {
                    if (use.group(3).equals("=")) {
                        values.put(name, use.group(4));
                    }
                    return counted(use.group(4));
                }
                return counted(values.getOrDefault(name, "$" + name));
            });
        }
        if (text.length() > MAX_LENGTH) {
            throw tooLarge();
        }
        // A sum that is not settled stays one word.
        return SUM.matcher(OTHER_SUM.matcher(text).replaceAll("\\$(($1$2$3))"))
                .replaceAll(sum -> Matcher.quoteReplacement(
                        Arithmetic.evaluate(sum.group(1), name -> values.getOrDefault(name, ""))
                                .orElse(sum.group().replace(" ", ""))));
    }

    private String counted(String value) {
        expanded += value.length();
        if (expanded > MAX_TOTAL) {
            throw tooLarge();
        }
        return Matcher.quoteReplacement(value);
    }

    private BadInputException tooLarge() {
        return new BadInputException(
                file, "", "has variables that expand beyond the limit of 64 KiB a word and 16 MiB in all.");
    }
}
