package dev.podplan.cli.internal;

import dev.podplan.api.internal.Call;
import dev.podplan.api.internal.PlanningService;
import dev.podplan.engine.internal.result.PlanResult;
import dev.podplan.reports.internal.plan.PlanReport;
import dev.podplan.scenarios.internal.aws.AwsAccount;
import dev.podplan.scenarios.internal.scenario.ScenarioSource;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "reserve",
        description = "Decide which reservation to buy, or none. podplan never buys anything itself.",
        footerHeading = "%nExamples:%n",
        footer = {
            "  podplan reserve scenario.yaml --offerings offerings.json",
            "  podplan reserve scenario.yaml --live --profile research --out decision",
            "  podplan reserve scenario.yaml --offerings decision/offerings.json"
        })
final class ReserveCommand extends QuestionCommand {
    private static final String REPLIES = "offerings.json";

    @Option(
            names = "--offerings",
            paramLabel = "FILE",
            description = "The output of aws sagemaker search-training-plan-offerings; may be repeated.")
    private List<Path> files = new ArrayList<>();

    @Option(
            names = "--live",
            description = "Ask AWS for offerings and for the reservations you own. --out saves the replies.")
    private boolean live;

    @Mixin
    private AwsOptions aws;

    @Override
    String[] files() {
        return live ? new String[] {PlanReport.PLAN_FILE, REPLIES} : super.files();
    }

    @Override
    PlanResult answer(PlanningService service, ScenarioSource given, Call call, Delivery delivery) {
        ScenarioSource source = files.isEmpty()
                ? given
                : given.setList(
                        "purchase.offerings",
                        files.stream()
                                .map(file -> file.toAbsolutePath().toString())
                                .toList(),
                        "--offerings");
        if (!live) {
            return service.reserve(source, call);
        }
        AwsAccount account = aws.account(podplan.surroundings());
        return service.reserve(
                source, new PlanningService.Live(account, replies -> delivery.keep(REPLIES, replies)), call);
    }
}
