package dev.podplan.reports.internal.plan;

import dev.podplan.engine.internal.analysis.Margins;
import dev.podplan.engine.internal.plan.Alternative;
import dev.podplan.engine.internal.plan.Evaluation;
import dev.podplan.engine.internal.plan.JobPlan;
import dev.podplan.engine.internal.plan.PlanResult;
import dev.podplan.engine.internal.purchase.PurchaseKind;
import dev.podplan.engine.internal.purchase.Reservation;
import dev.podplan.engine.internal.scenario.Site;
import dev.podplan.engine.internal.simulation.Outcome;
import dev.podplan.engine.internal.units.Format;
import dev.podplan.engine.internal.units.Seconds;
import dev.podplan.reports.internal.document.Block;
import dev.podplan.reports.internal.document.JsonObject;
import dev.podplan.reports.internal.document.Rounding;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalDouble;

/** The decision memo: what a buyer should know, check and run before paying. */
final class MemoBlocks {
    private static final int LONGEST_PLAN_NAME = 50;

    private final PlanResult result;
    private final Evaluation best;
    private final Margins memo;

    MemoBlocks(PlanResult result, Margins memo) {
        this.result = result;
        this.best = result.best();
        this.memo = memo;
    }

    List<Block.Fact> facts() {
        List<Block.Fact> facts = new ArrayList<>();
        Outcome outcome = best.outcome();
        if (!best.purchase().reservations().isEmpty()) {
            facts.add(new Block.Fact(
                    "Unused",
                    Format.number(outcome.reserved().unusedHours()) + " of "
                            + Format.number(outcome.reserved().unusedHours()
                                    + outcome.reserved().usedHours()) + " usable hours on average"
                            + (memo.breakEvenUse().isPresent()
                                    ? "; the fee breaks even with on-demand at "
                                            + Format.percent(memo.breakEvenUse().orElseThrow()) + " use"
                                    : "")));
        }
        result.alternative(Alternative.Role.DAY_SHORTER).ifPresent(other -> facts.add(length(other.evaluation())));
        result.alternative(Alternative.Role.DAY_LONGER).ifPresent(other -> facts.add(length(other.evaluation())));
        slowest().ifPresent(text -> facts.add(new Block.Fact("Slowest", text)));
        overrun().ifPresent(text -> facts.add(new Block.Fact("Overrun", text)));
        if (memo.pilotWorth().usd() >= 1) {
            facts.add(new Block.Fact(
                    "Pilot",
                    "knowing the step time first is worth up to "
                            + Rounding.about(memo.pilotWorth().usd()) + "; an hour's pilot at full size costs about "
                            + Rounding.about(memo.pilotCost().usd())));
        }
        return facts;
    }

    /** How slow training can be before the plan fails. */
    Optional<String> slowest() {
        List<String> parts = new ArrayList<>();
        memo.holdsUpTo().ifPresent(factor -> parts.add("ends inside the plan up to " + speed(factor)));
        memo.meetsLimitsUpTo().ifPresent(factor -> parts.add("meets the limits up to " + speed(factor)));
        return parts.isEmpty() ? Optional.empty() : Optional.of(String.join("; ", parts));
    }

    /** What happens to the runs that outlast the reservation. */
    Optional<String> overrun() {
        Outcome outcome = best.outcome();
        if (best.purchase().reservations().isEmpty() || outcome.withinReservation() == 1) {
            return Optional.empty();
        }
        double tokens = best.config().trainingJobs().stream()
                .mapToDouble(job -> job.job().training().tokensPerStep().orElse(0) * (double) job.steps())
                .sum();
        double done = outcome.reserved().doneAtCutoff();
        String progress = done > 0.9995
                ? "the training"
                : Format.percent(done) + (tokens > 0 ? " (" + Format.compact(done * tokens) + " tokens)" : "");
        return Optional.of(Format.percent(1 - outcome.withinReservation()) + " of runs outlast the plan, with "
                + progress + " done; on-demand nodes then cost "
                + Rounding.about(outcome.reserved().overrunUsd()) + " on average, if they are to be had");
    }

    List<String> checks() {
        Site site = best.plan().site();
        if (best.purchase().toBuy().isEmpty()) {
            return List.of(
                    "The quota covers " + Format.count(best.config().heldNodes(), "node") + " of " + site.instanceName()
                            + " in " + site.region() + ".",
                    "The data is staged, and resuming from a checkpoint has been tested.");
        }
        Reservation first = best.purchase().toBuy().get(0);
        List<String> checks = new ArrayList<>();
        checks.add("The reserved and cluster quotas cover "
                + Format.count(best.config().heldNodes(), "node") + " of " + site.instanceName() + " in "
                + site.region()
                + ".");
        checks.add("The subnet and the file system are in " + first.zone().orElse("the plan's zone") + ".");
        if (first.kind() == PurchaseKind.TRAINING_PLAN) {
            checks.add("The offering's target is " + site.platform().target()
                    + ", and this is the account that will train.");
        }
        checks.add("The data is staged, and resuming from a checkpoint has been tested.");
        return checks;
    }

    /** The commands that buy the quoted offerings, or that ask for a quote; podplan runs neither. */
    List<String> commands() {
        Site site = best.plan().site();
        if (best.purchase().toBuy().isEmpty() || !best.meetsLimits()) {
            return List.of();
        }
        String region = " --region " + Shell.word(site.region());
        Reservation first = best.purchase().toBuy().get(0);
        if (!best.purchase().quoted()) {
            return first.kind() != PurchaseKind.TRAINING_PLAN || first.extension()
                    ? List.of()
                    : List.of("aws sagemaker search-training-plan-offerings" + region + " \\\n  --target-resources "
                            + site.platform().target() + " --instance-type " + Shell.word(site.instanceName())
                            + " \\\n  --instance-count " + first.nodes() + " --duration-hours "
                            + Math.round(first.seconds() / Seconds.HOUR));
        }
        List<String> commands = new ArrayList<>();
        for (String id : best.purchase().offerings()) {
            Reservation segment = best.purchase().toBuy().stream()
                    .filter(bought -> bought.offering().equals(Optional.of(id)))
                    .findFirst()
                    .orElseThrow();
            if (segment.kind() == PurchaseKind.CAPACITY_BLOCK) {
                commands.add("aws ec2 purchase-capacity-block" + region
                        + " --instance-platform Linux/UNIX \\\n  --capacity-block-offering-id " + Shell.word(id));
            } else if (segment.extension()) {
                commands.add("aws sagemaker extend-training-plan" + region
                        + " \\\n  --training-plan-extension-offering-id " + Shell.word(id));
            } else {
                commands.add("aws sagemaker create-training-plan" + region + " \\\n  --training-plan-name "
                        + planName(commands.size()) + " \\\n  --training-plan-offering-id " + Shell.word(id));
            }
        }
        return commands;
    }

    JsonObject json() {
        Outcome.Reserved reserved = best.outcome().reserved();
        return new JsonObject()
                .put("buy", best.meetsLimits() && !best.purchase().toBuy().isEmpty())
                .put("non_refundable_usd", memo.nonRefundable().usd())
                .put("unused_hours", reserved.unusedHours())
                .put("break_even_use", boxed(memo.breakEvenUse()))
                .put("reservation_holds_up_to_step_factor", boxed(memo.holdsUpTo()))
                .put("limits_hold_up_to_step_factor", boxed(memo.meetsLimitsUpTo()))
                .put("overrun_usd", reserved.overrunUsd())
                .put("done_at_cutoff", reserved.doneAtCutoff())
                .put("pilot_worth_usd", memo.pilotWorth().usd())
                .put("pilot_cost_usd", memo.pilotCost().usd())
                .put("checks", checks())
                .put(
                        "commands",
                        commands().stream()
                                .map(command -> command.replace("\\\n  ", ""))
                                .toList());
    }

    private Block.Fact length(Evaluation other) {
        long days = Math.round(other.purchase().days() - best.purchase().days());
        double more = other.cost() - best.cost();
        return new Block.Fact(
                Format.count(Math.abs(days), "day") + (days < 0 ? " less" : " more"),
                Format.dollars(Math.abs(more)) + (more < 0 ? " cheaper" : " dearer") + " on average; "
                        + Format.percent(other.outcome().withinReservation()) + " of runs end inside it"
                        + (other.meetsLimits() ? "" : ", which misses a limit")
                        + (best.purchase().quoted() ? " (at the same daily fee; not a quote)" : ""));
    }

    private String speed(double factor) {
        JobPlan.Train job = best.config().trainingJobs().get(0);
        double step = job.speed().stepSeconds().median() * factor;
        OptionalDouble tokens = job.job().training().tokensPerStep();
        String rate = tokens.isPresent()
                ? Format.count(tokens.orElseThrow()
                                / step
                                / job.nodes()
                                / best.plan().site().instance().gpus()) + " tokens/s per GPU, "
                : "";
        return Format.number(step) + " s a step (" + rate + Format.percent(Math.abs(factor - 1))
                + (factor < 1 ? " under" : " over") + " the median)";
    }

    /** AWS allows letters, digits and inner hyphens. */
    private String planName(int index) {
        String name = result.scenario().name().toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]+", "-");
        name = name.substring(0, Math.min(LONGEST_PLAN_NAME, name.length())).replaceAll("^-|-$", "");
        return (name.isEmpty() ? "training" : name) + (index == 0 ? "" : "-" + (index + 1));
    }

    private static Optional<Double> boxed(OptionalDouble value) {
        return value.stream().boxed().findFirst();
    }
}
