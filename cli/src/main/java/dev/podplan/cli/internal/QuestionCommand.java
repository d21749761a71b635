package dev.podplan.cli.internal;

import dev.podplan.api.internal.Call;
import dev.podplan.api.internal.PlanningService;
import dev.podplan.engine.internal.result.Analysis;
import dev.podplan.engine.internal.result.PlanResult;
import dev.podplan.engine.internal.result.Question;
import dev.podplan.reports.internal.plan.PlanReport;
import dev.podplan.scenarios.internal.scenario.ScenarioSource;
import java.nio.file.Path;
import java.util.EnumSet;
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

    @Parameters(arity = "0..1", paramLabel = "SCENARIO", description = ScenarioOptions.SCENARIO)
    private @Nullable Path file;

    @Mixin
    private ScenarioOptions options;

    @Mixin
    private OutputOptions output;

    @Option(names = "--advice", description = "Also rank the changes that would save money.")
    private boolean advice;

    @Option(names = "--sensitivity", description = "Also rank the assumptions that move the cost and the finish.")
    private boolean sensitivity;

    @Option(names = "--payments", description = "Also show what is paid in each month.")
    private boolean payments;

    abstract PlanResult answer(PlanningService service, ScenarioSource source, Call call, Delivery delivery);

    /** What the command is sure to write under {@code --out}, beside the report and its JSON. */
    String[] files() {
        return new String[] {PlanReport.PLAN_FILE};
    }

    @Override
    public Integer call() {
        Surroundings surroundings = podplan.surroundings();
        Set<Analysis> asked = EnumSet.noneOf(Analysis.class);
        if (advice) {
            asked.add(Analysis.ADVICE);
        }
        if (sensitivity) {
            asked.add(Analysis.SENSITIVITY);
        }
        if (payments) {
            asked.add(Analysis.PAYMENTS);
        }
        try (Delivery delivery = new Delivery(output, surroundings, files());
                PlanningService service = options.service(surroundings)) {
            PlanResult result =
                    answer(service, options.source(file, service, surroundings), delivery.call(asked), delivery);
            delivery.deliver(new PlanReport(result));
            return result.chosen().meetsLimits() || result.question() == Question.SIMULATE
                    ? ExitCode.DONE
                    : ExitCode.LIMITS_MISSED;
        }
    }
}
