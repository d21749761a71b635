package dev.podplan.cli.internal;

import dev.podplan.engine.internal.result.Question;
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
    Question question() {
        return Question.SIMULATE;
    }
}
