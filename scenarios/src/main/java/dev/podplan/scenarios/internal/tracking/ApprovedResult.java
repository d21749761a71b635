package dev.podplan.scenarios.internal.tracking;

import dev.podplan.engine.internal.result.Figures;
import dev.podplan.scenarios.internal.input.BadInputException;
import dev.podplan.scenarios.internal.input.Decimals;
import dev.podplan.scenarios.internal.input.Location;
import dev.podplan.scenarios.internal.input.Node;
import dev.podplan.scenarios.internal.input.Problems;
import dev.podplan.scenarios.internal.input.Section;
import dev.podplan.scenarios.internal.scenario.ScenarioSource;
import dev.podplan.scenarios.internal.whatif.ResultFile;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * The saved result that a run is tracked against.
 *
 * @param planYaml the text of {@code plan}
 */
public record ApprovedResult(Figures figures, double approveUsd, ScenarioSource plan, String planYaml) {

    /** The result.json itself, or the folder that holds it. */
    public static Path file(Path given) {
        return Files.isDirectory(given) ? given.resolve("result.json") : given;
    }

    public static ApprovedResult in(ScenarioSource source) {
        Location whole = new Location(source.document().location().source(), 0);
        ResultFile result = ResultFile.in(source)
                .orElseThrow(() -> new BadInputException(
                        whole,
                        "",
                        "is not a saved result. Save one with podplan plan SCENARIO --out DIR, or simulate for a"
                                + " plan.yaml, and give that folder first."));
        ScenarioSource plan = result.plan()
                .orElseThrow(
                        () -> new BadInputException(whole, "plan_yaml", "is missing. Use the result as it was saved."));
        Section root = Section.root(source.document(), new Problems());
        Figures figures = result.saved().figures();
        return new ApprovedResult(
                figures,
                root.section("sign_off")
                        .optional("approve_usd", Decimals.NUMBER)
                        .orElse(figures.costUsd().p90()),
                plan,
                ((Node.Scalar) root.node("plan_yaml").orElseThrow()).text());
    }
}
