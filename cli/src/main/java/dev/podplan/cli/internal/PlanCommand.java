package dev.podplan.cli.internal;

import dev.podplan.api.internal.Call;
import dev.podplan.api.internal.PlanningService;
import dev.podplan.engine.internal.result.PlanResult;
import dev.podplan.scenarios.internal.scenario.ScenarioSource;
import picocli.CommandLine.Command;

@Command(
        name = "plan",
        description = "Find the cheapest plan that meets your limits, and the frontier of cost and time.",
        footerHeading = "%nExamples:%n",
        footer = {
            "  podplan plan --model llama-3.1-70b --tokens 100B --deadline 20d",
            "  podplan plan scenario.yaml --out report",
            "  podplan plan scenario.yaml --set cluster.instance=ml.p5.48xlarge,ml.p5en.48xlarge"
        })
final class PlanCommand extends QuestionCommand {
    @Override
    PlanResult answer(PlanningService service, ScenarioSource source, Call call, Delivery delivery) {
        return service.plan(source, call);
    }
}
