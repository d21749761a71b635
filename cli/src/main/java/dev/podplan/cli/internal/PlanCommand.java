package dev.podplan.cli.internal;

import dev.podplan.engine.internal.result.Question;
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
    Question question() {
        return Question.PLAN;
    }
}
