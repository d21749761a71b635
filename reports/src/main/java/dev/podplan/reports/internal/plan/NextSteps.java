package dev.podplan.reports.internal.plan;

import dev.podplan.engine.internal.purchase.Purchase;
import dev.podplan.engine.internal.purchase.PurchaseKind;
import dev.podplan.engine.internal.purchase.Reservation;
import dev.podplan.engine.internal.result.PlanOutline;
import dev.podplan.engine.internal.result.PlanResult;
import dev.podplan.engine.internal.result.QuoteRequest;
import dev.podplan.engine.internal.units.Format;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** What a buyer should check and run before paying. */
final class NextSteps {
    private static final int LONGEST_PLAN_NAME = 50;

    private final PlanResult result;
    private final PlanOutline plan;
    private final Purchase purchase;

    NextSteps(PlanResult result) {
        this.result = result;
        this.plan = result.chosen().plan();
        this.purchase = plan.purchase().parts();
    }

    List<String> checks() {
        String nodes = Format.count(plan.heldNodes(), "node") + " of " + plan.instance() + " in " + plan.region() + ".";
        List<String> checks = new ArrayList<>();
        if (purchase.toBuy().isEmpty()) {
            checks.add("The quota covers " + nodes);
        } else {
            Reservation first = purchase.toBuy().get(0);
            checks.add("The reserved and cluster quotas cover " + nodes);
            checks.add("The subnet and the file system are in " + first.zone().orElse("the plan's zone") + ".");
            if (first.kind() == PurchaseKind.TRAINING_PLAN) {
                checks.add("The offering's target is " + result.deployment().target()
                        + ", and this is the account that will train.");
            }
        }
        checks.add("The data is staged, and resuming from a checkpoint has been tested.");
        return checks;
    }

    /** The commands that buy the quoted offerings, or that ask for a quote; podplan runs neither. */
    List<String> commands() {
        if (purchase.toBuy().isEmpty() || !result.chosen().meetsLimits()) {
            return List.of();
        }
        String region = " --region " + Shell.word(plan.region());
        if (!purchase.quoted()) {
            return result.quoteRequest().map(this::quoteCommand).stream().toList();
        }
        List<String> commands = new ArrayList<>();
        for (String id : purchase.offerings()) {
            Reservation segment = purchase.toBuy().stream()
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

    List<String> commandsOnOneLine() {
        return commands().stream().map(command -> command.replace("\\\n  ", "")).toList();
    }

    private String quoteCommand(QuoteRequest request) {
        String region = " --region " + Shell.word(plan.region());
        String size = " --instance-type " + Shell.word(plan.instance()) + " --instance-count " + request.nodes();
        if (request.kind() == PurchaseKind.CAPACITY_BLOCK) {
            return "aws ec2 describe-capacity-block-offerings" + region + " \\\n " + size
                    + " --capacity-duration-hours " + request.hours() + " \\\n  --start-date-range "
                    + request.startAfter()
                    + request.endBefore().map(end -> " --end-date-range " + end).orElse("");
        }
        return "aws sagemaker search-training-plan-offerings" + region + " --duration-hours " + request.hours()
                + " \\\n " + size + " --target-resources " + result.deployment().target() + " \\\n  --start-time-after "
                + request.startAfter()
                + request.endBefore().map(end -> " --end-time-before " + end).orElse("");
    }

    /** AWS allows letters, digits and inner hyphens. */
    private String planName(int index) {
        String name = result.name().toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]+", "-");
        name = name.substring(0, Math.min(LONGEST_PLAN_NAME, name.length())).replaceAll("^-|-$", "");
        return (name.isEmpty() ? "training" : name) + (index == 0 ? "" : "-" + (index + 1));
    }
}
