package dev.podplan.reports.internal.plan;

import dev.podplan.engine.internal.analysis.Study;
import dev.podplan.engine.internal.evidence.Warning;
import dev.podplan.engine.internal.units.Format;
import dev.podplan.engine.internal.workload.Training;
import dev.podplan.reports.internal.document.Block;
import dev.podplan.reports.internal.document.JsonObject;
import dev.podplan.reports.internal.document.Report;
import dev.podplan.reports.internal.document.Sheet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** How much training fits the limits, followed by the plan for that much. */
public final class AffordReport implements Report {
    private final PlanReport plan;
    private final long steps;
    private final Optional<Double> tokens;
    private final Block.Lead lead;

    /** Where nothing {@code fits}, the study is of the shortest run. */
    public AffordReport(Study study, String job, boolean fits) {
        Training training = study.result().best().plan().site().trainingJobs().stream()
                .filter(train -> train.name().equals(job))
                .findFirst()
                .orElseThrow()
                .training();
        this.plan = new PlanReport(study, false);
        this.steps = fits ? training.steps() : 0;
        this.tokens = training.tokensPerStep().stream()
                .mapToObj(each -> each * (double) steps)
                .findFirst();
        String amount = tokens.map(count -> Format.compact(count) + " tokens (" + Format.count(steps, "step") + ")")
                .orElse(Format.count(steps, "step"));
        this.lead = new Block.Lead(
                fits
                        ? "Up to " + amount + " of " + job + " fit, with "
                                + Format.percent(
                                        study.result().scenario().limits().confidence()) + " confidence."
                        : "Not one more step of " + job + " fits the limits.",
                fits);
    }

    @Override
    public String title() {
        return plan.title();
    }

    @Override
    public List<Block> summary() {
        return Stream.concat(Stream.of(lead), plan.summary().stream()).toList();
    }

    @Override
    public List<Block> page() {
        return Stream.concat(Stream.of(lead), plan.page().stream()).toList();
    }

    @Override
    public JsonObject json() {
        return plan.json()
                .put("affordable", new JsonObject().put("steps", steps).put("tokens", tokens));
    }

    @Override
    public List<Sheet> sheets() {
        return Stream.concat(
                        Stream.of(new Sheet("affordable", List.of("steps", "tokens"), List.of(List.of(steps, tokens)))),
                        plan.sheets().stream())
                .toList();
    }

    @Override
    public List<Warning> warnings() {
        return plan.warnings();
    }

    @Override
    public Map<String, String> files() {
        return plan.files();
    }
}
