package dev.podplan.scenarios.internal.configs;

import dev.podplan.scenarios.internal.input.BadInputException;
import dev.podplan.scenarios.internal.input.Location;
import dev.podplan.scenarios.internal.input.Node;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** An sbatch or launch script: its {@code #SBATCH} lines, and the one command in it that trains. */
final class JobScript {
    private static final Pattern LAUNCHER =
            Pattern.compile("(?:.*/)?(?:torchrun|hyperpodrun|deepspeed|accelerate|torch\\.distributed\\.\\w+)");
    private static final Pattern MPI_RANKS =
            Pattern.compile("mpi(?:run|exec) (?:.{0,2000}? )??--?np? ([1-9]\\d{0,5})\\b");
    private static final Set<String> NO_TRAINERS =
            Set.of("echo", "printf", "pip", "pip3", "conda", "cd", "source", "which");
    private static final int MAX_LENGTH = 1 << 20;
    /** Of the commands with the most words, so many are looked at. */
    private static final int MOST_COMMANDS = 50;

    private final Config file;
    private final Location start;
    private final Allocation sbatch;
    private final ShellVariables variables;

    private JobScript(String text, Config file, Map<String, String> environment) {
        this.file = file.weighing(Claim.Weight.FLAG);
        this.start = file.root().location();
        this.sbatch = new Allocation(directives(text));
        this.variables = new ShellVariables(start);
        environment.forEach((name, value) -> variables.set(name, value, false));
    }

    /** The script may be a value in another file, whose line it then starts at. */
    static void read(String text, Config file, Map<String, String> environment) {
        if (text.length() > MAX_LENGTH) {
            throw new BadInputException(file.root().location(), "", "is larger than the limit of 1 MiB for a script.");
        }
        new JobScript(text, file, environment).readCommands(text);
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
                for (ShellParser.Command command : ShellParser.commands(line.substring(1), new ShellVariables(start))) {
                    flags.putAll(Flags.of(command.words(), line(i + 1)).entries());
                }
            }
        }
        return file.of(new Node.Mapping(flags, start));
    }

    private Location line(int number) {
        return new Location(start.source(), start.line() + number);
    }

    private void readCommands(String text) {
        readAllocation();
        List<ShellParser.Command> commands = ShellParser.commands(text, variables).stream()
                .filter(command -> !NO_TRAINERS.contains(command.words().get(0)))
                .toList();
        List<Launch> launches = launches(commands.stream());
        if (launches.stream().allMatch(launch -> launch.trainer().isEmpty())) {
            // A file that others source only fills variables with flags.
            launches = launches(Stream.concat(commands.stream(), Stream.of(variables.unusedFlags())));
        }
        Optional<Launch> training = launches.stream()
                .max(Comparator.comparing((Launch launch) -> launch.trainer().isPresent())
                        .thenComparingLong(launch -> file.trial(launch::read).stated()));
        training.ifPresent(launch -> {
            launch.read(file);
            readTasks(launch);
            warnOfConditions(launch);
        });
        launches.stream()
                .filter(other -> !training.equals(Optional.of(other)) && trains(other))
                .forEach(other -> file.warn(
                        "several-commands",
                        "also trains on line " + other.place().line() + ". Only the command on line "
                                + training.orElseThrow().place().line() + " is drafted."));
        if (training.filter(launch -> trains(launch) || namesModel(launch)).isEmpty()) {
            file.warn(
                    "no-trainer-flags",
                    "shows none of the trainer's settings. Also give init the script or file that holds them.");
        }
        commands.stream()
                .filter(command -> command.words().get(0).matches("--\\w.*") && training.isPresent())
                .filter(command ->
                        command.line() > training.orElseThrow().command().line())
                .findFirst()
                .ifPresent(stray -> file.warn(
                        "stray-flags",
                        "has flags on line " + line(stray.line()).line()
                                + " that belong to no command, so the shell does not"
                                + " pass them on. Look above it for a comment, a blank line or a missing backslash."));
        commands.forEach(command -> command.written()
                .ifPresent(written -> ConfigFiles.readWritten(
                        written, file.weighing(Claim.Weight.FILE).of(new Node.Nothing(line(command.line()))))));

        if (!sbatch.flags().entries().isEmpty()) {
            readResume(commands);
        }
    }

    private void readAllocation() {
        sbatch.flags().text("job_name").ifPresent(name -> file.say(Fact.JOB_NAME, name));
        sbatch.nodes().ifPresent(nodes -> file.say(Fact.JOB_NODES, nodes));
        sbatch.gpusPerNode().ifPresent(gpus -> file.imply(Fact.GPUS_PER_NODE, gpus, ""));
        sbatch.export(variables);
    }

    /** Without a launcher, each task of srun or mpirun is the process of one GPU. */
    private void readTasks(Launch launch) {
        Allocation srun = Allocation.before(launch, file);
        // Inside an allocation, srun --nodes=1 often starts only a driver, or each node's part in turn.
        if (sbatch.nodes().isEmpty()) {
            srun.nodes().filter(nodes -> nodes > 1).ifPresent(nodes -> file.say(Fact.JOB_NODES, nodes));
        }
        Optional<Integer> nodes = sbatch.nodes().or(srun::nodes);
        int tasks = launch.before().stream().noneMatch(word -> word.endsWith("srun"))
                ? 1
                : srun.tasksPerNode(nodes).or(() -> sbatch.tasksPerNode(nodes)).orElse(1);
        if (launch.words().stream().anyMatch(word -> LAUNCHER.matcher(word).matches())) {
            warnOfTasks(launch, tasks);
        } else if (tasks > 1) {
            file.imply(Fact.GPUS_PER_NODE, tasks, "");
        } else {
            Matcher ranks = MPI_RANKS.matcher(String.join(" ", launch.before()));
            if (ranks.find()) {
                file.say(Fact.PROCESSES, Integer.valueOf(ranks.group(1)));
            }
        }
        srun.gpusPerNode().ifPresent(gpus -> file.imply(Fact.GPUS_PER_NODE, gpus, ""));
    }

    private List<Launch> launches(Stream<ShellParser.Command> commands) {
        return commands.sorted(
                        Comparator.comparingInt(command -> -command.words().size()))
                .limit(MOST_COMMANDS)
                .sorted(Comparator.comparingInt(ShellParser.Command::line))
                .map(command -> Launch.of(command, line(command.line())))
                .filter(launch -> launch.hasProgram() || launch.trainer().isPresent())
                .toList();
    }

    private boolean trains(Launch launch) {
        return file.trial(launch::read).showTraining();
    }

    private boolean namesModel(Launch launch) {
        return file.trial(launch::read).isStated(Fact.MODEL_NAME);
    }

    private void warnOfConditions(Launch launch) {
        List<String> unsure = variables.unsureIn(launch.command());
        if (!unsure.isEmpty()) {
            file.warn(
                    "conditional",
                    "changes " + String.join(", ", unsure)
                            + " under conditions that only running it would settle. Those changes are left out.");
        }
    }

    private void warnOfTasks(Launch launch, int tasks) {
        Optional<Integer> workers = launch.settings()
                .get("nproc_per_node")
                .map(Settings.Setting::text)
                .filter(count -> count.matches("\\d{1,9}"))
                .map(Integer::valueOf);
        if (tasks > 1 && workers.orElse(2) > 1) {
            file.warn(
                    "tasks-times-workers",
                    "srun starts " + tasks + " tasks on each node, and each task's launcher starts "
                            + workers.map(count -> count + " workers: " + (long) tasks * count + " processes a node")
                                    .orElse("workers of its own")
                            + ". The job will hang or run out of memory while it is billed. Set --ntasks-per-node=1; the scenario assumes it.");
        }
    }

    private void readResume(List<ShellParser.Command> commands) {
        boolean resumes = commands.stream()
                .filter(command -> command.words().contains("srun"))
                .anyMatch(command -> file.of(Flags.of(command.words(), start)).isOn("auto_resume"));
        if (resumes) {
            file.imply(Fact.RESUME, "auto", "");
            return;
        }
        file.say(Fact.RESUME, "manual", "no srun --auto-resume=1");
        boolean commented = sbatch.flags().words("comment").matches(".*auto.resume.*");
        file.warn(
                commented ? "auto-resume-comment" : "no-auto-resume",
                (commented
                                ? "asks for auto-resume only in an #SBATCH --comment, which HyperPod does not act on"
                                : "does not ask for auto-resume")
                        + ", so after a fault the nodes are billed until somebody restarts the job. Launch with srun --auto-resume=1"
                        + " in an exclusive allocation, then set failures.resume to auto.");
    }
}
