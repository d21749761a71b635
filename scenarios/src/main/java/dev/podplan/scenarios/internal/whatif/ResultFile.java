package dev.podplan.scenarios.internal.whatif;

import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.podplan.engine.internal.analysis.Evidence;
import dev.podplan.engine.internal.billing.Accounting;
import dev.podplan.engine.internal.evidence.Origin;
import dev.podplan.engine.internal.evidence.Setting;
import dev.podplan.engine.internal.json.Json;
import dev.podplan.engine.internal.result.Figures;
import dev.podplan.engine.internal.result.Question;
import dev.podplan.engine.internal.result.Terms;
import dev.podplan.engine.internal.whatif.Saved;
import dev.podplan.scenarios.internal.input.BadInputException;
import dev.podplan.scenarios.internal.input.BadValueException;
import dev.podplan.scenarios.internal.input.Dates;
import dev.podplan.scenarios.internal.input.Documents;
import dev.podplan.scenarios.internal.input.Node;
import dev.podplan.scenarios.internal.input.Problems;
import dev.podplan.scenarios.internal.input.Section;
import dev.podplan.scenarios.internal.input.Words;
import dev.podplan.scenarios.internal.scenario.ScenarioSource;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The result.json of {@code plan}, {@code simulate} or {@code reserve}.
 *
 * @param plan its plan.yaml, where it has one
 */
public record ResultFile(Saved saved, Optional<ScenarioSource> plan) {

    private static final Set<String> NOT_IN_FORCE = Set.of("origins", "written_by", Setting.SET_ASIDE);

    /** What a comparison needs of a result, apart from its figures. */
    private record Rest(
            Optional<String> podplan,
            Optional<Question> command,
            long seed,
            int runs,
            Terms.StatedLimits limits,
            Optional<Accounting.Currency> currency,
            List<Assumed> assumptions,
            Optional<String> planYaml) {}

    private record Assumed(String key, String value, Origin origin) {}

    /** Empty where the document is no result, and so should be a scenario. */
    public static Optional<ResultFile> in(ScenarioSource source) {
        Section root = Section.root(source.document(), new Problems());
        if (!root.has("cost_usd")) {
            if (root.has("command") || root.has("podplan")) {
                throw new BadInputException(
                        root.location("command"),
                        "",
                        "is a result, but not of one plan. Give the result.json of plan, simulate or reserve.");
            }
            return Optional.empty();
        }
        root.get(
                "version",
                Words.TEXT.where("1"::equals, "is not a version that this podplan reads. It reads version 1."));
        root.problems().throwIfAny();
        JsonNode tree = withFee(tree(source.document()));
        Figures figures = read(tree, Figures.class, source);
        Rest rest = read(tree, Rest.class, source);
        Optional<ScenarioSource> plan = rest.planYaml()
                .map(text -> Documents.yaml(text, source.document().location().source() + " (plan_yaml)"))
                .map(source::holding);
        Saved saved = new Saved(
                rest.podplan().orElse(""),
                rest.command().orElse(Question.SIMULATE) != Question.SIMULATE,
                rest.seed(),
                rest.runs(),
                figures,
                new Terms(rest.limits(), timezone(rest, source), rest.currency()),
                settings(rest, plan));
        return Optional.of(new ResultFile(saved, plan));
    }

    private static <T> T read(JsonNode tree, Class<T> type, ScenarioSource source) {
        try {
            return Json.read(tree, type);
        } catch (JsonMappingException e) {
            throw damaged(
                    source,
                    e.getPath().stream()
                            .map(step -> Objects.requireNonNullElse(
                                    step.getFieldName(), Integer.toString(step.getIndex() + 1)))
                            .collect(Collectors.joining(".")));
        }
    }

    private static BadInputException damaged(ScenarioSource source, String key) {
        return new BadInputException(
                source.locate(key), key, "is missing, or is not as podplan writes it. Use the result as it was saved.");
    }

    /** Every value stays text, and the mapper reads it as the type of its field. */
    private static JsonNode tree(Node node) {
        if (node instanceof Node.Mapping mapping) {
            ObjectNode object = Json.object();
            mapping.entries().forEach((key, value) -> object.set(key, tree(value)));
            return object;
        }
        if (node instanceof Node.Sequence list) {
            ArrayNode array = JsonNodeFactory.instance.arrayNode();
            list.items().forEach(item -> array.add(tree(item)));
            return array;
        }
        return node instanceof Node.Scalar scalar
                ? JsonNodeFactory.instance.textNode(scalar.text())
                : JsonNodeFactory.instance.nullNode();
    }

    /** Release 0.1 wrote no {@code fee}, but each of its three amounts is somewhere in the result. */
    private static JsonNode withFee(JsonNode result) {
        if (result.at("/plan/purchase") instanceof ObjectNode purchase && !purchase.has("fee")) {
            String net = result.at("/cost_usd/lines/reservation").asText("0");
            purchase.putObject("fee")
                    .put("list", purchase.path("upfront_usd").asText())
                    .put("net", net)
                    .put("taxed", result.at("/sign_off/non_refundable_usd").asText(net));
        }
        return result;
    }

    private static ZoneId timezone(Rest rest, ScenarioSource source) {
        try {
            return rest.assumptions().stream()
                    .filter(assumed -> assumed.key().equals("timezone"))
                    .map(assumed -> Dates.ZONE.parse(assumed.value()))
                    .findFirst()
                    .orElse(ZoneOffset.UTC);
        } catch (BadValueException e) {
            throw damaged(source, "assumptions.timezone");
        }
    }

    /** The plan's keys as they were written, with no help from today's catalog. Those not among the assumptions were chosen. */
    private static List<Setting> settings(Rest rest, Optional<ScenarioSource> plan) {
        Map<String, Origin> origins = new HashMap<>();
        Map<List<String>, String> values = new LinkedHashMap<>();
        for (Assumed assumed : rest.assumptions()) {
            origins.put(assumed.key(), assumed.origin());
            if (plan.isEmpty()) {
                values.put(List.of(assumed.key()), assumed.value());
            }
        }
        plan.ifPresent(source -> flatten(source.document(), List.of(), source.jobNames(), values));
        List<Setting> settings = new ArrayList<>();
        values.forEach((path, value) -> {
            Origin unlisted = Evidence.lists(path, value) ? Origin.CHOSEN : Origin.STATED;
            settings.add(new Setting(path, value, origins.getOrDefault(String.join(".", path), unlisted), null, ""));
        });
        return List.copyOf(settings);
    }

    private static void flatten(Node node, List<String> path, List<String> jobs, Map<List<String>, String> values) {
        BiConsumer<String, Node> descend = (step, child) ->
                flatten(child, Stream.concat(path.stream(), Stream.of(step)).toList(), jobs, values);
        if (!path.isEmpty()
                && (NOT_IN_FORCE.contains(path.get(0))
                        || (path.size() == 3 && path.get(2).equals("predicted")))) {
            return;
        }
        if (node instanceof Node.Scalar scalar && !path.isEmpty()) {
            values.put(path, scalar.text());
        } else if (node instanceof Node.Mapping mapping) {
            mapping.entries().forEach(descend);
        } else if (node instanceof Node.Sequence list) {
            for (int i = 0; i < list.items().size(); i++) {
                descend.accept(
                        path.equals(List.of("jobs")) ? jobs.get(i) : Integer.toString(i + 1),
                        list.items().get(i));
            }
        }
    }
}
