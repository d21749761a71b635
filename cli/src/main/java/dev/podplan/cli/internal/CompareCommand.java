package dev.podplan.cli.internal;

import dev.podplan.engine.internal.evidence.InfeasibleException;
import dev.podplan.engine.internal.evidence.Warning;
import dev.podplan.engine.internal.plan.PlanResult;
import dev.podplan.engine.internal.scenario.Scenario;
import dev.podplan.engine.internal.search.Planner;
import dev.podplan.engine.internal.simulation.Workers;
import dev.podplan.engine.internal.whatif.Case;
import dev.podplan.engine.internal.whatif.Comparison;
import dev.podplan.engine.internal.whatif.Saved;
import dev.podplan.reports.internal.whatif.ComparisonReport;
import dev.podplan.scenarios.internal.input.BadInputException;
import dev.podplan.scenarios.internal.input.Location;
import dev.podplan.scenarios.internal.input.Problem;
import dev.podplan.scenarios.internal.scenario.ScenarioReader;
import dev.podplan.scenarios.internal.scenario.ScenarioSource;
import dev.podplan.scenarios.internal.whatif.ResultFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.UnaryOperator;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

@Command(
        name = "compare",
        description = "Set scenarios, saved results or named changes side by side, on the same random draws.",
        footerHeading = "%nExamples:%n",
        footer = {
            "  podplan compare tokyo.yaml virginia.yaml --set deadline=30d",
            "  podplan compare approved/result.json scenario.yaml --out since",
            "  podplan compare scenario.yaml --change cluster.spares=1 --change failures.rate=16",
            "  podplan compare scenario.yaml --change h200:cluster.instance=p5en --change h200:budget=400k"
        })
final class CompareCommand implements Callable<Integer> {
    private static final String CHANGE = "--change";
    private static final int MOST_CASES = 26;

    @ParentCommand
    private Podplan podplan;

    @Parameters(
            arity = "0..*",
            paramLabel = "FILE",
            description = "Scenarios, or the result.json of earlier runs. Each is set against the first.")
    private List<Path> files = new ArrayList<>();

    @Option(
            names = CHANGE,
            paramLabel = "[NAME:]KEY=VALUE",
            description = "A further case: the first file with this change. Changes of one name make one case.")
    private List<String> changes = new ArrayList<>();

    @Mixin
    private ModeOptions mode;

    @Mixin
    private ScenarioOptions options;

    @Mixin
    private OutputOptions output;

    /** A scenario, or a saved result. */
    private record Entry(String name, ScenarioSource source, Optional<ResultFile> result) {}

    @Override
    public Integer call() {
        List<Entry> entries = entries();
        // One reader has one "now" for all scenarios without a start.
        ScenarioReader reader = ScenarioOptions.reader(podplan.surroundings());
        List<Warning> warnings = new ArrayList<>();
        Map<Entry, Scenario> scenarios = onSameDraws(read(entries, reader), warnings);
        PlanResult.Question question = mode.question(
                scenarios.values().stream(),
                entries.stream()
                        .flatMap(entry -> entry.result().stream())
                        .anyMatch(result -> result.saved().planned()));
        List<Case> cases = new ArrayList<>();
        Comparison comparison;
        try (Workers workers = options.workers();
                Counter counter = new Counter(podplan.surroundings(), "case", entries.size())) {
            Planner planner = new Planner(workers);
            for (Entry entry : entries) {
                counter.next();
                Scenario scenario = scenarios.get(entry);
                cases.add(
                        scenario == null
                                ? saved(entry.name(), entry.result().orElseThrow(), reader, planner)
                                : ScenarioOptions.located(
                                        entry.source(), () -> Case.of(entry.name(), scenario, question, planner)));
            }
            comparison = Comparison.of(cases, warnings, workers);
        }
        output.deliver(new ComparisonReport(comparison), podplan.surroundings());
        return ExitCode.DONE;
    }

    private List<Entry> entries() {
        Map<String, List<String>> named = namedChanges();
        int count = Math.max(1, files.size()) + named.size();
        if (count < 2 || count > MOST_CASES) {
            throw new BadInputException(
                    new Location("command line", 0),
                    "",
                    "compare takes from 2 to " + MOST_CASES
                            + " cases. Give several files, or one and --change KEY=VALUE; for many values, use sweep.");
        }
        List<Entry> given = new ArrayList<>();
        for (Path file : files) {
            ScenarioSource source = ScenarioSource.of(file);
            given.add(new Entry(name(file), source, ResultFile.in(source)));
        }
        if (files.isEmpty()) {
            given.add(new Entry("as given", options.source(null), Optional.empty()));
        }
        // Scenarios take the draws of a saved result, unless --seed or --runs says otherwise.
        Optional<Saved> saved = given.stream()
                .flatMap(entry -> entry.result().stream())
                .map(ResultFile::saved)
                .findFirst();
        UnaryOperator<ScenarioSource> prepared = source ->
                options.applied(saved.map(result -> source.set("seed", Long.toString(result.seed()), "the saved result")
                                .set("runs", Integer.toString(result.runs()), "the saved result"))
                        .orElse(source));
        List<Entry> entries = new ArrayList<>();
        given.forEach(entry -> add(
                entries,
                entry.name(),
                entry.result().isPresent() ? entry.source() : prepared.apply(entry.source()),
                entry.result()));
        named.forEach((name, assignments) -> {
            ScenarioSource source = prepared.apply(changeable(given.get(0)));
            for (String assignment : assignments) {
                source = source.set(assignment, CHANGE);
            }
            add(entries, name, source, Optional.empty());
        });
        return entries;
    }

    private Map<String, List<String>> namedChanges() {
        Map<String, List<String>> named = new LinkedHashMap<>();
        for (String change : changes) {
            int colon = change.indexOf(':');
            boolean hasName = colon > 0 && colon < change.indexOf('=');
            named.computeIfAbsent(hasName ? change.substring(0, colon).strip() : change, name -> new ArrayList<>())
                    .add(hasName ? change.substring(colon + 1) : change);
        }
        return named;
    }

    /** The file's name, with its folder where the name alone does not tell it apart. */
    private String name(Path file) {
        String own = String.valueOf(file.getFileName());
        boolean vague = own.equals("result.json")
                || own.equals("plan.yaml")
                || files.stream()
                        .anyMatch(other -> !other.equals(file) && own.equals(String.valueOf(other.getFileName())));
        return vague && file.getNameCount() > 1 ? file.getName(file.getNameCount() - 2) + "/" + own : own;
    }

    private static void add(List<Entry> entries, String name, ScenarioSource source, Optional<ResultFile> result) {
        boolean taken = entries.stream().anyMatch(entry -> entry.name().equals(name));
        entries.add(new Entry(taken ? name + " (" + (entries.size() + 1) + ")" : name, source, result));
    }

    private static ScenarioSource changeable(Entry first) {
        return first.result()
                .map(result -> result.plan()
                        .orElseThrow(() -> new BadInputException(
                                new Location(CHANGE, 0),
                                "",
                                first.name() + " has no plan_yaml to change. Give its scenario instead.")))
                .orElse(first.source());
    }

    private static Map<Entry, Scenario> read(List<Entry> entries, ScenarioReader reader) {
        Map<Entry, Scenario> scenarios = new LinkedHashMap<>();
        Set<Problem> problems = new LinkedHashSet<>();
        for (Entry entry : entries) {
            try {
                if (entry.result().isEmpty()) {
                    scenarios.put(entry, reader.read(entry.source()));
                }
            } catch (BadInputException e) {
                problems.addAll(e.problems());
            }
        }
        if (!problems.isEmpty()) {
            throw new BadInputException(List.copyOf(problems));
        }
        return scenarios;
    }

    private static Map<Entry, Scenario> onSameDraws(Map<Entry, Scenario> scenarios, List<Warning> warnings) {
        Map<Entry, Scenario> aligned = new LinkedHashMap<>();
        scenarios.forEach((entry, scenario) -> {
            Scenario first = scenarios.values().iterator().next();
            if (scenario.seed() != first.seed() || scenario.runs() != first.runs()) {
                warnings.add(
                        new Warning(
                                "draws-shared",
                                entry.name()
                                        + " runs on the first scenario's seed and runs, not its own, so that all meet the same luck."));
            }
            aligned.put(entry, scenario.withRuns(first.runs()).withSeed(first.seed()));
        });
        return aligned;
    }

    private static Case saved(String name, ResultFile result, ScenarioReader reader, Planner planner) {
        try {
            return result.plan()
                    .map(plan -> Case.replayed(name, result.saved(), reader.read(plan), planner))
                    .orElseGet(() -> Case.unreplayable(name, result.saved(), "it has no plan_yaml."));
        } catch (BadInputException | InfeasibleException e) {
            return Case.unreplayable(
                    name,
                    result.saved(),
                    String.valueOf(e.getMessage()).lines().findFirst().orElse(""));
        }
    }
}
