package dev.podplan.reports.internal.plan;

import dev.podplan.engine.internal.purchase.Purchase;
import dev.podplan.engine.internal.result.Alternative;
import dev.podplan.engine.internal.result.Figures;
import dev.podplan.engine.internal.result.JobOutline;
import dev.podplan.engine.internal.result.Margins;
import dev.podplan.engine.internal.result.PlanResult;
import dev.podplan.engine.internal.units.Format;
import dev.podplan.engine.internal.units.Seconds;
import dev.podplan.reports.internal.document.Block;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The decision memo: what a buyer should know before paying. */
final class MemoBlocks {

    private final PlanResult result;
    private final Figures best;
    private final Margins memo;
    private final String reservations;

    MemoBlocks(PlanResult result) {
        this.result = result;
        this.best = result.chosen();
        this.reservations = new Wording(result).reservations();
        this.memo = result.analyses().margins().orElseThrow();
    }

    List<Block.Fact> facts() {
        List<Block.Fact> facts = new ArrayList<>();
        if (!best.purchase().parts().reservations().isEmpty()) {
            facts.add(new Block.Fact(
                    "Unused",
                    Format.number(result.reservation().unusedHours()) + " of "
                            + Format.number(result.reservation().unusedHours()
                                    + result.reservation().usedHours()) + " usable hours on average"
                            + (memo.breakEvenUse().isPresent()
                                    ? "; the fee breaks even with on-demand at "
                                            + Format.percent(memo.breakEvenUse().orElseThrow()) + " use"
                                    : "")));
        }
        result.alternative(Alternative.Role.DAY_SHORTER).ifPresent(other -> facts.add(length(other.figures())));
        result.alternative(Alternative.Role.DAY_LONGER).ifPresent(other -> facts.add(length(other.figures())));
        slowest().ifPresent(text -> facts.add(new Block.Fact("Slowest", text)));
        overrun().ifPresent(text -> facts.add(new Block.Fact("Overrun", text)));

        return facts;
    }

    /** How slow training can be before the plan fails. */
    private Optional<String> slowest() {
        List<String> parts = new ArrayList<>();
        memo.holdsUpTo().ifPresent(factor -> parts.add("ends inside the " + reservations + " up to " + speed(factor)));
        memo.meetsLimitsUpTo().ifPresent(factor -> parts.add("meets the limits up to " + speed(factor)));
        return parts.isEmpty() ? Optional.empty() : Optional.of(String.join("; ", parts));
    }

    /** What happens to the runs that outlast the reservation. */
    private Optional<String> overrun() {
        if (best.purchase().parts().reservations().isEmpty() || best.withinReservation() == 1) {
            return Optional.empty();
        }
        double tokens = best.plan().jobs().stream()
                .mapToDouble(job -> job instanceof JobOutline.TrainingJob train
                        ? train.tokens().orElse(0.0)
                        : 0)
                .sum();
        double done = result.reservation().doneAtCutoff();
        String progress = done > 0.9995
                ? "the training"
                : Format.percent(done) + (tokens > 0 ? " (" + Format.compact(done * tokens) + " tokens)" : "");
        return Optional.of(
                Format.percent(1 - best.withinReservation()) + " of runs outlast the " + reservations + ", with "
                        + progress + " done; on-demand nodes then cost "
                        + Format.about(result.reservation().overrunUsd()) + " on average, if they are to be had");
    }

    private Block.Fact length(Figures other) {
        long days = Math.round(Seconds.between(lastEnd(best), lastEnd(other)) / Seconds.DAY);
        double more = other.meanCost() - best.meanCost();
        return new Block.Fact(
                Format.count(Math.abs(days), "day") + (days < 0 ? " less" : " more"),
                (result.steps().size() > 1 ? "at the end: " : "") + Format.about(Math.abs(more))
                        + (more < 0 ? " cheaper" : " dearer") + " on average; "
                        + Format.percent(other.withinReservation()) + " of runs end inside "
                        + (result.steps().size() > 1 ? "them" : "it")
                        + (other.meetsLimits() ? "" : ", which misses a limit")
                        + (best.purchase().quoted() ? " (at the same daily fee; not a quote)" : ""));
    }

    /** Another length changes the end of what is bought last, which other reservations may overlap. */
    private static Instant lastEnd(Figures plan) {
        return Purchase.of(plan.purchase().parts().toBuy()).end().orElse(plan.start());
    }

    private String speed(double factor) {
        if (result.programme().isPresent()) {
            return "steps " + Format.percent(Math.abs(factor - 1)) + (factor < 1 ? " shorter" : " longer")
                    + " than their medians";
        }
        JobOutline.TrainingJob job = result.deployment().jobs().get(0).outline();
        double step = job.stepSeconds() * factor;
        int gpus = job.nodes() * result.deployment().instance().gpus();
        String rate = job.tokens()
                .map(tokens ->
                        ", or " + Format.count(tokens / (double) job.steps() / step / gpus) + " tokens/s per GPU")
                .orElse("");
        return "steps " + Format.percent(Math.abs(factor - 1)) + (factor < 1 ? " shorter" : " longer")
                + " than the median (" + Format.number(step) + " s" + rate + ")";
    }
}
