package dev.podplan.serve.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.podplan.scenarios.internal.input.BadInputException;
import io.javalin.http.HttpStatus;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What makes the server safe on a machine that others use. */
@DisabledOnOs(OS.WINDOWS)
@Timeout(120)
class GuardsTest {
    private static final String SECRET = "not-for-the-page";
    private static final int BODY = 4000;

    @TempDir
    static Path top;

    private static Path folder;
    private static Served served;
    private static Client client;

    @BeforeAll
    static void start() throws IOException {
        folder = Files.createDirectory(top.resolve("served"));
        Path outside = Files.createDirectory(top.resolve("served-not"));
        Files.writeString(outside.resolve("config.json"), "jobs: " + SECRET + "\n" + SECRET + ": [\n");
        Files.createSymbolicLink(folder.resolve("link.json"), outside.resolve("config.json"));
        Files.createSymbolicLink(folder.resolve("broken.json"), outside.resolve("missing.json"));
        Files.createSymbolicLink(folder.resolve("door"), outside);
        Files.createSymbolicLink(folder.resolve(Folder.DROPPED), outside);
        Files.createSymbolicLink(
                Files.createDirectory(folder.resolve("model")).resolve("config.json"), outside.resolve("config.json"));
        served = Served.at(folder, new RequestLimits(BODY, 2 * BODY, 2, 8, Duration.ofMinutes(1)));
        client = served.client();
    }

    @AfterAll
    static void stop() {
        served.close();
    }

    @Test
    void listensOnLoopbackOnly() {
        assertThat(served.server().boundTo().getAddress().getHostAddress()).isEqualTo("127.0.0.1");
        assertThat(client.api("estimate", Served.SMALL).status()).isEqualTo(200);
    }

    @ParameterizedTest
    @CsvSource({
        "POST,/api/v1/plan",
        "GET,/",
        "GET,/?token=",
        "GET,/page/view",
        "GET,/page/scenarios",
        "GET,/page/report.html",
        "POST,/page/save",
        "POST,/page/drop",
        "GET,/page.js/../page/view",
        "GET,/nowhere"
    })
    void needsTheToken(String method, String path) {
        for (String given :
                List.of("", "Bearer", "Bearer x", "Basic " + client.token(), "Bearer " + client.token() + "0")) {
            Client.Reply reply = client.with("Authorization", given).send(method, path, "");

            assertThat(reply.status()).as(given).isEqualTo(401);
            assertThat(reply.body()).doesNotContain(client.token());
        }
    }

    @Test
    void theTokenInAnAddressOpensThePageAloneAndSetsNoCookie() {
        Client bare = client.with("Authorization", "");
        Client.Reply page = bare.send("GET", "/?token=" + client.token(), "");

        assertThat(page.status()).isEqualTo(200);
        assertThat(page.headers())
                .doesNotContainIgnoringCase("Set-Cookie")
                .contains(
                        "Content-Security-Policy: default-src 'none'",
                        "frame-ancestors 'none'",
                        "Referrer-Policy: no-referrer")
                .doesNotContain("unsafe-", "Access-Control");
        assertThat(page.body())
                .doesNotContain(client.token())
                .isEqualTo(bare.send("GET", PageRoutes.FRAME, "").body());
        assertThat(bare.api("plan?token=" + client.token(), Served.SMALL).status())
                .isEqualTo(401);
    }

    @ParameterizedTest
    @CsvSource({
        "Host,localhost:PORT,200",
        "Host,localhost:9000,200",
        "Host,other.example:PORT,403",
        "Host,127.0.0.1.other.example:PORT,403",
        "Host,localhost.other.example,403",
        "Origin,http://127.0.0.1:PORT,200",
        "Origin,http://localhost:PORT,200",
        "Origin,http://127.0.0.1:1,403",
        "Origin,http://127.0.0.1,403",
        "Origin,http://other.example:PORT,403",
        "Origin,null,403"
    })
    void checksHostAndOrigin(String header, String value, int status) {
        Client other = client.with(header, value.replace("PORT", Integer.toString(client.port())));

        assertThat(other.api("estimate", Served.SMALL).status()).isEqualTo(status);
        assertThat(other.send("GET", PageRoutes.FRAME, "").status()).isEqualTo(status);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "jobs.pretrain.model=FILE",
                "purchase.offerings=FILE",
                "purchase.owned=FILE",
                "purchase.offerings=[FILE,{id:%20a}]",
                "failures.trace.file=FILE",
                "spot.trace.file=FILE&set=purchase.options=spot",
                "prices.spot_history=FILE&set=purchase.options=spot",
                "jobs.pretrain.measured={nodes:%202,step_time:%209s,model:%20FILE}"
            })
    void noKeyReadsAFileOutsideOrTellsWhetherItIsThere(String change) {
        for (String file : List.of(
                "../served-not/config.json",
                "../served-not/missing.json",
                top + "/served-not/config.json",
                "link.json",
                "broken.json",
                "door/config.json",
                "door/../served-not/config.json")) {
            String query = change.replace("FILE", file)
                    .replace("{", "%7B")
                    .replace("}", "%7D")
                    .replace("[", "%5B")
                    .replace("]", "%5D");
            Client.Reply reply = client.api("plan?set=" + query, Served.SMALL);

            assertThat(reply.status()).as(file).isEqualTo(400);
            assertThat(reply.body()).as(file).contains("lies outside").doesNotContain(SECRET);
        }
    }

    @Test
    void aModelsFolderMayNotLeadOutsideEither() {
        assertThat(client.api("plan", Served.SMALL.replace("llama-3.1-8b", "./model"))
                        .body())
                .contains("lies outside");
    }

    @Test
    void thePageNeitherReadsNorWritesOutside() throws IOException {
        client.set("yaml", Served.SMALL);
        for (String file : List.of("link.json", "door/config.json", "../served-not/config.json")) {
            assertThat(client.act("open", file).body()).contains("lies outside").doesNotContain(SECRET);
            assertThat(client.act("save", file).body()).containsAnyOf("lies outside", "without a folder");
        }
        assertThat(client.act("save", "broken.json").body()).contains("lies outside");
        assertThat(client.drop("log.csv", "step,step_seconds\n1,2\n").body()).contains("lies outside");
        assertThat(client.send("GET", "/page/scenarios", "").body()).doesNotContain("link.json", "config.json");

        assertThat(top.resolve("served-not").toFile().list()).containsExactly("config.json");
        assertThat(Files.readString(top.resolve("served-not/config.json"))).contains(SECRET);
    }

    @Test
    void refusesLargeBodiesWhetherOrNotTheySayTheirLength() {
        String full = Served.SMALL + "#".repeat(BODY - Served.SMALL.length());
        Client chunked = client.with("Content-Length", "").with("Transfer-Encoding", "chunked");

        assertThat(client.api("estimate", full).status()).isEqualTo(200);
        assertThat(List.of(
                        client.api("estimate", full + "#"),
                        client.api("estimate", full.repeat(2000)),
                        chunked.api("estimate", chunk(full + "#")),
                        client.set("yaml", full),
                        chunked.send("POST", "/page/set", chunk("field=yaml&value=" + "a".repeat(BODY))),
                        client.drop("a.log", full + full)))
                .extracting(Client.Reply::status)
                .containsOnly(413);
        assertThat(chunked.send("POST", "/page/drop", chunk("a")).status())
                .as("files of no stated length")
                .isEqualTo(411);
    }

    @Test
    void workEndsAtItsTimeLimit() {
        try (Served hasty = Served.at(folder, new RequestLimits(BODY, BODY, 1, 1, Duration.ofMillis(200)))) {
            Client.Reply reply = hasty.client().api("simulate", Served.ENDLESS);
            hasty.client().set("yaml", Served.ENDLESS);

            assertThat(reply.status()).isEqualTo(503);
            assertThat(List.of(reply.body(), hasty.client().settled()))
                    .allMatch(text -> text.contains("stopped at the limit"));
            assertThat(hasty.client().token()).isNotEqualTo(client.token());
        }
    }

    @Test
    void oneRequestRunsOneWaitsAndTheThirdIsTurnedAway() throws InterruptedException {
        Gate gate = new Gate(new RequestLimits(BODY, BODY, 1, 2, Duration.ofMinutes(1)));
        Semaphore entered = new Semaphore(0);
        CompletableFuture<Boolean> finish = new CompletableFuture<>();
        AtomicBoolean ranAfterTheFirst = new AtomicBoolean();
        Thread first = new Thread(() -> gate.through(work -> {
            entered.release();
            return finish.join();
        }));
        Thread second = new Thread(() -> gate.through(work -> ranAfterTheFirst.getAndSet(finish.isDone())));
        first.start();
        entered.acquire();
        second.start();
        while (second.isAlive() && second.getState() != Thread.State.WAITING) {
            Thread.onSpinWait();
        }

        assertThatThrownBy(() -> gate.through(work -> "third"))
                .isInstanceOfSatisfying(
                        Refusal.class, refusal -> assertThat(refusal.status()).isEqualTo(HttpStatus.TOO_MANY_REQUESTS));
        finish.complete(true);
        second.join();
        assertThat(ranAfterTheFirst).isTrue();
        assertThat(gate.<String>through(work -> "fourth")).isEqualTo("fourth");
    }

    @Test
    void aPortThatIsTakenIsBadInput() {
        assertThatThrownBy(() -> Server.start(new Server.Options(
                        folder,
                        client.port(),
                        folder,
                        Clock.systemUTC(),
                        1,
                        RequestLimits.USUAL,
                        new PrintWriter(Writer.nullWriter()))))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("--port: " + client.port() + " is in use");
    }

    @Test
    void theBrowserIsGivenAPrivateFileAndNotTheToken() throws Exception {
        Path said = top.resolve("arguments");
        Path browser = Files.writeString(
                top.resolve("browser"),
                "#!/bin/sh\necho \"$@\" > '" + said + ".new' && mv '" + said + ".new' '" + said + "'\n");
        assertThat(browser.toFile().setExecutable(true)).isTrue();

        Opener.open(served.server().address(), Map.of("BROWSER", browser.toString()));
        while (!Files.exists(said)) {
            Thread.sleep(10);
        }

        assertThat(said).content().doesNotContain(client.token());
        Path file = Path.of(URI.create(Files.readString(said).strip()));
        assertThat(file).content().contains(served.server().address());
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                .isEqualTo("rw-------");
    }

    private static String chunk(String body) {
        return Integer.toHexString(body.length()) + "\r\n" + body + "\r\n0\r\n\r\n";
    }
}
