package dev.podplan.scenarios.internal.configs;

import dev.podplan.engine.internal.units.Format;
import dev.podplan.scenarios.internal.input.Location;
import dev.podplan.scenarios.internal.input.Node;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * One command of a script, taken apart into what stands before its program, such as {@code srun} and its flags, and the
 * settings of its launcher and trainer.
 */
record Launch(ShellParser.Command command, List<String> before, List<String> words, Settings settings, Location place) {
    /** Programs whose next word says what they do, as in {@code swift sft}. */
    private static final String WITH_VERB = "accelerate|llamafactory-cli|lmf|trl|swift|megatron|axolotl|tune|automodel";

    private static final Pattern PROGRAM =
            Pattern.compile("(?:.*/)?(?:torchrun|hyperpodrun|deepspeed|python[\\d.]*|[^/]*\\.py|" + WITH_VERB + ")");
    private static final Pattern CONFIG = Pattern.compile("(?:--[\\w.-]++=|\\w++=)?+([^=\\s]+\\.(?:ya?ml|toml))");
    private static final int MAX_WORD = 1024;
    private static final int MOST_NAMED = 10;

    /** A command without a known program may be a wrapper that passes its flags on. */
    static Launch of(ShellParser.Command command, Location place) {
        List<String> all = command.words();
        int program = IntStream.range(0, all.size())
                .filter(i -> isProgram(all, i))
                .findFirst()
                .orElse(0);
        List<String> words = all.subList(program, all.size());
        Map<String, Node> entries = new LinkedHashMap<>(Flags.of(words, place).entries());
        command.environment().forEach((name, value) -> entries.put("$" + name, new Node.Scalar(value, place)));
        all.subList(0, program).stream()
                .map(word -> word.split("=", 2))
                .filter(parts -> parts.length == 2 && ShellParser.EXPORTED.contains(parts[0]))
                .forEach(parts -> entries.put("$" + parts[0], new Node.Scalar(parts[1], place)));
        entries.put("(program)", new Node.Scalar(programs(words), place));
        return new Launch(
                command, all.subList(0, program), words, Settings.of(new Node.Mapping(entries, place)), place);
    }

    /** A folder or an environment may also be named {@code swift}, so such a program must have a verb after it. */
    private static boolean isProgram(List<String> words, int at) {
        String word = words.get(at);
        return word.length() <= MAX_WORD
                && !word.startsWith("-")
                && PROGRAM.matcher(word).matches()
                && (!name(word).matches(WITH_VERB)
                        || (at + 1 < words.size() && !words.get(at + 1).startsWith("-")));
    }

    /**
     * What is run, without flags or folders: {@code torchrun run_dpo.py}, {@code swift sft} or
     * {@code deepspeed openrlhf.cli.train_sft}. A variable among the launcher's flags stays, since it may hold more.
     */
    private static String programs(List<String> words) {
        List<String> names = new ArrayList<>();
        for (int i = 0; i < words.size(); i++) {
            String previous = i == 0 ? "" : words.get(i - 1);
            String word = words.get(i);
            boolean verb = i > 0 && name(previous).matches(WITH_VERB) && isProgram(words, i - 1);
            if (isProgram(words, i)
                    || verb
                    || previous.matches("-m|--module")
                    || word.matches("\\w*_(distributed|single_device)")
                    || (i > 0 && isMoreFlags(words, i))) {
                names.add(name(word));
            }
            if (word.endsWith(".py")) {
                // The trainers of ms-swift and OpenRLHF can also be run by their paths.
                names.add(
                        word.matches("(.*/)?(swift|openrlhf)/cli/(_megatron/)?\\w+\\.py")
                                ? word.replaceFirst("(?:.*/)?(\\w+)/cli/", "$1.cli.")
                                        .replace('/', '.')
                                : "");
                break;
            }
            if (previous.matches("-m|--module") && !word.matches("(torch|accelerate|deepspeed)\\..*")) {
                break;
            }
        }
        return String.join(" ", names).strip();
    }

    /** An unknown variable, or a command's output, that is no flag's value. */
    private static boolean isMoreFlags(List<String> words, int at) {
        return words.get(at).matches("\\$[A-Za-z_]\\w{0,60}|\\$\\([^()]{1,60}\\)")
                && !words.get(at - 1).matches("-[^=]*+|\\d?[<>]++");
    }

    private static String name(String word) {
        return word.substring(word.lastIndexOf('/') + 1);
    }

    boolean hasProgram() {
        return isProgram(words, 0);
    }

    Optional<TrainerRules> trainer() {
        return Trainers.recognise(settings);
    }

    void read(Config file) {
        Trainers.read(
                List.of(trainer().orElse(Trainers.named("hf-trainer")), Trainers.named("launcher")), settings, file);
        words.stream()
                .filter(word -> word.length() <= MAX_WORD)
                .map(CONFIG::matcher)
                .filter(Matcher::matches)
                .forEach(name -> file.say(Fact.NAMED_CONFIG, name.group(1)));
        List<String> unknown = IntStream.range(1, words.size())
                .filter(i -> isMoreFlags(words, i))
                .mapToObj(words::get)
                .distinct()
                .limit(MOST_NAMED)
                .toList();
        if (!unknown.isEmpty()) {
            file.warn(
                    "unresolved",
                    "passes " + Format.list(unknown) + " on line " + place.line()
                            + ", whose value the file does not settle. Any settings in there are left out.");
        }
    }
}
