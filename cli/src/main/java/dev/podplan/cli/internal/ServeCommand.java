package dev.podplan.cli.internal;

import dev.podplan.scenarios.internal.input.Quantities;
import dev.podplan.serve.internal.Opener;
import dev.podplan.serve.internal.RequestLimits;
import dev.podplan.serve.internal.Server;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

@Command(
        name = "serve",
        description = "Ask what-ifs in a browser, or through a JSON API, on this machine only.",
        footerHeading = "%nExamples:%n",
        footer = {"  podplan serve", "  podplan serve scenario.yaml --port 8787 --no-browser"})
final class ServeCommand implements Callable<Integer> {
    @ParentCommand
    private Podplan podplan;

    @Parameters(
            arity = "0..1",
            paramLabel = "SCENARIO",
            description = "A scenario to open, or a folder. Only files under its folder are read (default: this one).")
    private Path served = Path.of(".");

    @Option(
            names = "--port",
            paramLabel = "N",
            description = "The port on 127.0.0.1. The default, 0, picks a free one.")
    private String port = "0";

    @Option(names = "--no-browser", description = "Only print the address.")
    private boolean noBrowser;

    @Mixin
    private ThreadOptions cores;

    @Override
    public Integer call() {
        Surroundings surroundings = podplan.surroundings();
        try (Server server = Server.start(new Server.Options(
                served,
                OptionValues.parse("--port", port, Quantities.integer(0, 65_535)),
                surroundings.home(),
                surroundings.clock(),
                cores.threads(),
                RequestLimits.USUAL,
                surroundings.err()))) {
            Runtime.getRuntime().addShutdownHook(new Thread(server::close));
            surroundings.out().println(server.address());
            surroundings.out().flush();
            surroundings
                    .err()
                    .println(surroundings
                            .screen()
                            .note(
                                    "serving",
                                    server.folder() + ". Keep the address to yourself. Ctrl-C stops the server."));
            if (!noBrowser) {
                Opener.open(server.address(), surroundings.environment());
            }
            server.awaitClose();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        return ExitCode.DONE;
    }
}
