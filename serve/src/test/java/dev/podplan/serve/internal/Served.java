package dev.podplan.serve.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;

/** A server for a test, on a fixed day. Closing it fails the test if it has met a bug. */
public record Served(Server server, Client client, StringWriter log) implements AutoCloseable {
    public static final String SMALL = """
            # A small run.
            name: Small
            deadline: 20d   # the board meets then
            runs: 100
            jobs:
              - {name: pretrain, model: llama-3.1-8b, tokens: 5B, global_batch: 512}
            cluster: {nodes: 2}
            """;

    /** Takes minutes, so it ends only by being stopped. */
    public static final String ENDLESS =
            SMALL.replace("runs: 100", "runs: 10M").replace("5B", "5T").replace("20d", "9000d");

    public static Served at(Path served, RequestLimits limits, Instant now) {
        StringWriter log = new StringWriter();
        Server server = Server.start(new Server.Options(
                served, 0, Path.of("target/home"), Clock.fixed(now, ZoneOffset.UTC), 2, limits, new PrintWriter(log)));
        return new Served(server, new Client(server.address()), log);
    }

    static Served at(Path served, RequestLimits limits) {
        return at(served, limits, Instant.parse("2026-12-25T09:00:00Z"));
    }

    @Override
    public void close() {
        server.close();
        assertThat(log.toString()).as("bugs").isEmpty();
    }
}
