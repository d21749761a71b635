package dev.podplan.engine.internal.tracking;

import dev.podplan.engine.internal.billing.Accounting;
import dev.podplan.engine.internal.billing.CostLine;
import dev.podplan.engine.internal.billing.Credit;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleFunction;
import java.util.function.Predicate;

/**
 * Charges to date, with the credits and the tax that the plan's terms give them.
 *
 * @param used what each of the plan's credits has paid, in their order
 */
record Relief(Map<CostLine, Double> lines, List<Double> used) {

    /** {@code chargedBy} gives the lines at any moment up to {@code seconds}, since a credit may have expired. */
    static Relief of(
            Accounting accounting, DoubleFunction<Map<CostLine, Double>> chargedBy, Baseline plan, double seconds) {
        Map<CostLine, Double> lines = new EnumMap<>(CostLine.class);
        lines.putAll(chargedBy.apply(seconds));
        double taxed = sum(lines, CostLine::isCloudCharge);
        Map<CostLine, Double> paid = new EnumMap<>(CostLine.class);
        List<Double> used = new ArrayList<>();
        for (Credit credit : accounting.credits()) {
            Map<CostLine, Double> open = new EnumMap<>(CostLine.class);
            double until = Math.min(seconds, credit.expires().map(plan::seconds).orElse(seconds));
            chargedBy
                    .apply(until)
                    .forEach((line, usd) -> open.put(line, Math.max(0, usd - paid.getOrDefault(line, 0.0))));
            double eligible = until < 0 ? 0 : sum(open, credit.covers()::contains);
            double pays = Math.min(credit.most(1), credit.share() * eligible);
            if (pays > 0) {
                credit.covers()
                        .forEach(line -> paid.merge(line, open.getOrDefault(line, 0.0) * pays / eligible, Double::sum));
            }
            used.add(pays);
            taxed -= credit.subsidy() ? 0 : pays;
        }
        lines.put(CostLine.CREDITS, -sum(paid, line -> true));
        lines.put(CostLine.TAX, accounting.taxShare() * taxed);
        return new Relief(lines, used);
    }

    double usd(CostLine line) {
        return lines.getOrDefault(line, 0.0);
    }

    double total() {
        return sum(lines, line -> true);
    }

    private static double sum(Map<CostLine, Double> lines, Predicate<CostLine> counted) {
        return lines.entrySet().stream()
                .filter(line -> counted.test(line.getKey()))
                .mapToDouble(Map.Entry::getValue)
                .sum();
    }
}
