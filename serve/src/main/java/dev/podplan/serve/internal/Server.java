package dev.podplan.serve.internal;

import dev.podplan.api.internal.FileAccess;
import dev.podplan.api.internal.PlanningService;
import dev.podplan.scenarios.internal.input.BadInputException;
import dev.podplan.scenarios.internal.input.Location;
import dev.podplan.scenarios.internal.input.TextFiles;
import io.javalin.Javalin;
import io.javalin.compression.CompressionStrategy;
import io.javalin.config.JavalinConfig;
import io.javalin.config.SizeUnit;
import io.javalin.http.Context;
import io.javalin.http.HttpResponseException;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.StandardProtocolFamily;
import java.nio.channels.ServerSocketChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.jetty.server.Connector;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.ServerConnector;

/** The page and the API on a port of 127.0.0.1. */
public final class Server implements AutoCloseable {
    private final Options options;
    private final ServerSocketChannel socket;
    private final List<Assets.Asset> assets = Assets.all();
    private final Guard guard =
            new Guard(Stream.concat(assets.stream().map(Assets.Asset::path), Stream.of(PageRoutes.FRAME))
                    .collect(Collectors.toSet()));
    private final CountDownLatch closed = new CountDownLatch(1);
    private final PlanningService service;
    private final Gate gate;
    private final Answers answers;
    private final Folder folder;
    private final Session session;
    private final Javalin http;

    /**
     * How to serve.
     *
     * @param served a folder, or a scenario, which is then opened and whose folder is served
     * @param port 0 for any that is free
     * @param home holds the user's updated prices
     * @param log where bugs are written
     */
    public record Options(
            Path served, int port, Path home, Clock clock, int threads, RequestLimits limits, PrintWriter log) {}

    private Server(Options options, Path root, ServerSocketChannel socket) {
        this.options = options;
        this.socket = socket;
        this.service =
                new PlanningService(options.home(), options.clock(), options.threads(), new FileAccess.Under(root));
        this.gate = new Gate(options.limits());
        this.answers = new Answers(service, options.limits().time(), options.log());
        this.folder = new Folder(root, service);
        this.session = new Session(service, folder, answers);
        this.http = Javalin.create(this::configure);
    }

    /** Throws {@link BadInputException} where the scenario cannot be read or the port cannot be had. */
    public static Server start(Options options) {
        Path served;
        try {
            served = options.served().toRealPath();
        } catch (IOException e) {
            throw TextFiles.unreadable(options.served(), e);
        }
        boolean isFolder = Files.isDirectory(served);
        Server server = new Server(options, isFolder ? served : served.resolveSibling(""), listen(options.port()));
        try {
            server.http.start();
            if (!isFolder) {
                server.session.openFirst(served.toString());
            }
            return server;
        } catch (RuntimeException e) {
            server.close();
            throw e;
        }
    }

    /** An IPv4 socket, so that ss and netstat show plainly that it is on 127.0.0.1. */
    private static ServerSocketChannel listen(int port) {
        try {
            return ServerSocketChannel.open(StandardProtocolFamily.INET)
                    .bind(new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), port));
        } catch (IOException e) {
            throw new BadInputException(
                    new Location("--port", 0),
                    "",
                    port + " is in use or not allowed. Choose another, or 0 for any that is free.");
        }
    }

    private Connector connector(org.eclipse.jetty.server.Server jetty, HttpConfiguration settings) {
        // One thread to accept and one to select, however many cores a login node has.
        ServerConnector connector = new ServerConnector(jetty, 1, 1, new HttpConnectionFactory(settings));
        try {
            connector.open(socket);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return connector;
    }

    /** With the token. */
    public String address() {
        return "http://127.0.0.1:" + boundTo().getPort() + "/?token=" + guard.token();
    }

    /** As the operating system has it. */
    InetSocketAddress boundTo() {
        return (InetSocketAddress) socket.socket().getLocalSocketAddress();
    }

    public Path folder() {
        return folder.root();
    }

    public void awaitClose() throws InterruptedException {
        closed.await();
    }

    /** Stops all work. A save that is under way is finished first. */
    @Override
    public void close() {
        gate.close();
        answers.close();
        folder.close();
        http.stop();
        service.close();
        closed.countDown();
    }

    private void configure(JavalinConfig config) {
        RequestLimits limits = options.limits();
        config.startup.showJavalinBanner = false;
        config.startup.showOldJavalinVersionWarning = false;
        config.startup.startupWatcherEnabled = false;
        config.jetty.addConnector(this::connector);
        config.jetty.multipartConfig.maxTotalRequestSize(limits.dropBytes(), SizeUnit.BYTES);
        // Or else dropped files would pass through the shared temporary folder.
        config.jetty.multipartConfig.maxInMemoryFileSize(limits.dropBytes(), SizeUnit.BYTES);
        config.http.maxRequestSize = limits.bodyBytes();
        config.http.prefer405over404 = true;
        config.http.compressionStrategy = CompressionStrategy.NONE;

        config.routes.before(guard::check);
        config.routes.post(JsonApi.PATH, new JsonApi(service, folder.root(), gate, limits)::answer);
        new PageRoutes(service, folder, session, answers, gate, limits).addTo(config.routes);
        for (Assets.Asset asset : assets) {
            config.routes.get(
                    asset.path(),
                    request -> request.contentType(asset.type() + "; charset=utf-8")
                            .result(asset.text().getBytes(StandardCharsets.UTF_8)));
        }
        config.routes.exception(Exception.class, this::refuse);
        config.routes.exception(HttpResponseException.class, this::refuse);
    }

    private void refuse(Exception failure, Context request) {
        Refusal refusal = Refusal.of(failure, options.log());
        request.status(refusal.status());
        if (request.path().startsWith("/api/")) {
            JsonApi.refuse(request, refusal);
        } else {
            request.contentType("text/plain; charset=utf-8").result(refusal.getMessage() + "\n");
        }
    }
}
