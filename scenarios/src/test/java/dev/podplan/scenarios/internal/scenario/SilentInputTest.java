package dev.podplan.scenarios.internal.scenario;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.podplan.engine.internal.Shared;
import dev.podplan.engine.internal.evidence.Warning;
import dev.podplan.scenarios.internal.prices.PriceBook;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A value that is unlikely to be meant is questioned, and a key that changes nothing is named. */
class SilentInputTest {
    private static final String BASE = """
            start: 2027-01-11T11:30Z
            jobs: [{name: j, model: llama-3.1-8b, tokens: 50B, sequence_length: 8192, global_batch: 512}]
            cluster: {nodes: 4}
            """;
    private static final String OFFERING =
            "{id: q, upfront: %s, instance: p5, nodes: 4, start: 2027-01-12T11:30Z, end: 2027-01-15T11:30Z}";

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            prices.on_demand=8.26                       | prices.on_demand is $8.26
            prices.on_demand=10320                      | prices.on_demand is $10,320
            prices.on_demand=66,048                     | prices.on_demand is $66,048
            prices.training_plan=6.9                    | prices.training_plan is $6.90
            prices.storage=600                          | prices.storage is $600
            jobs.j.measured={nodes: 4, step_time: 2s}   | of the GPUs' peak speed
            jobs.j.measured={nodes: 4, step_time: 5h}   | of the GPUs' peak speed
            start=2025-12-25                            | start is 365 days in the past
            currency={code: USD, per_usd: 150}          | one US dollar 150 USD
            failures.rate=0.004                         | in 1000 node-days
            failures.restart=9h                         | failures.restart is 9 h
            jobs.j.tokens=200                           | fits in one step
            tax=80%                                     | tax is 80%
            confidence=10%                              | confidence is 10%
            """)
    void theImplausibleIsQuestioned(String setting, String words) {
        assertThat(messages("implausible-value", setting))
                .singleElement()
                .asString()
                .contains(words);
    }

    @Test
    void aFeeFarFromTheListRateIsQuestioned() {
        assertThat(messages("implausible-value", "purchase.offerings=[" + OFFERING.formatted("15.6") + "]"))
                .singleElement()
                .asString()
                .contains("offering q");
        assertThat(messages("implausible-value", "purchase.offerings=[" + OFFERING.formatted("15600") + "]"))
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            prices.spot=20                                           | prices.spot
            spot.life=3h                                             | spot.life
            spot.fallback=3h                                         | spot.fallback
            purchase.options=on-demand;purchase.days=4               | purchase.days
            purchase.options=on-demand;purchase.lead_time=4d         | purchase.lead_time
            purchase.quota.spot=4                                    | purchase.quota.spot
            failures.rollback_steps=5                                | failures.rollback_steps
            failures.fast_restart=1m                                 | failures.fast_restart
            failures.resume=auto;failures.working_hours=Mon-Fri 9-5  | failures.working_hours
            cluster.resize_time=5m                                   | cluster.resize_time
            jobs.j.checkpoint.durable_every=1h                       | jobs.j.checkpoint.durable_every
            prices.ebs=0.08                                          | prices.ebs
            discounts.spot=5%                                        | discounts.spot
            prices=[{region: us-east-9, on_demand: 60}]              | block 1 of prices
            region=us-east-1,us-west-2;prices=[{region: us-west-2, on_demand: 60}, {region: us-east-9, on_demand: 60}] | block 2 of prices
            prices=[{on_demand: 60}, {on_demand: 61}]                | the earlier prices.on_demand
            """)
    void aKeyWithNoEffectIsNamed(String settings, String key) {
        assertThat(messages("keys-ignored", settings.split(";", -1)))
                .singleElement()
                .asString()
                .endsWith(": " + key + ".");
    }

    @Test
    void offeringsWithoutAReservationToBuyAreNamed() {
        assertThat(messages(
                        "keys-ignored",
                        "purchase.options=on-demand",
                        "purchase.offerings=[" + OFFERING.formatted("15600") + "]"))
                .containsExactly("No effect, since purchase.options allows no reservation: purchase.offerings.");
    }

    @Test
    void aKeyThatOneOfSeveralSitesUsesIsNotNamed() {
        assertThat(messages(
                        "keys-ignored",
                        "cluster.platform=hyperpod-slurm,hyperpod-eks",
                        "jobs.j.checkpoint.durable_every=1h"))
                .isEmpty();
    }

    @Test
    void theExamplesDrawNeitherWarning() throws IOException {
        try (Stream<Path> files = Files.list(Shared.root().resolve("scenarios/examples"))) {
            assertThat(files.filter(file -> file.toString().endsWith(".yaml"))
                            .flatMap(file -> warnings(ScenarioSource.of(file)))
                            .map(Warning::code))
                    .doesNotContain("keys-ignored", "implausible-value");
        }
    }

    @Test
    void tooManyOfferingsAreRefused() {
        String offerings = IntStream.range(0, 2001)
                .mapToObj(i -> OFFERING.formatted(15_000 + i))
                .collect(Collectors.joining(", ", "[", "]"));

        assertThatThrownBy(() -> messages("", "purchase.offerings=" + offerings))
                .hasMessageContaining("limit of 2,000 reservations");
    }

    @Test
    void aConfinedScenarioOpensNoFileOutside() {
        ScenarioSource confined = ScenarioSource.of(BASE, "test.yaml", Path.of("inside"))
                .confinedTo(file -> !file.toString().contains(".."));

        for (String key : List.of("purchase.offerings", "jobs.j.model", "failures.trace.file")) {
            assertThatThrownBy(() -> warnings(confined.set(key, "../outside.json", "--set")))
                    .hasMessageContaining("lies outside");
        }
    }

    private static List<String> messages(String code, String... settings) {
        ScenarioSource source = ScenarioSource.of(BASE, "test.yaml", Path.of(""));
        for (String setting : settings) {
            source = source.set(setting, "--set");
        }
        return warnings(source)
                .filter(warning -> warning.code().equals(code))
                .map(Warning::message)
                .distinct()
                .toList();
    }

    private static Stream<Warning> warnings(ScenarioSource source) {
        return new ScenarioReader(PriceBook.bundled(), Instant.parse("2026-12-25T09:00:00Z"))
                .read(source).sites().stream().flatMap(site -> site.warnings().stream());
    }
}
