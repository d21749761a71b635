package dev.podplan.benchmarks.internal;

import dev.podplan.serve.internal.RequestLimits;
import dev.podplan.serve.internal.Server;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.lang.management.ManagementFactory;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** A warm server against the command, on the README's scenario; and the server's heap over many requests. */
@BenchmarkMode(Mode.SingleShotTime)
@OutputTimeUnit(TimeUnit.SECONDS)
@Fork(value = 1, jvmArgs = "-XX:+UseSerialGC")
public class ServeBenchmark {
    private static final Path ROOT = Path.of("../..");
    private static final Path SCENARIO = ROOT.resolve("scenarios/examples/llama-70b.yaml");

    /** A server as the command starts it, with a client. No two requests are alike, so no stored answer could serve. */
    @State(Scope.Benchmark)
    @SuppressWarnings("NullAway.Init")
    public static class Served {
        private final HttpClient client =
                HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
        private Server server;
        private int requests;

        @Setup
        public void start() {
            server = Server.start(new Server.Options(
                    SCENARIO.resolveSibling(""),
                    0,
                    Path.of("home"),
                    Clock.systemUTC(),
                    Runtime.getRuntime().availableProcessors(),
                    RequestLimits.USUAL,
                    new PrintWriter(new OutputStreamWriter(System.err, StandardCharsets.UTF_8))));
        }

        @TearDown
        public void stop() {
            server.close();
        }

        /** With a new seed, and a few more tokens than the last. */
        String plan(String scenario, long tokens) throws IOException, InterruptedException {
            URI address = URI.create(server.address());
            requests++;
            HttpResponse<String> reply = client.send(
                    HttpRequest.newBuilder(address.resolve("/api/v1/plan?set=seed=" + requests
                                    + "&set=jobs.pretrain.tokens=" + (tokens + requests * 5_000_000L)))
                            .header(
                                    "Authorization",
                                    "Bearer " + address.getQuery().substring("token=".length()))
                            .POST(HttpRequest.BodyPublishers.ofString(scenario))
                            .build(),
                    HttpResponse.BodyHandlers.ofString());
            if (reply.statusCode() != 200) {
                throw new IllegalStateException(reply.body());
            }
            return reply.body();
        }
    }

    /** The heap in use after a collection, in KiB, after so many requests. */
    @State(Scope.Thread)
    @AuxCounters(AuxCounters.Type.EVENTS)
    public static class Heap {
        public long kibAfter0100;
        public long kibAfter0600;
        public long kibAfter1100;
    }

    /** The first call builds the program, if that is needed. */
    @Benchmark
    @Warmup(iterations = 1)
    @Measurement(iterations = 10)
    public void command() throws IOException, InterruptedException {
        Process process = new ProcessBuilder(ROOT.resolve("podplan").toString(), "plan", SCENARIO.toString())
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        if (process.waitFor() != 0) {
            throw new IllegalStateException("podplan plan failed");
        }
    }

    @Benchmark
    @Warmup(iterations = 50)
    @Measurement(iterations = 30)
    public String warmPlan(Served served) throws IOException, InterruptedException {
        return served.plan(Files.readString(SCENARIO), 100_000_000_000L);
    }

    @Benchmark
    @Warmup(iterations = 0)
    @Measurement(iterations = 1)
    public void memory(Served served, Heap heap) throws IOException, InterruptedException {
        heap.kibAfter0100 = heapAfter(100, served);
        heap.kibAfter0600 = heapAfter(500, served);
        heap.kibAfter1100 = heapAfter(500, served);
    }

    private static long heapAfter(int requests, Served served) throws IOException, InterruptedException {
        for (int i = 0; i < requests; i++) {
            served.plan(
                    "{deadline: 20d, runs: 200, cluster: {nodes: [2, 4]}, jobs: [{model: llama-3.1-8b}]}",
                    10_000_000_000L);
        }
        // The serial collector leaves dead objects in place on three collections in four.
        for (int i = 0; i < 4; i++) {
            ManagementFactory.getMemoryMXBean().gc();
        }
        return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed() >> 10;
    }
}
