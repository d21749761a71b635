package dev.podplan.scenarios.internal.configs;

import dev.podplan.scenarios.internal.input.BadInputException;
import dev.podplan.scenarios.internal.input.Location;
import dev.podplan.scenarios.internal.input.Node;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** An sbatch or launch script: its {@code #SBATCH} lines, and the flags of {@code srun}, the launcher and the trainer. */
final class JobScript {
    private static final Pattern PROGRAM = Pattern.compile(
            "(?:.*/)?(?:torchrun|hyperpodrun|deepspeed|accelerate|python[\\d.]*|llamafactory-cli|trl|[^/]*\\.py)");
    private static final Pattern LAUNCHER =
            Pattern.compile("(?:.*/)?(?:torchrun|hyperpodrun|deepspeed|accelerate|torch\\.distributed\\.\\w+)");
    /** As in {@code run_dpo.py}, {@code scripts/sft.py} and {@code trl dpo}. */
    private static final Pattern OBJECTIVE =
            Pattern.compile("(?:(?:.*[/_-])?(sft|dpo)(?:[_-][^/]*)?\\.py|trl (sft|dpo))");

    private static final int MAX_LENGTH = 1 << 20;
    private static final int MAX_PATH = 1024;

    private final Config file;
    private final Location whole;
    private final Config sbatch;
    private boolean trains;

    private JobScript(String text, Config file) {
        this.file = file;
        this.whole = file.root().location();
        this.sbatch = directives(text);
    }

    static void read(String text, Config file) {
        if (text.length() > MAX_LENGTH) {
            throw new BadInputException(file.root().location(), "", "is larger than the limit of 1 MiB for a script.");
        }
        new JobScript(text, file).readCommands(text);
    }

    /** Slurm stops looking for them at the first command. */
    private Config directives(String text) {
        Map<String, Node> flags = new LinkedHashMap<>();
        List<String> lines = text.lines().toList();
        boolean begun = false;
        for (int i = 0; i < lines.size(); i++) {
            String line = lines.get(i).strip();
            begun |= !line.isEmpty() && !line.startsWith("#");
            if (line.startsWith("#SBATCH") && begun) {
                file.warn(
                        "late-directive",
                        "has #SBATCH lines after its first command. Slurm ignores them, and so does podplan.");
            } else if (line.startsWith("#SBATCH")) {
                for (Shell.Command command : Shell.commands(line.substring(1), new ShellVariables(whole))) {
                    flags.putAll(
                            ((Node.Mapping) Flags.of(command.words(), new Location(whole.source(), i + 1))).entries());
                }
            }
        }
        return file.of(new Node.Mapping(flags, whole));
    }

    private void readCommands(String text) {
        ShellVariables variables = new ShellVariables(whole);
        sbatch.text("job_name").ifPresent(name -> file.say(Fact.JOB_NAME, name));
        nodes(sbatch, "nodes").ifPresent(nodes -> {
            file.say(Fact.JOB_NODES, nodes);
            Stream.of("SLURM_NNODES", "SLURM_JOB_NUM_NODES")
                    .forEach(name -> variables.set(name, nodes.toString(), false));
        });
        Matcher gpus = Pattern.compile("(?:[\\w:-]*:)?([1-9]\\d{0,2})").matcher(sbatch.words("gpus_per_node", "gres"));
        if (gpus.matches()) {
            file.imply(Fact.GPUS_PER_NODE, Integer.valueOf(gpus.group(1)), "");
            Stream.of("SLURM_GPUS_PER_NODE", "SLURM_GPUS_ON_NODE")
                    .forEach(name -> variables.set(name, gpus.group(1), false));
        }
        List<Shell.Command> commands = Shell.commands(text, variables).stream()
                .filter(command ->
                        !Set.of("echo", "printf").contains(command.words().get(0)))
                .toList();
        commands.forEach(this::readCommand);
        Fsdp.readSaving(variables.expand("${FSDP_STATE_DICT_TYPE:-}").toLowerCase(Locale.ROOT), file);
        if (!trains) {
            file.warn(
                    "no-trainer-flags",
                    "shows none of the trainer's settings. Also give init the script or file that holds them.");
        }
        if (!variables.unsure().isEmpty()) {
            file.warn(
                    "conditional",
                    "changes " + String.join(", ", variables.unsure())
                            + " under conditions that only running it would settle. Those changes are left out.");
        }
        if (sbatch.root() instanceof Node.Mapping flags && !flags.entries().isEmpty()) {
            readResume(commands);
        }
    }

    private void readCommand(Shell.Command command) {
        List<String> words = command.words();
        int program = IntStream.range(0, words.size())
                .filter(i -> PROGRAM.matcher(words.get(i)).matches())
                .findFirst()
                .orElse(-1);
        if (program < 0) {
            return;
        }
        Location place = new Location(whole.source(), command.line());
        List<String> before = words.subList(0, program).stream()
                .takeWhile(word -> !word.matches("(.*/)?(ba)?sh"))
                .toList();
        Config srun = file.of(Flags.of(before, place));
        Config flags = file.of(Flags.of(words.subList(program, words.size()), place));
        if (!flags.words("nnodes").contains("$") || !sbatch.has("nodes")) {
            nodes(flags, "nnodes", "num_nodes")
                    .ifPresent(nodes -> file.say(Fact.JOB_NODES, nodes, "the launcher's flag"));
        }
        if (!flags.words("nproc_per_node").equals("gpu")) {
            flags.read(Fact.GPUS_PER_NODE, "nproc_per_node", "num_gpus");
        }
        if (words.contains("srun")
                && words.stream().anyMatch(word -> LAUNCHER.matcher(word).matches())) {
            warnOfTasks(srun, flags);
        }
        readObjective(words.subList(program, words.size()));
        Accelerate.readLaunch(flags);
        Torchtitan torchtitan = new Torchtitan();
        if (torchtitan.recognises(flags)) {
            torchtitan.read(flags);
        } else if (MegatronArguments.recognises(flags)) {
            MegatronArguments.read(flags);
            Stream.of("fp8_format", "fp8_hybrid", "bf16", "fp16")
                    .filter(flags::has)
                    .findFirst()
                    .ifPresent(flag -> file.say(Fact.PRECISION, flag.replaceFirst("_.*", "")));
        } else {
            new TrainerArguments().read(flags);
        }
        trains |= torchtitan.recognises(flags)
                || flags.has("per_device_train_batch_size", "train_batch_size", "micro_batch_size", "max_seq_length");
    }

    /** DPO's flags may look just like pre-training's, at twice the sequences a step. */
    private void readObjective(List<String> words) {
        Stream.concat(
                        Stream.of(words.stream().limit(2).collect(Collectors.joining(" ")))
                                .filter(start -> start.startsWith("trl ")),
                        words.stream()
                                .filter(word -> word.length() <= MAX_PATH && word.endsWith(".py"))
                                .limit(1))
                .map(OBJECTIVE::matcher)
                .filter(Matcher::matches)
                .map(name -> Objects.requireNonNullElse(name.group(1), name.group(2)))
                .findFirst()
                .ifPresent(objective -> file.imply(Fact.OBJECTIVE, objective, "by the program's name"));
    }

    /** A range, as in {@code --nodes=2-4} or {@code --nnodes=1:4}, counts as its upper end. */
    private static Optional<Integer> nodes(Config flags, String... keys) {
        Matcher range = Pattern.compile("\\d++[-:]([1-9]\\d{0,5})").matcher(flags.words(keys));
        return range.matches() ? Optional.of(Integer.valueOf(range.group(1))) : flags.count(keys);
    }

    private void warnOfTasks(Config srun, Config launcher) {
        Function<Config, Optional<Integer>> perNode = flags -> flags.count("ntasks_per_node", "tasks_per_node")
                .or(() -> flags.count("ntasks")
                        .map(tasks -> tasks / nodes(sbatch, "nodes").orElse(1)));
        int tasks = perNode.apply(srun).or(() -> perNode.apply(sbatch)).orElse(1);
        Optional<Integer> workers =
                launcher.words("nproc_per_node").matches("\\d+") ? launcher.count("nproc_per_node") : Optional.empty();
        if (tasks > 1 && workers.orElse(2) > 1) {
            file.warn(
                    "tasks-times-workers",
                    "srun starts " + tasks + " tasks on each node, and each task's launcher starts "
                            + workers.map(count -> count + " workers: " + (long) tasks * count + " processes a node")
                                    .orElse("workers of its own")
                            + ". The job will hang or run out of memory while it is billed. Set --ntasks-per-node=1; the scenario assumes it.");
        }
    }

    private void readResume(List<Shell.Command> commands) {
        boolean resumes = commands.stream()
                .filter(command -> command.words().contains("srun"))
                .anyMatch(command -> file.of(Flags.of(command.words(), whole)).isOn("auto_resume"));
        if (resumes) {
            file.imply(Fact.RESUME, "auto", "");
            return;
        }
        file.say(Fact.RESUME, "manual", "no srun --auto-resume=1");
        boolean commented = sbatch.words("comment").matches(".*auto.resume.*");
        file.warn(
                commented ? "auto-resume-comment" : "no-auto-resume",
                (commented
                                ? "asks for auto-resume only in an #SBATCH --comment, which HyperPod does not act on"
                                : "does not ask for auto-resume")
                        + ", so after a fault the nodes are billed until somebody restarts the job. Launch with srun --auto-resume=1"
                        + " in an exclusive allocation, then set failures.resume to auto.");
    }
}
