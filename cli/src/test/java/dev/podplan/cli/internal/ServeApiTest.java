package dev.podplan.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.podplan.scenarios.internal.input.Documents;
import dev.podplan.scenarios.internal.input.Node;
import dev.podplan.serve.internal.Client;
import dev.podplan.serve.internal.RequestLimits;
import dev.podplan.serve.internal.Served;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The JSON API against the command line. */
class ServeApiTest {
    private static final Path ROOT = Path.of(System.getProperty("podplan.root"));

    @TempDir
    static Path folder;

    private static Served served;
    private static Client client;

    @BeforeAll
    static void start() throws IOException {
        Path examples = ROOT.resolve("scenarios/examples");
        Files.copy(examples.resolve("made-up-offerings.json"), folder.resolve("made-up-offerings.json"));
        Files.writeString(
                folder.resolve("llama-70b.yaml"), Files.readString(examples.resolve("llama-70b.yaml")) + "runs: 200\n");
        served = Served.at(folder, RequestLimits.USUAL, Run.NOW);
        client = served.client();
    }

    @AfterAll
    static void stop() {
        served.close();
    }

    @ParameterizedTest
    @CsvSource({
        "plan,name=東京,0",
        "plan,budget=10,3",
        "simulate,cluster.nodes=4,0",
        "reserve,purchase.offerings=made-up-offerings.json,0",
        "afford,budget=5k,0",
        "afford,budget=1,3",
        "estimate,cluster.nodes=4,0"
    })
    void answersWithTheCommandsOwnBytes(String command, String change, int code) throws IOException {
        Path file = Files.writeString(folder.resolve("small.yaml"), Served.SMALL);
        Run run = Run.of(command, file, "--set", change, "--format", "json");

        Client.Reply reply = client.api(command + "?set=" + change, Served.SMALL);

        assertThat(run.code()).as(run.err()).isEqualTo(code);
        assertThat(reply.status()).isEqualTo(200);
        assertThat(reply.headers()).contains("Content-Type: application/json");
        assertThat(reply.body()).isEqualTo(run.out());
    }

    @Test
    void requestsAtOnceGetTheirOwnAnswers() {
        List<String> scenarios = Stream.of(
                        "llama-3.1-8b", "qwen2.5-7b", "mistral-7b", "llama-3.2-1b", "qwen3-32b", "llama-2-7b")
                .map(model -> Served.SMALL.replace("llama-3.1-8b", model))
                .toList();

        List<CompletableFuture<String>> replies = scenarios.stream()
                .map(scenario -> CompletableFuture.supplyAsync(
                        () -> client.api("simulate", scenario).body(), task -> new Thread(task).start()))
                .toList();

        assertThat(replies.stream().map(CompletableFuture::join))
                .containsExactlyElementsOf(scenarios.stream()
                        .map(scenario -> Run.piped(scenario, "simulate", "-", "--format", "json")
                                .out())
                        .toList());
    }

    @Test
    void badInputGetsTheCommandsProblemsWithKeyAndLine() {
        String scenario = Served.SMALL.replace("20d", "soon").replace("5B", "<b>");

        Client.Reply reply = client.api("plan", scenario);

        Run json = new Run(0, reply.body(), "");
        assertThat(reply.status()).isEqualTo(400);
        assertThat(json.each("problems", "key")).containsExactly("deadline", "jobs.pretrain.tokens");
        assertThat(json.each("problems", "line")).containsExactly("3", "6");
        assertThat(Run.piped(scenario, "plan", "-").err()).contains(json.each("problems", "message"));
    }

    @ParameterizedTest
    @CsvSource({
        "POST,plan,'',400",
        "POST,plan,'{\"jobs\": [',400",
        "POST,plan?sett=a,'jobs: []',400",
        "POST,simulate,'jobs: [{model: llama-3.1-405b, tokens: 1B, nodes: 1}]',400",
        "POST,prices,'',404",
        "GET,plan,'',405"
    })
    void everyRefusalIsAListOfProblems(String method, String path, String body, int status) {
        Client.Reply reply = client.send(method, "/api/v1/" + path, body);

        assertThat(reply.status()).isEqualTo(status);
        assertThat(new Run(0, reply.body(), "").text("problems.0.message")).isNotBlank();
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void theManualsCurlExamplesRun() throws Exception {
        String script = Pattern.compile("(?s)```sh\n(.*?)```")
                .matcher(Files.readString(ROOT.resolve("docs/serve.md")))
                .results()
                .findFirst()
                .orElseThrow()
                .group(1);
        Path out = folder.resolve("replies");
        ProcessBuilder shell = new ProcessBuilder("sh", "-ec", script)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(out.toFile());
        shell.environment()
                .putAll(Map.of(
                        "PORT", Integer.toString(client.port()), "TOKEN", client.token(), "no_proxy", "127.0.0.1"));

        assertThat(shell.start().waitFor()).as(Files.readString(out)).isZero();
        assertThat(Documents.json(Files.readString(out), "replies"))
                .hasSize(5)
                .noneMatch(reply -> ((Node.Mapping) reply).entries().containsKey("problems"));
    }

    @ParameterizedTest
    @CsvSource({"missing.yaml,no such file", "--port=70000,--port"})
    void aBadStartIsBadInput(String argument, String message) {
        Run run = Run.of("serve", argument, "--no-browser");

        assertThat(run.code()).isEqualTo(ExitCode.BAD_INPUT);
        assertThat(run.err()).contains(message);
    }
}
