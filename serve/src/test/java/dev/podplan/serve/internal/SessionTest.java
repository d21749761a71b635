package dev.podplan.serve.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** What the page's actions do, without a browser. */
@Timeout(120)
class SessionTest {
    private static final Path EXAMPLES = Path.of(System.getProperty("podplan.root"), "scenarios/examples");
    private static final String CLUSTER = """
            {"ClusterName": "c", "InstanceGroups": [
              {"InstanceGroupName": "workers", "InstanceType": "ml.p5en.48xlarge", "InstanceCount": 4}]}
            """;

    @TempDir
    static Path folder;

    private static Served served;
    private static Client client;

    @BeforeAll
    static void start() {
        served = Served.at(folder, RequestLimits.USUAL);
        client = served.client();
    }

    @AfterAll
    static void stop() {
        served.close();
    }

    @BeforeEach
    void begin() {
        client.act("example", "");
    }

    @Test
    void everyExampleIsOffered() throws IOException {
        try (Stream<Path> files = Files.list(EXAMPLES)) {
            assertThat(files.filter(file -> file.toString().endsWith(".yaml"))
                            .map(file -> file.getFileName().toString()))
                    .containsExactlyInAnyOrderElementsOf(Assets.EXAMPLES.stream()
                            .map(one -> one.name() + ".yaml")
                            .toList());
        }
        assertThat(Assets.EXAMPLES).allMatch(example -> example.text().contains("jobs:"));
    }

    /** The page has one thread, so the second answer can come only if the first search gives it up. */
    @Test
    void aNewChangeCancelsTheSearchUnderWay() {
        client.set("yaml", Served.ENDLESS);
        assertThat(client.send("GET", "/page/progress", "").body()).contains("<progress", "data-action=\"stop\"");

        client.set("yaml", Served.SMALL);

        assertThat(client.settled()).contains("data-status=\"current\"", "<h1>Small</h1>");
    }

    @Test
    void stoppingKeepsTheLastAnswerAsStale() {
        client.set("yaml", Served.SMALL);
        client.settled();
        client.set("yaml", Served.ENDLESS);

        assertThat(client.act("stop", "").body())
                .contains("data-status=\"stopped\"", "data-stale=\"true\"", "<h1>Small</h1>");
    }

    @Test
    void anotherInstanceTypeLeavesTheStatedPriceBehindAndGoingBackRestoresIt() {
        String priced = Served.SMALL + "prices: {on_demand: $40}\n";
        client.set("yaml", priced);

        Client.Reply moved = client.set("instance", "p5en.48xlarge");

        assertThat(yaml(moved))
                .contains("p5en.48xlarge", "# the board meets then")
                .doesNotContain("$40");
        assertThat(moved.body()).contains("prices.on_demand ($40)");
        assertThat(yaml(client.set("instance", ""))).isEqualTo(priced);
    }

    @Test
    void undoTakesBackTheChangesToOneFieldTogether() {
        client.set("yaml", Served.SMALL);
        client.set("budget", "1");
        client.set("budget", "10k");

        assertThat(yaml(client.act("undo", ""))).isEqualTo(Served.SMALL);
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void savingOverwritesOnlyItsOwnUnchangedFile() throws IOException {
        Path own = Files.writeString(folder.resolve("own.yaml"), Served.SMALL);
        Path other = Files.writeString(folder.resolve("other.yaml"), "theirs");
        Files.setPosixFilePermissions(own, PosixFilePermissions.fromString("rw-r-----"));
        client.act("open", "own.yaml");
        client.set("deadline", "9d");

        client.act("save", "own.yaml");
        assertThat(own).hasContent(Served.SMALL.replace("20d", "9d"));
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(own)))
                .isEqualTo("rw-r-----");

        Files.writeString(own, "edited elsewhere");
        assertThat(client.act("save", "own.yaml").body()).contains("has changed on disk");
        assertThat(client.act("save", "other.yaml").body()).contains("is there already");
        assertThat(own).hasContent("edited elsewhere");
        assertThat(other).hasContent("theirs");

        client.act("save", "new.yaml");
        assertThat(folder.resolve("new.yaml")).hasContent(Served.SMALL.replace("20d", "9d"));
    }

    @Test
    void aConfigChangesOnlyItsKeysAndALaterOneLeavesEditsAlone() {
        client.set("yaml", Served.SMALL);

        assertThat(yaml(client.drop("cluster.json", CLUSTER)))
                .contains("nodes: 4", "ml.p5en.48xlarge", "tokens: 5B", "# A small run.");
        client.set("nodes", "8");

        assertThat(yaml(client.drop(
                        "train.sh", "#!/bin/sh\ntorchrun pretrain_gpt.py --seq-length 2048 --micro-batch-size 1\n")))
                .contains("nodes: 8", "sequence_length: 2048");
    }

    @Test
    void aDroppedFileStaysInItsFolderAndReplacesNone() throws IOException {
        client.set("yaml", Served.SMALL);
        String offerings = Files.readString(EXAMPLES.resolve("made-up-offerings.json"));

        client.drop("../../a, b.json", offerings);
        client.drop("../../a, b.json", offerings);
        Client.Reply third = client.drop("a, b.json", offerings.replace("made-up", "other"));

        assertThat(yaml(third)).contains("offerings: [dropped/a__b.json, dropped/2-a__b.json]");
        assertThat(third.body()).contains("data-for=\"question\" value=\"reserve\"");
        assertThat(folder.resolve("dropped/a__b.json")).hasContent(offerings);
    }

    @Test
    void aFileOfNoUseIsNotKept() {
        client.set("yaml", Served.SMALL);

        Client.Reply reply = client.drop("notes.txt", "Buy milk.");

        assertThat(reply.body()).contains("Nothing was taken from");
        assertThat(yaml(reply)).isEqualTo(Served.SMALL);
        assertThat(folder.resolve("dropped/notes.txt")).doesNotExist();
    }

    private static String yaml(Client.Reply reply) {
        return Pattern.compile("data-for=\"yaml\" value=\"([^\"]*)\"")
                .matcher(reply.body())
                .results()
                .findFirst()
                .orElseThrow()
                .group(1);
    }
}
