package dev.podplan.engine.internal.whatif;

import dev.podplan.engine.internal.analysis.PlanFigures;
import dev.podplan.engine.internal.analysis.PlanWarnings;
import dev.podplan.engine.internal.evidence.InfeasibleException;
import dev.podplan.engine.internal.evidence.Warning;
import dev.podplan.engine.internal.plan.Evaluation;
import dev.podplan.engine.internal.result.PlanReason;
import dev.podplan.engine.internal.result.Question;
import dev.podplan.engine.internal.result.Reasons;
import dev.podplan.engine.internal.result.SweepResult;
import dev.podplan.engine.internal.scenario.Scenario;
import dev.podplan.engine.internal.search.Losses;
import dev.podplan.engine.internal.search.Planner;
import dev.podplan.engine.internal.units.Format;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Tries one scenario at the combinations of the values of one or two keys, and keeps only each point's figures. */
public final class Sweep {
    public static final int MOST_POINTS = 10_000;

    /**
     * A key and its values, as a scenario would write them.
     *
     * @param amounts the values as numbers of the unit; empty where they are not all numbers
     */
    public record Variation(String key, List<String> values, List<Double> amounts, String unit) {}

    private record Tried(SweepResult.Point point, List<Warning> warnings) {}

    private final List<Variation> variations;
    private final Question question;
    private final List<Tried> tried = new ArrayList<>();

    public Sweep(List<Variation> variations, Question question) {
        this.variations = variations;
        this.question = question;
    }

    /** Every combination of indexes, the last key varying fastest. */
    public static List<List<Integer>> places(List<Variation> variations) {
        List<List<Integer>> places = List.of(List.of());
        for (Variation variation : variations) {
            places = places.stream()
                    .flatMap(place -> IntStream.range(0, variation.values().size())
                            .mapToObj(index -> Stream.concat(place.stream(), Stream.of(index))
                                    .toList()))
                    .toList();
        }
        return places;
    }

    public void add(List<Integer> place, Scenario scenario, Planner planner) {
        try {
            Evaluation best = planner.best(scenario, question);
            SweepResult.Point point = new SweepResult.Point(
                    values(place),
                    best.meetsLimits() ? SweepResult.Status.OK : SweepResult.Status.MISSES_LIMITS,
                    Losses.misses(scenario, best),
                    Optional.of(PlanFigures.of(scenario, best)),
                    Optional.of(PlanFigures.terms(scenario)),
                    place);
            tried.add(new Tried(point, PlanWarnings.of(scenario, best)));
        } catch (InfeasibleException e) {
            addInfeasible(place, String.valueOf(e.getMessage()));
        }
    }

    public void addInfeasible(List<Integer> place, String why) {
        Reasons reason = Reasons.of(new PlanReason.CannotRun(why));
        tried.add(new Tried(
                new SweepResult.Point(
                        values(place),
                        SweepResult.Status.INFEASIBLE,
                        reason,
                        Optional.empty(),
                        Optional.empty(),
                        place),
                List.of()));
    }

    /** The name, the seed and the runs are those of the first scenario. */
    public SweepResult result(Scenario first) {
        Optional<Tried> cheapest = tried.stream()
                .filter(one -> one.point().status() == SweepResult.Status.OK)
                .min(Comparator.comparingDouble(
                        one -> one.point().figures().orElseThrow().meanCost()));
        return new SweepResult(
                first.name(),
                question == Question.PLAN ? SweepResult.Mode.PLAN : SweepResult.Mode.SIMULATE,
                first.seed(),
                first.runs(),
                variations.stream()
                        .map(key -> new SweepResult.SweptKey(key.key(), key.values(), key.amounts(), key.unit()))
                        .toList(),
                cheapest.map(one -> one.point().values()),
                tried.stream().map(Tried::point).toList(),
                warnings(cheapest));
    }

    /** The warnings of the cheapest point, and any that runs were given up, which makes a point look cheaper than it is. */
    private List<Warning> warnings(Optional<Tried> cheapest) {
        Map<String, Warning> byCode = new LinkedHashMap<>();
        for (Tried one : Stream.concat(cheapest.stream(), tried.stream()).toList()) {
            one.warnings().stream()
                    .filter(warning -> cheapest.map(one::equals).orElse(true)
                            || warning.code().equals("runs-stopped"))
                    .forEach(warning -> byCode.putIfAbsent(
                            warning.code(), warning.about("At " + one.point().assignments())));
        }
        List<Warning> warnings = new ArrayList<>(byCode.values());
        long infeasible =
                tried.stream().filter(one -> one.point().figures().isEmpty()).count();
        if (infeasible > 0) {
            warnings.add(new Warning(
                    "points-infeasible",
                    infeasible + " of " + Format.count(tried.size(), "point") + " cannot run. The table says why."));
        }
        return List.copyOf(warnings);
    }

    private Map<String, String> values(List<Integer> place) {
        Map<String, String> values = new LinkedHashMap<>();
        for (int key = 0; key < variations.size(); key++) {
            values.put(variations.get(key).key(), variations.get(key).values().get(place.get(key)));
        }
        return Collections.unmodifiableMap(values);
    }
}
