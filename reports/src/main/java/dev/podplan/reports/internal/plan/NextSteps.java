package dev.podplan.reports.internal.plan;

import dev.podplan.engine.internal.purchase.Purchase;
import dev.podplan.engine.internal.purchase.PurchaseKind;
import dev.podplan.engine.internal.result.HeldPeriod;
import dev.podplan.engine.internal.result.PlanOutline;
import dev.podplan.engine.internal.result.PlanResult;
import dev.podplan.engine.internal.result.PurchaseStep;
import dev.podplan.engine.internal.units.Format;
import dev.podplan.reports.internal.document.Block;
import dev.podplan.reports.internal.export.ClusterNeeds;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;

/** What a buyer should check and run before paying. */
final class NextSteps {
    private final PlanResult result;
    private final PlanOutline plan;
    private final Purchase purchase;
    private final List<PurchaseStep> steps;
    private final AwsCommands commands;

    NextSteps(PlanResult result) {
        this.result = result;
        this.plan = result.chosen().plan();
        this.purchase = plan.purchase().parts();
        this.steps = result.steps();
        this.commands = new AwsCommands(result);
    }

    List<String> checks() {
        List<String> checks = new ArrayList<>(List.of(quotas()));
        if (result.deployment().orchestrator().isPresent() && !result.underWay()) {
            checks.add(ClusterNeeds.quotas(result)
                    + ClusterNeeds.subnet(result).map(size -> " " + size).orElse(""));
        }
        if (!steps.isEmpty() && !purchase.uses(PurchaseKind.CONTRACT)) {
            String zone = purchase.reservations().stream()
                    .flatMap(reservation -> reservation.zone().stream())
                    .findFirst()
                    .orElse(
                            new Wording(result).severalReservations()
                                    ? "the reservations' zone"
                                    : "the reservation's zone");
            checks.add("The subnet and the file system are in " + zone + ".");
            if (purchase.uses(PurchaseKind.TRAINING_PLAN)) {
                checks.add((steps.size() > 1 ? "Each" : "The") + " offering's target is "
                        + result.deployment().target() + ", and this is the account that will train.");
            }
        }
        if (steps.size() > 1) {
            checks.add((steps.size() == 2 ? "Both" : "All " + steps.size())
                    + " are on offer just before you pay for the first.");
        }
        onDemandRequest().ifPresent(checks::add);
        checks.add("The data is staged, and resuming from a checkpoint has been tested.");
        return checks;
    }

    /** The first time that on-demand nodes join or follow reserved ones. The simulated runs ask for them at once. */
    private Optional<String> onDemandRequest() {
        List<HeldPeriod> timeline = result.timeline();
        return IntStream.range(1, timeline.size())
                .filter(i ->
                        timeline.get(i).onDemandNodes() > timeline.get(i - 1).onDemandNodes())
                .mapToObj(timeline::get)
                .findFirst()
                .map(period -> "If the run is still going at "
                        + Format.instant(period.from(), result.terms().timezone()) + ", somebody asks for "
                        + Format.count(period.onDemandNodes(), "on-demand node")
                        + " then. AWS does not start them by itself, and purchase.on_demand_wait allows for a delay.");
    }

    /** Each quota counts the most nodes of its kind that are held at one time. */
    private String quotas() {
        String of = " of " + plan.instance() + " in " + plan.region() + ".";
        int reserved = most(period -> period.ownedNodes() + period.boughtNodes());
        int all = Math.max(plan.heldNodes(), most(HeldPeriod::heldNodes));
        if (steps.isEmpty()) {
            return "The quota covers " + Format.count(all, "node") + of;
        }
        return reserved == all
                ? "The reserved and cluster quotas cover " + Format.count(all, "node") + of
                : "The reserved quota covers " + reserved + ", the on-demand quota " + most(HeldPeriod::onDemandNodes)
                        + " and the cluster quota " + Format.count(all, "node") + of;
    }

    private int most(ToIntFunction<HeldPeriod> nodes) {
        return result.timeline().stream().mapToInt(nodes).max().orElse(0);
    }

    /** The order of buying with its risks, up to so many steps, where there are several things to buy. */
    List<Block> order(int most) {
        if (steps.size() < 2 || !result.chosen().meetsLimits()) {
            return List.of();
        }
        boolean deadline = result.limits().deadline().isPresent();
        List<List<String>> rows = new ArrayList<>();
        for (PurchaseStep step : steps.subList(0, Math.min(most, steps.size()))) {
            rows.add(List.of(
                    (rows.size() + 1) + ": "
                            + step.offering().map(Wording::shortId).orElse("estimate")
                            + (step.extension() ? " (extension)" : ""),
                    Format.count(step.nodes()),
                    new Wording(result).day(step.start()),
                    step.offering().isPresent() ? Format.dollars(step.feeUsd()) : Format.about(step.feeUsd()),
                    purchase.quoted() ? Format.dollars(step.sunkUsd()) : Format.about(step.sunkUsd()),
                    step.ifGone().map(rest -> Format.about(rest.meanCostUsd())).orElse(""),
                    step.ifGone()
                            .filter(rest -> deadline)
                            .map(rest -> Format.percent(rest.onTime()))
                            .orElse("")));
        }
        boolean ruledOut =
                steps.stream().flatMap(step -> step.ifGone().stream()).anyMatch(rest -> !rest.onDemandAllowed());
        return List.of(
                new Block.Table(
                        List.of(
                                "Order of buying",
                                ">Nodes",
                                "Starts",
                                ">Up front",
                                ">If gone: sunk",
                                ">Mean cost",
                                deadline ? ">On time" : ""),
                        rows),
                new Block.Paragraph("Offerings go to whoever pays first, and no fee is refunded, so this order keeps"
                        + " the sunk fees low. The figures after \"If gone\" are for the steps before it, with on-demand"
                        + " nodes in place of the rest"
                        + (ruledOut && deadline
                                ? "; the scenario rules those out, so the chance does not count on them."
                                : ", if they can be had.")
                        + (rows.size() < steps.size()
                                ? " The full report has the other " + Format.count(steps.size() - rows.size(), "step")
                                        + "."
                                : "")));
    }

    /** The commands, and what to fill in; nothing where there are none. */
    List<Block> commands() {
        List<Block> blocks = new ArrayList<>();
        List<String> all = commands.all();
        List<String> distinct = all.stream().distinct().toList();
        if (!all.isEmpty()) {
            blocks.add(new Block.Code(String.join("\n", distinct)));
            if (distinct.size() < all.size()) {
                blocks.add(
                        new Block.Paragraph(
                                "Reservations that are alike share a command. Each needs an offering of its own, and each extension the ARN of its own reservation."));
            }
            commands.placeholder().ifPresent(text -> blocks.add(new Block.Paragraph(text)));
        }
        return blocks;
    }

    /** What goes before several commands, which must not be pasted all at once where they pay. */
    Optional<String> oneAtATime() {
        if (steps.size() < 2) {
            return Optional.empty();
        }
        String paying = "one at a time, and if one has gone, stop and plan again with what you then own";
        long estimates =
                steps.stream().filter(step -> step.offering().isEmpty()).count();
        if (estimates == steps.size()) {
            return Optional.of("To get the quotes, which commits you to nothing, run these. Pay for none before you"
                    + " have them all.");
        }
        return Optional.of(
                estimates == 0
                        ? "To buy them, run these yourself, " + paying + ". They cannot be undone."
                        : "Get every quote before you pay. The commands that buy cannot be undone: run them " + paying
                                + ".");
    }
}
