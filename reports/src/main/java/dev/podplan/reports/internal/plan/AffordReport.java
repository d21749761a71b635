package dev.podplan.reports.internal.plan;

import dev.podplan.engine.internal.evidence.Warning;
import dev.podplan.engine.internal.result.AffordResult;
import dev.podplan.engine.internal.units.Format;
import dev.podplan.reports.internal.document.Block;
import dev.podplan.reports.internal.document.Report;
import dev.podplan.reports.internal.document.Sheet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** How much training fits the limits, followed by the plan for that much. */
public final class AffordReport implements Report {
    private final AffordResult result;
    private final PlanReport plan;

    public AffordReport(AffordResult result) {
        this.result = result;
        this.plan = new PlanReport(result.plan());
    }

    @Override
    public String title() {
        return plan.title();
    }

    @Override
    public List<Block> summary() {
        return Stream.concat(Stream.of(lead()), plan.summary().stream()).toList();
    }

    @Override
    public List<Block> page() {
        return Stream.concat(Stream.of(lead()), plan.page().stream()).toList();
    }

    @Override
    public PlanDocument json() {
        return PlanDocument.of(result.plan(), Optional.of(result.affordable()));
    }

    @Override
    public List<Sheet> sheets() {
        AffordResult.Amount amount = result.affordable();
        Sheet affordable =
                new Sheet("affordable", List.of("steps", "tokens"), List.of(List.of(amount.steps(), amount.tokens())));
        return Stream.concat(Stream.of(affordable), plan.sheets().stream()).toList();
    }

    @Override
    public List<Warning> warnings() {
        return plan.warnings();
    }

    @Override
    public Map<String, String> files() {
        return plan.files();
    }

    private Block.Lead lead() {
        if (!result.fits()) {
            return new Block.Lead("Not one more step of " + result.job() + " fits the limits.", false);
        }
        String steps = Format.count(result.affordable().steps(), "step");
        String amount = result.affordable()
                .tokens()
                .map(count -> Format.compact(count) + " tokens (" + steps + ")")
                .orElse(steps);
        return new Block.Lead(
                "Up to " + amount + " of " + result.job() + " fit, with "
                        + Format.percent(result.plan().limits().confidence()) + " confidence.",
                true);
    }
}
