package dev.podplan.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;

import com.networknt.schema.InputFormat;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.podplan.engine.internal.json.Json;
import dev.podplan.reports.internal.plan.PlanDocument;
import dev.podplan.reports.internal.whatif.ComparisonDocument;
import dev.podplan.reports.internal.whatif.SweepDocument;
import dev.podplan.scenarios.internal.input.Documents;
import dev.podplan.scenarios.internal.input.Node;
import dev.podplan.scenarios.internal.input.TextFiles;
import dev.podplan.scenarios.internal.prices.PriceBook;
import dev.podplan.scenarios.internal.scenario.ScenarioReader;
import dev.podplan.scenarios.internal.scenario.ScenarioSource;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SchemaTest {
    private static final Path ROOT = Path.of(System.getProperty("podplan.root"));
    private static final Path SCHEMAS = ROOT.resolve("docs/schemas");
    private static final String CASES = "src/test/resources/cases/";

    private static final Map<String, String> GENERATED = Map.of(
            "result", ResultSchemas.of(PlanDocument.class, "podplan result", "plan", "simulate", "reserve"),
            "compare", ResultSchemas.of(ComparisonDocument.class, "podplan comparison", "compare"),
            "sweep", ResultSchemas.of(SweepDocument.class, "podplan sweep", "sweep"));

    private static final SchemaRegistry REGISTRY =
            SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12);

    /** The reader asks for a block's keys only where the block is there, so this has every block. */
    private static final String EVERY_BLOCK = """
            jobs:
              - model: {layers: 2, hidden: 64, ffn: 64, heads: 2, vocab: 100, experts: 2, experts_per_token: 1, expert_ffn: 8}
                examples: 10
                tokens_per_example: 10
                measured: [{nodes: 1, step_time: 1s, layout: {tp: 1}}]
                predicted: [{}]
              - model: {hidden: 64, vocab: 100, groups: [{layers: 1, heads: 2, ffn: 64}, {mixer: linear}]}
              - duration: 1h
            cluster: {platform: custom, hardware: {like: p5}, schedule: {}}
            failures: {trace: {}}
            spot: {trace: {}}
            purchase: {segments: [{}], owned: [{}], offerings: [{}]}
            extras: [{}]
            credits: [{}]
            currency: {}
            order: [{}]
            progress: {reservation: {}, under_way: [{}]}
            """;

    @Test
    void theScenarioSchemaHasExactlyTheKeysThatAreRead() {
        Set<String> read = new ScenarioReader(PriceBook.bundled(), Run.NOW)
                .knownKeys(new ScenarioSource(Documents.yaml(EVERY_BLOCK, "test"), Path.of(""))).stream()
                        .map(key -> key.replace(".*", ""))
                        .collect(Collectors.toCollection(TreeSet::new));
        // These say which site a block of prices is for, and are read before its other keys.
        read.addAll(List.of("prices.platform", "prices.instance", "prices.region"));
        Node schema = Documents.read(SCHEMAS.resolve("scenario.schema.json"));
        Set<String> described = new TreeSet<>();
        collectKeys(schema, "", field(schema, "$defs"), described);
        assertThat(described).as("keys of docs/schemas/scenario.schema.json").containsExactlyInAnyOrderElementsOf(read);
    }

    @Test
    void theExamplesAreValidAndAMisspeltKeyIsNot() throws IOException {
        try (Stream<Path> files = Files.list(ROOT.resolve("scenarios/examples"))) {
            assertThat(files.filter(file -> file.toString().endsWith(".yaml")))
                    .isNotEmpty()
                    .allSatisfy(file -> assertThat(scenarioErrors(TextFiles.read(file)))
                            .as(file.toString())
                            .isEmpty());
        }
        assertThat(scenarioErrors("jobs: [{model: gpt2, checkpoint: {evry: 1h}}]"))
                .anyMatch(error -> error.contains("evry"));
    }

    /** Run the tests with {@code -Dgolden.update} to write the schemas anew. */
    @ParameterizedTest
    @ValueSource(strings = {"result", "compare", "sweep"})
    void theResultSchemasAreThoseOfTheRecords(String schema) throws IOException {
        Golden.check(SCHEMAS.resolve(schema + ".schema.json"), GENERATED.get(schema));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "simulate " + CASES + "calm.yaml",
                "plan " + CASES + "calm.yaml --deadline 1h",
                "reserve " + CASES + "offerings.yaml --advice --sensitivity",
                "afford " + CASES + "calm.yaml --budget 5k",
                "plan ../scenarios/examples/p5-or-oci.yaml --nodes 16",
                "simulate ../scenarios/examples/tokyo-sft-dpo.yaml --set tax=10% --set currency={code: JPY, per_usd: 150}",
                "plan ../scenarios/examples/replan.yaml",
                "afford " + CASES + "programmes/idle.yaml --job demo --budget 120k",
                "plan ../scenarios/examples/batch-spot.yaml"
            })
    void resultsAndTheirPlansAreValid(String command) {
        Run run = json(command);
        assertThat(errors("result", run.out())).isEmpty();
        assertThat(scenarioErrors(run.text("plan_yaml"))).isEmpty();
        assertThat(errors("result", run.out().replace("\"p90\"", "\"p95\""))).isNotEmpty();
    }

    @Test
    void whatIfsAreValid() {
        assertThat(errors(
                        "compare",
                        json("compare " + CASES + "calm.yaml --change failures.rate=9")
                                .out()))
                .isEmpty();
        String sweep =
                json("sweep " + CASES + "calm.yaml --vary cluster.nodes=0,4").out();
        assertThat(errors("sweep", sweep)).isEmpty();
        assertThat(errors("sweep", sweep.replace("\"goodput\"", "\"other\""))).isNotEmpty();
    }

    private static Run json(String command) {
        return Run.of((Object[]) (command + " --runs 50 --format json").split(" (?![^{]*})", -1));
    }

    /** Through podplan's own YAML parser, since the validator's does not follow aliases. */
    private static List<String> scenarioErrors(String yaml) {
        return errors("scenario", Json.write(plain(Documents.yaml(yaml, "test"))));
    }

    private static Object plain(Node node) {
        if (node instanceof Node.Mapping mapping) {
            Map<String, Object> object = new LinkedHashMap<>();
            mapping.entries().forEach((key, value) -> object.put(key, plain(value)));
            return object;
        }
        if (node instanceof Node.Scalar scalar) {
            String text = scalar.text();
            return text.matches("\\d+(\\.\\d+)?")
                    ? Double.valueOf(text)
                    : text.matches("true|false") ? Boolean.valueOf(text) : text;
        }
        return node instanceof Node.Sequence list
                ? list.items().stream().map(SchemaTest::plain).toList()
                : null;
    }

    private static List<String> errors(String schema, String json) {
        return REGISTRY
                .getSchema(
                        GENERATED.getOrDefault(schema, TextFiles.read(SCHEMAS.resolve(schema + ".schema.json"))),
                        InputFormat.JSON)
                .validate(json, InputFormat.JSON)
                .stream()
                .map(Object::toString)
                .toList();
    }

    private static void collectKeys(Node schema, String prefix, Node definitions, Set<String> keys) {
        if (field(schema, "$ref") instanceof Node.Scalar reference) {
            collectKeys(field(definitions, reference.text().replace("#/$defs/", "")), prefix, definitions, keys);
        }
        if (field(schema, "anyOf") instanceof Node.Sequence options) {
            options.items().forEach(option -> collectKeys(option, prefix, definitions, keys));
        }
        if (field(schema, "items") instanceof Node.Mapping item) {
            collectKeys(item, prefix, definitions, keys);
        }
        if (field(schema, "properties") instanceof Node.Mapping properties) {
            properties.entries().forEach((key, value) -> {
                keys.add(prefix + key);
                collectKeys(value, prefix + key + ".", definitions, keys);
            });
        }
    }

    private static Node field(Node object, String name) {
        return ((Node.Mapping) object).entries().get(name);
    }
}
