package dev.podplan.reports.internal.plan;

import dev.podplan.engine.internal.analysis.Breakdown;
import dev.podplan.engine.internal.billing.Accounting;
import dev.podplan.engine.internal.billing.CostLine;
import dev.podplan.engine.internal.plan.Evaluation;
import dev.podplan.engine.internal.plan.PlanResult;
import dev.podplan.engine.internal.units.Money;
import dev.podplan.reports.internal.document.JsonObject;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The figures that an approver signs, and what identifies the result they belong to. */
final class Approval {
    private static final int HASH_DIGITS = 12;

    private final PlanResult result;
    private final Evaluation best;
    private final Breakdown breakdown;

    Approval(PlanResult result) {
        this.result = result;
        this.best = result.best();
        this.breakdown = Breakdown.of(best);
    }

    Breakdown breakdown() {
        return breakdown;
    }

    /** What covers the bill at the scenario's confidence, rounded up to three digits but never past a budget that does. */
    double amountUsd() {
        BigDecimal needed = BigDecimal.valueOf(
                        best.outcome().costUsd().at(result.scenario().limits().confidence()))
                .setScale(2, RoundingMode.HALF_UP)
                .setScale(0, RoundingMode.CEILING);
        double rounded = needed.round(new MathContext(3, RoundingMode.CEILING)).doubleValue();
        return budgetUsd()
                .filter(budget -> budget >= needed.doubleValue())
                .map(budget -> Math.min(budget, rounded))
                .orElse(rounded);
    }

    Optional<Double> budgetUsd() {
        return result.scenario().limits().budget().map(Money::usd);
    }

    Optional<Double> headroomUsd() {
        return budgetUsd().map(budget -> budget - amountUsd());
    }

    double nonRefundableUsd() {
        return feeUsd(best);
    }

    /** What a plan pays up front, after any discount and with its tax. */
    double feeUsd(Evaluation plan) {
        Money fee = plan.plan()
                .site()
                .prices()
                .net(CostLine.RESERVATION, plan.purchase().upfront());
        return fee.usd() * (1 + result.scenario().accounting().taxShare());
    }

    /** The mean cost by what it buys, with each extra under its own name up to so many. */
    Map<String, Double> uses(int namedExtras) {
        Map<String, Double> uses = new LinkedHashMap<>();
        uses.put("Nodes: training", breakdown.trainingUsd());
        uses.put("Nodes: jobs that do not train", breakdown.notTrainingUsd());
        uses.put("Nodes: setup, saves, failures, spares", breakdown.overheadUsd() - breakdown.idleUsd());
        uses.put("Nodes: idle after the last job", breakdown.idleUsd());
        uses.put("Nodes: reserved and unused", breakdown.unusedUsd());
        List<Accounting.Extra> extras = result.scenario().accounting().extras();
        best.outcome().costLines().forEach((line, usd) -> {
            if (line == CostLine.EXTRAS) {
                for (int i = 0; i < extras.size(); i++) {
                    String name = i < namedExtras ? "Extra: " + extras.get(i).name() : "Other extras";
                    uses.merge(name, extras.get(i).amount().usd(), Double::sum);
                }
            } else if (!Breakdown.NODES.contains(line)) {
                uses.put(line.label(), usd);
            }
        });
        uses.values().removeIf(usd -> Math.abs(usd) < 1e-6);
        return uses;
    }

    /** The date of the oldest price in use; empty where the scenario states them all. */
    Optional<LocalDate> pricesAsOf() {
        return result.settings().stream()
                .filter(setting -> setting.path().get(0).equals("prices"))
                .flatMap(setting -> Stream.ofNullable(setting.asOf()))
                .min(Comparator.naturalOrder());
    }

    /** The start of the SHA-256 of every setting in force, decisions included. Order, comments and the title leave it alone. */
    String inputHash() {
        String text = result.settings().stream()
                .filter(setting ->
                        !setting.key().equals("name") && !setting.key().equals("version"))
                .map(setting -> setting.key() + "=" + setting.value())
                .sorted()
                .collect(Collectors.joining("\n"));
        // Jobs go by name, so sorting would lose the order in which they run.
        String order =
                best.config().jobs().stream().map(job -> job.job().name()).collect(Collectors.joining("\n"));
        try {
            byte[] digest =
                    MessageDigest.getInstance("SHA-256").digest((text + "\n" + order).getBytes(StandardCharsets.UTF_8));
            return HexFormat.of().formatHex(digest).substring(0, HASH_DIGITS);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every Java runtime has SHA-256", e);
        }
    }

    JsonObject json() {
        return new JsonObject()
                .put("approve_usd", amountUsd())
                .put("non_refundable_usd", nonRefundableUsd())
                .put("headroom_usd", headroomUsd())
                .put(
                        "uses",
                        new JsonObject()
                                .put("training", breakdown.trainingUsd())
                                .put("not_training", breakdown.notTrainingUsd())
                                .put("overhead", breakdown.overheadUsd())
                                .put("unused_reservation", breakdown.unusedUsd()))
                .put(
                        "extras",
                        result.scenario().accounting().extras().stream()
                                .map(extra -> new JsonObject()
                                        .put("name", extra.name())
                                        .put("usd", extra.amount().usd()))
                                .toList())
                .put(
                        "jobs",
                        breakdown.jobs().stream()
                                .map(share -> new JsonObject()
                                        .put("name", share.job().job().name())
                                        .put("hours", share.hours())
                                        .put("cost_usd", share.costUsd()))
                                .toList())
                .put("prices_as_of", pricesAsOf())
                .put("input_hash", inputHash());
    }
}
