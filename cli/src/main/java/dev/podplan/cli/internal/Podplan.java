package dev.podplan.cli.internal;

import dev.podplan.engine.internal.evidence.InfeasibleException;
import dev.podplan.reports.internal.document.Version;
import dev.podplan.reports.internal.files.WriteFailedException;
import dev.podplan.reports.internal.format.Terminal;
import dev.podplan.scenarios.internal.aws.AwsException;
import dev.podplan.scenarios.internal.input.BadInputException;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.time.Clock;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Supplier;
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
    private final Surroundings surroundings;

    private Podplan(Surroundings surroundings) {
        this.surroundings = surroundings;
    }

    public static void main(String[] args) {
        // The launcher can see whether stdout is a terminal; System.console() answers differently by Java version.
        boolean terminal = Boolean.getBoolean("podplan.terminal");
        System.exit(run(
                new Surroundings(
                        writer(FileDescriptor.out),
                        writer(FileDescriptor.err),
                        System.getenv(),
                        Clock.systemUTC(),
                        terminal),
                args));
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
        int code = line.setOut(surroundings.out())
                .setErr(surroundings.err())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExpandAtFiles(false)
                .setColorScheme(CommandLine.Help.defaultColorScheme(CommandLine.Help.Ansi.OFF))
                .setParameterExceptionHandler((misuse, given) -> podplan.misused(misuse))
                .setExecutionExceptionHandler((failure, command, parsed) -> podplan.failed(failure))
                .execute(args.length == 0 ? new String[] {"--help"} : args);
        if (surroundings.out().checkError()) {
            surroundings.error("the output is incomplete: stdout was closed, or its disk is full.");
            code = ExitCode.BAD_INPUT;
        }
        surroundings.err().flush();
        return code;
    }

    /** In the order that help lists them. */
    private static Map<String, Supplier<Object>> commands() {
        Map<String, Supplier<Object>> commands = new LinkedHashMap<>();
        // plan

        // backtest

        // prices

        // init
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

    private int failed(Exception failure) {
        String message = String.valueOf(failure.getMessage());
        if (failure instanceof BadInputException bad) {
            bad.problems().forEach(problem -> surroundings.error(problem.toString()));
        } else if (failure instanceof InfeasibleException infeasible) {
            surroundings.error(infeasible.key() + ": " + message);
        } else if (failure instanceof WriteFailedException || failure instanceof AwsException) {
            surroundings.error(message);
        } else {
            surroundings.error("this is a bug in podplan. Please report it with your input and the lines below.");
            failure.printStackTrace(surroundings.err());
            return ExitCode.BUG;
        }
        return failure instanceof AwsException ? ExitCode.AWS_FAILED : ExitCode.BAD_INPUT;
    }

    private static PrintWriter writer(FileDescriptor stream) {
        return new PrintWriter(new OutputStreamWriter(new FileOutputStream(stream), StandardCharsets.UTF_8), true);
    }
}
