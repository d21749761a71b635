package dev.podplan.cli.internal;

import dev.podplan.api.internal.Call;
import dev.podplan.api.internal.PlanningService;
import dev.podplan.engine.internal.result.PlanResult;
import dev.podplan.scenarios.internal.scenario.ScenarioSource;
import picocli.CommandLine.Command;

@Command(
        name = "simulate",
        description = "Say what one configuration costs. It buys on-demand unless the scenario says otherwise.",
        footerHeading = "%nExamples:%n",
        footer = {
            "  podplan simulate --model llama-3.1-8b --tokens 50B --nodes 4",
            "  podplan simulate scenario.yaml --nodes 16 --set purchase.days=14 --advice",
            "  podplan simulate report/plan.yaml"
        })
final class SimulateCommand extends QuestionCommand {
    @Override
    PlanResult answer(PlanningService service, ScenarioSource source, Call call, Delivery delivery) {
        return service.simulate(source, call);
    }
}
