package dev.podplan.reports.internal.plan;

import dev.podplan.engine.internal.billing.CostLine;
import dev.podplan.engine.internal.result.Approval;
import dev.podplan.engine.internal.result.PlanResult;
import dev.podplan.engine.internal.units.Format;
import dev.podplan.reports.internal.document.Block;
import dev.podplan.reports.internal.document.Rounding;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleFunction;
import java.util.stream.Stream;

/** How the amount to approve is made up: the expected bill by what it buys, and a margin. Each column adds up. */
final class SignOffMoney {
    private static final String EXPECTED = "Expected cost";
    private static final String MARGIN = "Margin for a dearer run";

    private final PlanResult result;
    private final Approval approval;
    private final Payer payer;

    SignOffMoney(PlanResult result) {
        this.result = result;
        this.approval = result.approval();
        this.payer = new Payer(result);
    }

    Block.Table table() {
        Map<String, String> paid = column(payer.converted(1), payer.approve(), payer::whole);
        Map<String, String> dollars =
                column(1, Double.parseDouble(Format.significant(approval.approveUsd(), 3)), Format::dollars);
        int columns = payer.currency().isPresent() ? 3 : 2;
        List<List<String>> rows = new ArrayList<>();
        paid.forEach((label, amount) -> rows.add(Stream.of(label, amount, dollars.getOrDefault(label, ""))
                .limit(columns)
                .toList()));
        return new Block.Table(
                payer.currency()
                        .map(currency -> List.of("", ">" + currency.code(), ">USD"))
                        .orElse(List.of("", ">USD")),
                rows);
    }

    /** The margin is what the rounded rows leave of the amount. */
    private Map<String, String> column(double perDollar, double approve, DoubleFunction<String> words) {
        Map<String, Double> parts = new LinkedHashMap<>();
        lines().forEach((label, usd) -> parts.put(label, usd * perDollar));
        Map<String, Double> rounded = Rounding.estimates(parts);
        double expected =
                rounded.values().stream().mapToDouble(Double::doubleValue).sum();
        Map<String, String> cells = new LinkedHashMap<>();
        rounded.forEach((label, amount) -> cells.put(label, amount == 0 ? "under 1%" : words.apply(amount)));
        cells.put(EXPECTED, words.apply(expected));
        cells.put(MARGIN, words.apply(approve - expected));
        cells.put(result.chosen().meetsLimits() ? "Amount to approve" : "Amount it would need", words.apply(approve));
        return cells;
    }

    private Map<String, Double> lines() {
        Map<String, Double> lines = new LinkedHashMap<>();
        double unused = approval.uses().unusedReservation();
        result.chosen().costUsd().lines().forEach((line, usd) -> {
            if (line == CostLine.RESERVATION) {
                lines.put("Reserved, and in use", usd - unused);
                lines.put("Reserved, likely unused", unused);
            } else {
                lines.merge(label(line), usd, Double::sum);
            }
        });
        lines.values().removeIf(usd -> Math.abs(usd) < 0.5);
        return lines;
    }

    private String label(CostLine line) {
        if (line == CostLine.TAX) {
            return "Tax at " + Format.significant(100 * approval.taxShare(), 4) + "%";
        }
        if (line == CostLine.EXTRAS && approval.extras().size() == 1) {
            return "Extra: " + Wording.shortened(approval.extras().get(0).name());
        }
        return line.isNodes() ? "Nodes by the hour" : line.isCloudCharge() ? "Storage and services" : line.label();
    }
}
