package dev.podplan.cli.internal;

import dev.podplan.cli.internal.CompareArguments.Entry;
import dev.podplan.engine.internal.evidence.InfeasibleException;
import dev.podplan.engine.internal.evidence.Warning;
import dev.podplan.engine.internal.result.ComparisonResult;
import dev.podplan.engine.internal.result.Question;
import dev.podplan.engine.internal.scenario.Scenario;
import dev.podplan.engine.internal.search.Planner;
import dev.podplan.engine.internal.simulation.Workers;
import dev.podplan.engine.internal.whatif.Case;
import dev.podplan.engine.internal.whatif.Comparison;
import dev.podplan.reports.internal.document.Version;
import dev.podplan.reports.internal.whatif.ComparisonReport;
import dev.podplan.scenarios.internal.input.BadInputException;
import dev.podplan.scenarios.internal.input.Problem;
import dev.podplan.scenarios.internal.scenario.ScenarioReader;
import dev.podplan.scenarios.internal.whatif.ResultFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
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
    @ParentCommand
    private Podplan podplan;

    @Parameters(
            arity = "0..*",
            paramLabel = "FILE",
            description = "Scenarios, or the result.json of earlier runs. Each is set against the first.")
    private List<Path> files = new ArrayList<>();

    @Option(
            names = CompareArguments.CHANGE,
            paramLabel = "[NAME:]KEY=VALUE",
            description = "A further case: the first file with this change. Changes of one name make one case.")
    private List<String> changes = new ArrayList<>();

    @Mixin
    private ModeOptions mode;

    @Mixin
    private ScenarioOptions options;

    @Mixin
    private OutputOptions output;

    @Override
    public Integer call() {
        List<Entry> entries = new CompareArguments(files, changes, options).entries();
        // One reader has one "now" for all scenarios without a start.
        ScenarioReader reader = podplan.surroundings().reader();
        List<Warning> warnings = new ArrayList<>();
        Map<Entry, Scenario> scenarios = onSameDraws(read(entries, reader), warnings);
        Question question = mode.question(
                scenarios.values().stream(),
                entries.stream()
                        .flatMap(entry -> entry.result().stream())
                        .anyMatch(result -> result.saved().planned()));
        List<Case> cases = new ArrayList<>();
        ComparisonResult comparison;
        try (Workers workers = options.workers();
                Counter counter = new Counter(podplan.surroundings(), "case", entries.size())) {
            Planner planner = new Planner(workers);
            for (Entry entry : entries) {
                counter.next();
                Scenario scenario = scenarios.get(entry);
                cases.add(
                        scenario == null
                                ? saved(entry.name(), entry.result().orElseThrow(), reader, planner)
                                : entry.source().located(() -> Case.of(entry.name(), scenario, question, planner)));
            }
            comparison = Comparison.of(cases, warnings, workers);
        }
        output.deliver(new ComparisonReport(comparison), podplan.surroundings());
        return ExitCode.DONE;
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
                    .map(plan -> Case.replayed(name, result.saved(), reader.read(plan), Version.NUMBER, planner))
                    .orElseGet(() -> Case.unreplayable(name, result.saved(), "it has no plan_yaml."));
        } catch (BadInputException | InfeasibleException e) {
            return Case.unreplayable(
                    name,
                    result.saved(),
                    String.valueOf(e.getMessage()).lines().findFirst().orElse(""));
        }
    }
}
