package dev.podplan.reports.internal.plan;

import dev.podplan.engine.internal.billing.CostLine;
import dev.podplan.engine.internal.result.Payment;
import dev.podplan.engine.internal.result.PlanResult;
import dev.podplan.reports.internal.document.Block;
import dev.podplan.reports.internal.document.Rounding;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** What is expected to be paid in each month, in the payer's currency. */
final class PaymentTables {
    private final PlanResult result;
    private final List<Payment> payments;
    private final Payer payer;

    PaymentTables(PlanResult result) {
        this.result = result;
        this.payments = result.payments();
        this.payer = new Payer(result);
    }

    /** So many months get a row each, and a last row holds the rest. Months that round to nothing are left out. */
    List<Block> totals(int most) {
        Map<Payment, Double> amounts = totals();
        amounts.values().removeIf(amount -> amount == 0);
        Map<String, Double> rows = new LinkedHashMap<>();
        amounts.forEach((month, amount) -> rows.merge(
                rows.size() >= most && amounts.size() > most + 1
                        ? "Later, until "
                                + List.copyOf(amounts.keySet())
                                        .get(amounts.size() - 1)
                                        .month()
                        : month.month() + (month.usd(CostLine.RESERVATION) > 0 ? ", with a fee" : ""),
                amount,
                Double::sum));
        return rows.isEmpty()
                ? List.of()
                : List.of(new Block.Table(
                        List.of("Month", ">Expected"),
                        rows.entrySet().stream()
                                .map(row -> List.of(row.getKey(), payer.whole(row.getValue())))
                                .toList()));
    }

    /** Each month by the lines of the bill, the small ones together. */
    List<Block> byLine() {
        List<String> columns = payments.stream()
                .flatMap(month -> month.lines().stream().map(Payment.Charge::line))
                .sorted()
                .map(PaymentTables::column)
                .distinct()
                .toList();
        List<List<String>> rows = new ArrayList<>();
        for (Payment month : payments) {
            Map<String, Double> lines = new LinkedHashMap<>();
            month.lines()
                    .forEach(line -> lines.merge(column(line.line()), payer.converted(line.meanUsd()), Double::sum));
            Map<String, Double> rounded = Rounding.estimates(lines);
            double total =
                    rounded.values().stream().mapToDouble(Double::doubleValue).sum();
            rows.add(row(
                    month.month(),
                    columns.stream().map(column -> payer.whole(rounded.getOrDefault(column, 0.0))),
                    payer.whole(total)));
        }
        return List.of(
                new Block.Table(row("Month", columns.stream().map(column -> ">" + column), ">Total"), rows),
                new Block.Paragraph(
                        "These are means over the runs, by the month of the charge in UTC. Usage is invoiced"
                                + " early in the next month. A fee is counted at the start, "
                                + new Wording(result).day(result.chosen().start())
                                + ", or when its reservation goes on sale, and extras at the end of the run."));
    }

    private Map<Payment, Double> totals() {
        Map<Payment, Double> amounts = new LinkedHashMap<>();
        payments.forEach(month -> amounts.put(month, payer.converted(month.meanUsd())));
        return Rounding.estimates(amounts);
    }

    private static String column(CostLine line) {
        return switch (line) {
            case RESERVATION -> "Fees";
            case ON_DEMAND, SPOT -> "Nodes";
            case CREDITS -> "Credits";
            case TAX -> "Tax";
            case EXTRAS -> "Extras";
            default -> "Services";
        };
    }

    private static List<String> row(String first, Stream<String> middle, String last) {
        return Stream.of(Stream.of(first), middle, Stream.of(last))
                .flatMap(cells -> cells)
                .toList();
    }
}
