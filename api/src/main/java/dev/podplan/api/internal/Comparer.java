package dev.podplan.api.internal;

import dev.podplan.engine.internal.evidence.InfeasibleException;
import dev.podplan.engine.internal.evidence.Warning;
import dev.podplan.engine.internal.result.ComparisonResult;
import dev.podplan.engine.internal.result.Question;
import dev.podplan.engine.internal.scenario.Scenario;
import dev.podplan.engine.internal.whatif.Case;
import dev.podplan.engine.internal.whatif.Comparison;
import dev.podplan.engine.internal.whatif.Saved;
import dev.podplan.reports.internal.document.Version;
import dev.podplan.scenarios.internal.input.BadInputException;
import dev.podplan.scenarios.internal.input.Location;
import dev.podplan.scenarios.internal.input.Problem;
import dev.podplan.scenarios.internal.scenario.ScenarioSource;
import dev.podplan.scenarios.internal.whatif.ResultFile;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** Answers {@code compare}: reads every case, puts all on the same draws, and works each out. */
final class Comparer {

    /** A scenario, or a saved result. */
    private record Entry(String name, ScenarioSource source, Optional<ResultFile> result) {}

    private final Request request;
    private final List<Entry> entries = new ArrayList<>();
    private final List<Warning> warnings = new ArrayList<>();

    // By the name of the case: the scenarios, the plans of saved results, and why such a plan cannot be read.
    private final Map<String, Scenario> scenarios = new LinkedHashMap<>();
    private final Map<String, Scenario> replays = new HashMap<>();
    private final Map<String, String> unreadable = new HashMap<>();

    private Comparer(Request request) {
        this.request = request;
    }

    static ComparisonResult compare(Cases cases, Mode mode, Request request) {
        if (cases.count() < 2 || cases.count() > Cases.MOST) {
            throw new BadInputException(
                    new Location("compare", 0),
                    "",
                    "takes from 2 to " + Cases.MOST + " cases, not " + cases.count() + ".");
        }
        Comparer comparer = new Comparer(request);
        comparer.list(cases);
        comparer.read();
        return comparer.answer(mode);
    }

    private void list(Cases cases) {
        List<Entry> given = cases.given().stream()
                .map(one -> new Entry(one.name(), one.source(), ResultFile.in(one.source())))
                .toList();
        // Scenarios take the draws of a saved result, unless the shared changes give a seed or runs.
        Optional<Saved> saved = given.stream()
                .flatMap(entry -> entry.result().stream())
                .map(ResultFile::saved)
                .findFirst();
        UnaryOperator<ScenarioSource> prepared = source -> cases.shared()
                .apply(saved.map(result -> source.set("seed", Long.toString(result.seed()), "the saved result")
                                .set("runs", Integer.toString(result.runs()), "the saved result"))
                        .orElse(source));
        given.forEach(entry -> add(
                entry.name(),
                entry.result().isPresent() ? entry.source() : prepared.apply(entry.source()),
                entry.result()));
        cases.changes()
                .forEach((name, change) -> add(
                        name,
                        change.apply(prepared.apply(changeable(given.get(0))).nextChange()),
                        Optional.empty()));
    }

    private void add(String wanted, ScenarioSource source, Optional<ResultFile> result) {
        Set<String> taken = entries.stream().map(Entry::name).collect(Collectors.toSet());
        String name = wanted;
        for (int number = entries.size() + 1; taken.contains(name); number++) {
            name = wanted + " (" + number + ")";
        }
        entries.add(new Entry(name, source, result));
    }

    private static ScenarioSource changeable(Entry first) {
        return first.result()
                .map(result -> result.plan()
                        .orElseThrow(() -> new BadInputException(
                                new Location(first.name(), 0),
                                "",
                                "has no plan_yaml to change. Give its scenario instead.")))
                .orElse(first.source());
    }

    /** Every scenario's problems are reported at once. A saved result that cannot be read again is still compared. */
    private void read() {
        Set<Problem> problems = new LinkedHashSet<>();
        for (Entry entry : entries) {
            request.note(entry.source());
            try {
                if (entry.result().isEmpty()) {
                    scenarios.put(entry.name(), onSharedDraws(entry.name(), request.read(entry.source())));
                } else {
                    entry.result()
                            .orElseThrow()
                            .plan()
                            .ifPresent(plan -> replays.put(entry.name(), request.read(plan)));
                }
            } catch (BadInputException e) {
                if (entry.result().isEmpty()) {
                    problems.addAll(e.problems());
                } else {
                    unreadable.put(entry.name(), firstLine(e));
                }
            }
        }
        if (!problems.isEmpty()) {
            throw new BadInputException(List.copyOf(problems));
        }
    }

    private Scenario onSharedDraws(String name, Scenario scenario) {
        Scenario first = scenarios.values().stream().findFirst().orElse(scenario);
        if (scenario.seed() != first.seed() || scenario.runs() != first.runs()) {
            warnings.add(
                    new Warning(
                            "draws-shared",
                            name
                                    + " runs on the first scenario's seed and runs, not its own, so that all meet the same luck."));
        }
        return scenario.withRuns(first.runs()).withSeed(first.seed());
    }

    private ComparisonResult answer(Mode mode) {
        Question question = mode.question(
                scenarios.values().stream(),
                entries.stream()
                        .flatMap(entry -> entry.result().stream())
                        .anyMatch(result -> result.saved().planned()));
        List<Case> cases = new ArrayList<>();
        for (Entry entry : entries) {
            request.begin(Watcher.Step.CASE, cases.size() + 1, entries.size());
            Scenario scenario = scenarios.get(entry.name());
            cases.add(
                    scenario == null
                            ? saved(entry.name(), entry.result().orElseThrow().saved())
                            : entry.source()
                                    .located(() -> Case.of(entry.name(), scenario, question, request.planner())));
        }
        return Comparison.of(cases, warnings, request.planner().workers());
    }

    private Case saved(String name, Saved saved) {
        Scenario plan = replays.get(name);
        try {
            return plan == null
                    ? Case.unreplayable(name, saved, unreadable.getOrDefault(name, "it has no plan_yaml."))
                    : Case.replayed(name, saved, plan, Version.NUMBER, request.planner());
        } catch (InfeasibleException e) {
            return Case.unreplayable(name, saved, firstLine(e));
        }
    }

    private static String firstLine(RuntimeException e) {
        return String.valueOf(e.getMessage()).lines().findFirst().orElse("");
    }
}
