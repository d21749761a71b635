package dev.podplan.scenarios.internal.whatif;

import dev.podplan.engine.internal.billing.Accounting;
import dev.podplan.engine.internal.billing.CostLine;
import dev.podplan.engine.internal.evidence.Origin;
import dev.podplan.engine.internal.evidence.Setting;
import dev.podplan.engine.internal.plan.Limit;
import dev.podplan.engine.internal.purchase.Purchase;
import dev.podplan.engine.internal.purchase.PurchaseKind;
import dev.podplan.engine.internal.purchase.Reservation;
import dev.podplan.engine.internal.purchase.Segment;
import dev.podplan.engine.internal.units.Money;
import dev.podplan.engine.internal.whatif.Figures;
import dev.podplan.engine.internal.whatif.Saved;
import dev.podplan.scenarios.internal.input.BadInputException;
import dev.podplan.scenarios.internal.input.BadValueException;
import dev.podplan.scenarios.internal.input.Dates;
import dev.podplan.scenarios.internal.input.Decimals;
import dev.podplan.scenarios.internal.input.Documents;
import dev.podplan.scenarios.internal.input.Node;
import dev.podplan.scenarios.internal.input.Parser;
import dev.podplan.scenarios.internal.input.Problems;
import dev.podplan.scenarios.internal.input.Quantities;
import dev.podplan.scenarios.internal.input.Section;
import dev.podplan.scenarios.internal.input.Words;
import dev.podplan.scenarios.internal.scenario.ScenarioSource;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/**
 * The result.json of {@code plan}, {@code simulate} or {@code reserve}.
 *
 * @param plan its plan.yaml, where it has one
 */
public record ResultFile(Saved saved, Optional<ScenarioSource> plan) {
    private static final Parser<Double> NUMBER = text -> {
        try {
            double value = new BigDecimal(text).doubleValue();
            if (Math.abs(value) <= 1e15) {
                return value;
            }
        } catch (NumberFormatException e) {
            // Reported below.
        }
        throw new BadValueException("is not a figure that podplan writes. Use the result as it was saved.");
    };
    private static final Parser<Double> HOURS =
            NUMBER.where(hours -> hours >= 0 && hours < 1e9, "is not a run's hours.");
    private static final Set<String> NOT_IN_FORCE = Set.of("origins", "written_by", Setting.SET_ASIDE);
    private static final Parser<Integer> COUNT = Quantities.integer(0, Integer.MAX_VALUE);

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
        Optional<ScenarioSource> plan = root.optional("plan_yaml", text -> text)
                .map(text -> Documents.yaml(text, source.document().location().source() + " (plan_yaml)"))
                .map(document -> new ScenarioSource(document, source.directory()));
        Saved saved = new Saved(
                !root.optional("command", Words.TEXT).orElse("simulate").equals("simulate"),
                root.get(
                        "seed",
                        Words.TEXT
                                .where(text -> text.matches("-?\\d{1,19}"), "is not a whole number.")
                                .map(text -> new BigDecimal(text).longValue())),
                root.get("runs", COUNT),
                figures(root),
                settings(root, plan));
        root.problems().throwIfAny();
        return Optional.of(new ResultFile(saved, plan));
    }

    private static Figures figures(Section root) {
        Section plan = root.section("plan");
        Section purchase = plan.section("purchase");
        Section limits = root.section("limits");
        Section lines = root.section("cost_usd").section("lines");
        Map<CostLine, Double> bill = new EnumMap<>(CostLine.class);
        for (CostLine line : CostLine.values()) {
            lines.optional(line.key(), NUMBER).ifPresent(usd -> bill.put(line, usd));
        }
        boolean missesAny = root.node("missed_limits").orElse(null) instanceof Node.Sequence list
                && !list.items().isEmpty();
        return new Figures(
                new Figures.Cluster(
                        plan.get("platform", Words.TEXT),
                        plan.get("region", Words.TEXT),
                        plan.get("instance", Words.TEXT),
                        plan.get("nodes", COUNT),
                        plan.get("spares", COUNT)),
                new Purchase(purchase.sections("segments").stream()
                        .map(ResultFile::segment)
                        .toList()),
                purchase.get("assured", Words.BOOLEAN),
                summary(root.section("cost_usd"), NUMBER),
                bill,
                summary(root.section("hours"), HOURS),
                root.get("start", Decimals.INSTANT),
                timezone(root),
                root.get("goodput", NUMBER),
                root.get("interruptions", NUMBER),
                root.optional("on_time", NUMBER).filter(share -> limits.has("deadline")),
                root.optional("within_budget", NUMBER).filter(share -> limits.has("budget_usd")),
                root.get("within_reservation", NUMBER),
                missesAny ? root.list("missed_limits", Words.oneOf(Limit.class)) : List.of(),
                root.has("currency") ? Optional.of(currency(root.section("currency"))) : Optional.empty());
    }

    private static ZoneId timezone(Section root) {
        return root.sections("assumptions").stream()
                .filter(assumption -> assumption.optional("key", Words.TEXT).equals(Optional.of("timezone")))
                .flatMap(assumption -> assumption.optional("value", Dates.ZONE).stream())
                .findFirst()
                .orElse(ZoneOffset.UTC);
    }

    private static Accounting.Currency currency(Section block) {
        return new Accounting.Currency(block.get("code", Words.TEXT), block.get("per_usd", NUMBER));
    }

    private static Figures.Summary summary(Section block, Parser<Double> value) {
        return new Figures.Summary(
                block.get("mean", value),
                block.optional("std_error", NUMBER).orElse(Double.NaN),
                block.get("p10", value),
                block.get("p50", value),
                block.get("p90", value));
    }

    private static Segment segment(Section segment) {
        PurchaseKind kind = segment.get("kind", Words.oneOf(PurchaseKind.class));
        int nodes = segment.get("nodes", COUNT);
        if (!kind.isReservation() && !segment.has("start")) {
            return new Segment.UntilDone(kind, nodes);
        }
        Instant start = segment.get("start", Decimals.INSTANT);
        Instant end = segment.get("end", Decimals.INSTANT);
        return !kind.isReservation()
                ? new Segment.OnDemandSpan(nodes, start, end)
                : new Reservation(
                        kind,
                        nodes,
                        start,
                        end,
                        new Money(segment.optional("upfront_usd", NUMBER).orElse(0.0)),
                        segment.optional("offering", Words.TEXT),
                        segment.optional("zone", Words.TEXT),
                        segment.optional("owned", Words.BOOLEAN).orElse(false),
                        segment.optional("extension", Words.BOOLEAN).orElse(false));
    }

    /** The plan's keys as they were written, with no help from today's catalog. Those not among the assumptions were chosen. */
    private static List<Setting> settings(Section root, Optional<ScenarioSource> plan) {
        Map<String, Origin> origins = new HashMap<>();
        Map<List<String>, String> values = new LinkedHashMap<>();
        for (Section assumption : root.sections("assumptions")) {
            String key = assumption.get("key", Words.TEXT);
            origins.put(key, assumption.get("origin", Words.oneOf(Origin.class)));
            if (plan.isEmpty()) {
                values.put(
                        List.of(key), assumption.optional("value", Words.TEXT).orElse(""));
            }
        }
        plan.ifPresent(source -> flatten(source.document(), List.of(), source.jobNames(), values));
        return values.entrySet().stream()
                .map(entry -> {
                    List<String> path = entry.getKey();
                    Origin origin = origins.get(String.join(".", path));
                    boolean chosen = origin == null
                            && !path.contains("model")
                            && !path.contains("name")
                            && !path.contains("trace");
                    return new Setting(
                            path,
                            entry.getValue(),
                            Objects.requireNonNullElse(origin, chosen ? Origin.CHOSEN : Origin.STATED),
                            null,
                            "");
                })
                .toList();
    }

    private static void flatten(Node node, List<String> path, List<String> jobs, Map<List<String>, String> values) {
        BiConsumer<String, Node> descend = (step, child) ->
                flatten(child, Stream.concat(path.stream(), Stream.of(step)).toList(), jobs, values);
        if (node instanceof Node.Scalar scalar && !path.isEmpty() && !NOT_IN_FORCE.contains(path.get(0))) {
            values.put(path, scalar.text());
        } else if (node instanceof Node.Mapping mapping && !NOT_IN_FORCE.contains(path.isEmpty() ? "" : path.get(0))) {
            mapping.entries().forEach(descend);
        } else if (node instanceof Node.Sequence list
                && !(path.size() == 3 && path.get(2).equals("predicted"))) {
            for (int i = 0; i < list.items().size(); i++) {
                descend.accept(
                        path.equals(List.of("jobs")) ? jobs.get(i) : Integer.toString(i + 1),
                        list.items().get(i));
            }
        }
    }
}
