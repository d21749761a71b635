package dev.podplan.reports.internal.plan;

import dev.podplan.engine.internal.evidence.Warning;
import dev.podplan.engine.internal.result.AffordResult;
import dev.podplan.engine.internal.result.Limit;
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
        return Stream.concat(leads(), plan.summary().stream()).toList();
    }

    @Override
    public int headline() {
        return (int) leads().count() + plan.headline();
    }

    @Override
    public List<Block> page() {
        return Stream.concat(leads(), plan.page().stream()).toList();
    }

    @Override
    public PlanDocument json() {
        return PlanDocument.of(result.plan(), Optional.of(result.affordable()));
    }

    @Override
    public List<Sheet> sheets() {
        AffordResult.Amount amount = result.affordable();
        Sheet affordable = amount.copies()
                .map(copies -> new Sheet(
                        "affordable",
                        List.of("steps", "tokens", "copies"),
                        List.of(List.of(amount.steps(), amount.tokens(), copies.most()))))
                .orElse(new Sheet(
                        "affordable", List.of("steps", "tokens"), List.of(List.of(amount.steps(), amount.tokens()))));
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

    Stream<Block> leads() {
        return Stream.concat(
                result.affordable().asListed().stream().map(AffordReport::asListed),
                Stream.of(result.affordable().copies().map(this::copies).orElseGet(this::steps)));
    }

    private static Block asListed(AffordResult.AsListed listed) {
        if (listed.fits()) {
            return new Block.Lead("The programme fits as it is listed.", true);
        }
        List<String> atRisk = listed.atRisk().stream()
                .map(job -> job.job() + " (" + Format.percent(job.chance()) + ")")
                .toList();
        return new Block.Lead(
                "The programme does not fit as it is listed"
                        + (listed.missedLimits().contains(Limit.BUDGET) ? ": it is over the budget." : ".")
                        + (atRisk.isEmpty()
                                ? ""
                                : " At risk, with the chance of being done in time: " + ProgrammeBlocks.few(atRisk)
                                        + "."),
                false);
    }

    private Block.Lead copies(AffordResult.Copies copies) {
        if (copies.most() == 0) {
            return new Block.Lead("Fewer copies of " + result.job() + " do not make it fit.", false);
        }
        int more = copies.most() - copies.listed();
        return new Block.Lead(
                "Up to " + Format.count(copies.most())
                        + (copies.most() == 1
                                ? " copy of " + result.job() + " fits"
                                : " copies of " + result.job() + " fit")
                        + ", with "
                        + Format.percent(result.plan().limits().confidence()) + " confidence: "
                        + (more == 0 ? "no more" : Format.count(Math.abs(more)) + (more > 0 ? " more" : " fewer"))
                        + " than listed."
                        + (more == 0 ? "" : " The plan below is for that many."),
                true);
    }

    private Block.Lead steps() {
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
