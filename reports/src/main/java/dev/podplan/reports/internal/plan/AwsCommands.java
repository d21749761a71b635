package dev.podplan.reports.internal.plan;

import dev.podplan.engine.internal.purchase.PurchaseKind;
import dev.podplan.engine.internal.result.PlanResult;
import dev.podplan.engine.internal.result.PurchaseStep;
import dev.podplan.engine.internal.result.QuoteRequest;
import dev.podplan.reports.internal.export.ClusterFiles;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;

/** The commands that buy an offering or ask for a quote. They are only printed: podplan runs none of them. */
final class AwsCommands {
    private static final int LONGEST_PLAN_NAME = 50;
    private static final String NEXT_LINE = " \\\n  ";

    /** Neither an estimate nor AWS's offer of an extension names the reservation that it lengthens. */
    private static final String BLOCK_ID = "--capacity-reservation-id cr-" + ClusterFiles.PLACEHOLDER;

    private static final String PLAN_ARN = "--training-plan-arn " + ClusterFiles.PLACEHOLDER;

    private final PlanResult result;
    private final String region;

    AwsCommands(PlanResult result) {
        this.result = result;
        this.region = " --region " + Shell.word(result.chosen().plan().region());
    }

    /** One for each step, in the order of buying; none where the plan misses its limits. */
    List<String> all() {
        return IntStream.range(0, result.steps().size())
                .mapToObj(this::ofStep)
                .flatMap(Optional::stream)
                .toList();
    }

    Optional<String> ofStep(int index) {
        PurchaseStep step = result.steps().get(index);
        return step.offering()
                .filter(id -> result.chosen().meetsLimits() && step.kind() != PurchaseKind.CONTRACT)
                .map(id -> buy(step, Shell.word(id), index))
                .or(() -> step.request().map(this::quote));
    }

    /** What to put in for the placeholder, where a command has one. */
    Optional<String> placeholder() {
        if (result.steps().stream()
                .noneMatch(step -> step.extension()
                        && (step.kind() == PurchaseKind.CAPACITY_BLOCK
                                || step.offering().isEmpty()))) {
            return Optional.empty();
        }
        return Optional.of(
                result.steps().get(0).kind() == PurchaseKind.CAPACITY_BLOCK
                        ? "For cr-" + ClusterFiles.PLACEHOLDER + ", put in the id of the Capacity Block to extend."
                        : "For " + ClusterFiles.PLACEHOLDER + ", put in the ARN of the reservation to extend.");
    }

    static String onOneLine(String command) {
        return command.replace(NEXT_LINE, " ");
    }

    String quote(QuoteRequest request) {
        boolean block = request.kind() == PurchaseKind.CAPACITY_BLOCK;
        String search =
                "aws sagemaker search-training-plan-offerings" + region + " --duration-hours " + request.hours();
        if (request.extension()) {
            return block
                    ? "aws ec2 describe-capacity-block-extension-offerings" + region + NEXT_LINE + BLOCK_ID
                            + " --capacity-block-extension-duration-hours " + request.hours()
                    : search + NEXT_LINE + PLAN_ARN;
        }
        String size = "--instance-type " + Shell.word(result.chosen().plan().instance()) + " --instance-count "
                + request.nodes();
        if (block) {
            return "aws ec2 describe-capacity-block-offerings" + region + NEXT_LINE + size
                    + " --capacity-duration-hours " + request.hours() + NEXT_LINE + "--start-date-range "
                    + request.startAfter()
                    + request.endBefore().map(end -> " --end-date-range " + end).orElse("");
        }
        return search + NEXT_LINE + size + " --target-resources "
                + result.deployment().target() + NEXT_LINE + "--start-time-after " + request.startAfter()
                + request.endBefore().map(end -> " --end-time-before " + end).orElse("");
    }

    private String buy(PurchaseStep step, String id, int index) {
        if (step.kind() == PurchaseKind.CAPACITY_BLOCK) {
            return step.extension()
                    ? "aws ec2 purchase-capacity-block-extension" + region + NEXT_LINE + BLOCK_ID + NEXT_LINE
                            + "--capacity-block-extension-offering-id " + id
                    : "aws ec2 purchase-capacity-block" + region + " --instance-platform Linux/UNIX" + NEXT_LINE
                            + "--capacity-block-offering-id " + id;
        }
        return step.extension()
                ? "aws sagemaker extend-training-plan" + region + NEXT_LINE + "--training-plan-extension-offering-id "
                        + id
                : "aws sagemaker create-training-plan" + region + NEXT_LINE + "--training-plan-name "
                        + planName(step, index) + NEXT_LINE + "--training-plan-offering-id " + id;
    }

    /** AWS allows letters, digits and inner hyphens. A plan cannot be deleted, so its start keeps the name from being taken. */
    private String planName(PurchaseStep step, int index) {
        String name = result.name().toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]+", "-");
        name = name.substring(0, Math.min(LONGEST_PLAN_NAME, name.length())).replaceAll("^-|-$", "");
        return (name.isEmpty() ? "training" : name) + "-"
                + LocalDate.ofInstant(step.start(), ZoneOffset.UTC).format(DateTimeFormatter.BASIC_ISO_DATE)
                + (index == 0 ? "" : "-" + (index + 1));
    }
}
