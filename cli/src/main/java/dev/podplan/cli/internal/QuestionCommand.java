package dev.podplan.cli.internal;

import dev.podplan.engine.internal.analysis.Analyst;
import dev.podplan.engine.internal.evidence.Warning;
import dev.podplan.engine.internal.result.Analysis;
import dev.podplan.engine.internal.result.PlanResult;
import dev.podplan.engine.internal.result.Question;
import dev.podplan.engine.internal.scenario.Scenario;
import dev.podplan.engine.internal.search.Planner;
import dev.podplan.engine.internal.search.SearchResult;
import dev.podplan.engine.internal.simulation.Workers;
import dev.podplan.reports.internal.plan.PlanReport;
import dev.podplan.scenarios.internal.scenario.ScenarioSource;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

/** What {@code plan}, {@code simulate} and {@code reserve} share: read a scenario, answer, report. */
abstract class QuestionCommand implements Callable<Integer> {
    @ParentCommand
    Podplan podplan;

    @Parameters(arity = "0..1", paramLabel = "SCENARIO", description = "A YAML or JSON scenario.")
    private @Nullable Path file;

    @Mixin
    private ScenarioOptions options;

    @Mixin
    OutputOptions output;

    @Option(names = "--advice", description = "Also rank the changes that would save money.")
    private boolean advice;

    @Option(names = "--sensitivity", description = "Also rank the assumptions that move the cost and the finish.")
    private boolean sensitivity;

    abstract Question question();

    /** The scenario as the options leave it; a command may add to it. */
    ScenarioSource source(ScenarioSource given) {
        return given;
    }

    /** Answers the scenario; a command may first look further. */
    SearchResult answer(Scenario scenario, Planner planner, List<Warning> notes) {
        return planner.answer(scenario, question());
    }

    @Override
    public Integer call() {
        ScenarioSource source = source(options.source(file));
        Scenario scenario = podplan.surroundings().reader().read(source);
        try (Workers workers = options.workers()) {
            Planner planner = new Planner(workers);
            List<Warning> notes = new ArrayList<>();
            SearchResult found = source.located(() -> answer(scenario, planner, notes));
            Set<Analysis> asked = new HashSet<>(output.analyses());
            if (advice) {
                asked.add(Analysis.ADVICE);
            }
            if (sensitivity) {
                asked.add(Analysis.SENSITIVITY);
            }
            PlanResult result = Analyst.result(found, asked, notes, planner);
            output.deliver(new PlanReport(result), podplan.surroundings());
            return result.chosen().meetsLimits() || question() == Question.SIMULATE
                    ? ExitCode.DONE
                    : ExitCode.LIMITS_MISSED;
        }
    }
}
