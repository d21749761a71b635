package dev.podplan.cli.internal;

import dev.podplan.engine.internal.evidence.InfeasibleException;
import dev.podplan.engine.internal.evidence.Warning;
import dev.podplan.engine.internal.purchase.OfferingQuery;
import dev.podplan.engine.internal.result.Question;
import dev.podplan.engine.internal.scenario.Scenario;
import dev.podplan.engine.internal.search.Planner;
import dev.podplan.engine.internal.search.SearchResult;
import dev.podplan.reports.internal.files.OutputFolder;
import dev.podplan.scenarios.internal.aws.LiveOfferings;
import dev.podplan.scenarios.internal.scenario.ScenarioSource;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "reserve",
        description = "Decide which training plan to buy, or none. podplan never buys anything itself.",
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

    @Option(names = "--live", description = "Ask AWS for offerings and for the plans you own. --out saves the replies.")
    private boolean live;

    @Mixin
    private AwsOptions aws;

    @Override
    Question question() {
        return Question.RESERVE;
    }

    @Override
    ScenarioSource source(ScenarioSource given) {
        return files.isEmpty()
                ? given
                : given.setList(
                        "purchase.offerings",
                        files.stream()
                                .map(file -> file.toAbsolutePath().toString())
                                .toList(),
                        "--offerings");
    }

    @Override
    SearchResult answer(Scenario scenario, Planner planner, List<Warning> notes) {
        if (!live) {
            return super.answer(scenario, planner, notes);
        }
        List<OfferingQuery> queries = planner.offeringQueries(scenario);
        if (queries.isEmpty()) {
            throw new InfeasibleException(
                    "purchase.options",
                    "--live asks for training plans, and this scenario can buy none. Allow training-plan on a SageMaker platform, and drop purchase.segments.");
        }
        Surroundings surroundings = podplan.surroundings();
        LiveOfferings.Result replies =
                new LiveOfferings(aws.account(surroundings), surroundings.clock()).search(queries);
        // Saved before anything else can fail, since asking again may give other offerings.
        output.folder().ifPresent(folder -> new OutputFolder(folder).write(Map.of(REPLIES, replies.replies())));
        notes.addAll(replies.warnings());
        return super.answer(
                scenario.withEachSite(
                        site -> site.withPurchaseOptions(site.purchaseOptions().withOfferings(replies.offerings()))),
                planner,
                notes);
    }
}
