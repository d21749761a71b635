package dev.podplan.cli.internal;

import dev.podplan.engine.internal.evidence.InfeasibleException;
import dev.podplan.reports.internal.document.Version;
import dev.podplan.reports.internal.files.WriteFailedException;
import dev.podplan.reports.internal.format.Terminal;
import dev.podplan.scenarios.internal.aws.AwsException;
import dev.podplan.scenarios.internal.input.BadInputException;
import dev.podplan.scenarios.internal.input.Problem;
import dev.podplan.scenarios.internal.input.Words;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.InvalidPathException;
import java.time.Clock;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** The program: finds the command, runs it and turns its failures into exit codes. */
@Command(
        name = "podplan",
        mixinStandardHelpOptions = true,
        scope = CommandLine.ScopeType.INHERIT,
        version = "podplan " + Version.NUMBER,
        usageHelpWidth = Terminal.WIDTH,
        sortOptions = false,
        abbreviateSynopsis = true,
        description = "Finds what to buy, and how to run it, to finish a training for the fewest dollars, on time.",
        footerHeading = "%nExamples:%n",
        footer = {
            "  podplan plan --model llama-3.1-70b --tokens 100B --deadline 20d",
            "  podplan plan scenario.yaml --out report",
            "",
            "Exit codes: 0 done, 1 a bug, 2 bad input, 3 no plan meets the limits, 4 AWS refused or not reached."
        })
public final class Podplan {
    private static final int MOST_PROBLEMS_SHOWN = 25;

    private final Surroundings surroundings;

    private Podplan(Surroundings surroundings) {
        this.surroundings = surroundings;
    }

    public static void main(String[] args) {
        // The launcher can see whether stdout is a terminal; System.console() answers differently by Java version.
        boolean terminal = Boolean.getBoolean("podplan.terminal");
        // Libraries fold case and format numbers in the default locale.
        Locale.setDefault(Locale.ROOT);
        // Otherwise picocli opens every jar in search of Groovy, and loads converters for types that no option has.
        System.setProperty("picocli.disable.closures", "true");
        System.setProperty("picocli.converters.excludes", "java.sql.*,java.time.*");
        PrintWriter err = writer(FileDescriptor.err);
        Thread interrupted =
                new Thread(() -> err.println((terminal ? "\n" : "") + "Interrupted. No file was left half written."));
        Runtime.getRuntime().addShutdownHook(interrupted);
        int code;
        try {
            code = run(
                    new Surroundings(
                            System.in, writer(FileDescriptor.out), err, System.getenv(), Clock.systemUTC(), terminal),
                    args);
        } finally {
            withdraw(interrupted);
        }
        System.exit(code);
    }

    private static void withdraw(Thread hook) {
        try {
            Runtime.getRuntime().removeShutdownHook(hook);
        } catch (IllegalStateException e) {
            // A signal came as the command ended, and the hook is already running.
        }
    }

    static int run(Surroundings surroundings, String... args) {
        Podplan podplan = new Podplan(surroundings);
        CommandLine line = new CommandLine(podplan);
        // Reading a command's annotations is slow, so only the one asked for is loaded.
        Map<String, Supplier<Object>> commands = commands();
        commands.forEach((name, command) -> {
            if (args.length == 0
                    || name.equals(args[0])
                    || !commands.containsKey(args[0])
                    || args[0].equals("completion")) {
                line.addSubcommand(name, command.get());
            }
        });
        line.setOut(surroundings.out())
                .setErr(surroundings.err())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExpandAtFiles(false)
                .setColorScheme(CommandLine.Help.defaultColorScheme(CommandLine.Help.Ansi.OFF))
                .setParameterExceptionHandler((misuse, given) -> podplan.misused(misuse))
                .setExecutionExceptionHandler((failure, command, parsed) -> failed(failure, surroundings));
        int code;
        try {
            code = line.execute(args.length == 0 ? new String[] {"--help"} : args);
        } catch (VirtualMachineError e) {
            code = failed(e, surroundings);
        }
        if (surroundings.out().checkError()) {
            surroundings.error("the output is incomplete: stdout was closed, or its disk is full.");
            code = code == ExitCode.BUG ? code : ExitCode.BAD_INPUT;
        }
        surroundings.err().flush();
        return code;
    }

    /** In the order that help lists them. */
    private static Map<String, Supplier<Object>> commands() {
        Map<String, Supplier<Object>> commands = new LinkedHashMap<>();
        commands.put("plan", PlanCommand::new);
        commands.put("simulate", SimulateCommand::new);
        commands.put("reserve", ReserveCommand::new);
        commands.put("afford", AffordCommand::new);
        commands.put("compare", CompareCommand::new);
        commands.put("sweep", SweepCommand::new);
        commands.put("estimate", EstimateCommand::new);

        commands.put("backtest", BacktestCommand::new);

        commands.put("prices", PricesCommand::new);

        commands.put("init", InitCommand::new);
        commands.put("calibrate", CalibrateCommand::new);
        commands.put("track", TrackCommand::new);
        commands.put("serve", ServeCommand::new);
        commands.put("completion", picocli.AutoComplete.GenerateCompletion::new);
        return commands;
    }

    Surroundings surroundings() {
        return surroundings;
    }

    private int misused(CommandLine.ParameterException misuse) {
        surroundings.error(String.valueOf(misuse.getMessage()));
        CommandLine.UnmatchedArgumentException.printSuggestions(misuse, surroundings.err());
        surroundings
                .err()
                .println("See " + misuse.getCommandLine().getCommandSpec().qualifiedName() + " --help.");
        return ExitCode.BAD_INPUT;
    }

    /** Says what went wrong, and returns the exit code. A failure on another thread arrives wrapped. */
    static int failed(Throwable thrown, Surroundings surroundings) {
        for (Throwable failure = thrown; failure != null; failure = failure.getCause()) {
            List<String> messages = messages(failure);
            if (!messages.isEmpty()) {
                messages.forEach(surroundings::error);
                return failure instanceof AwsException ? ExitCode.AWS_FAILED : ExitCode.BAD_INPUT;
            }
        }
        surroundings.error("this is a bug in podplan. Please report it with your input and the lines below.");
        thrown.printStackTrace(surroundings.err());
        return ExitCode.BUG;
    }

    /** Empty where the failure is not one that a user can put right. */
    private static List<String> messages(Throwable failure) {
        if (failure instanceof BadInputException bad) {
            return Stream.concat(
                            bad.problems().stream().limit(MOST_PROBLEMS_SHOWN).map(Problem::toString),
                            bad.problems().size() > MOST_PROBLEMS_SHOWN
                                    ? Stream.of("there are more problems than these " + MOST_PROBLEMS_SHOWN
                                            + ". Fix them to see the rest.")
                                    : Stream.empty())
                    .toList();
        }
        if (failure instanceof InfeasibleException infeasible) {
            return List.of(infeasible.key() + ": " + failure.getMessage());
        }
        if (failure instanceof InvalidPathException path) {
            return List.of(Words.quoted(path.getInput()) + " cannot be a path here: " + path.getReason() + ".");
        }
        if (failure instanceof OutOfMemoryError) {
            return List.of("out of memory. Ask for fewer runs or points, or allow more with PODPLAN_JAVA_OPTS=-Xmx4g.");
        }
        return failure instanceof WriteFailedException || failure instanceof AwsException
                ? List.of(String.valueOf(failure.getMessage()))
                : List.of();
    }

    private static PrintWriter writer(FileDescriptor stream) {
        return new PrintWriter(new OutputStreamWriter(new FileOutputStream(stream), StandardCharsets.UTF_8), true);
    }
}
