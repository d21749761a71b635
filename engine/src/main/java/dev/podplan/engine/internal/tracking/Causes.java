package dev.podplan.engine.internal.tracking;

import dev.podplan.engine.internal.billing.CostLine;
import dev.podplan.engine.internal.result.TrackResult.Cause;
import dev.podplan.engine.internal.result.TrackResult.Part;
import dev.podplan.engine.internal.units.Seconds;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Shares out the days behind and the dollars over. The bill gives what is due to prices and to unplanned lines. All the
 * rest is due to time, and goes to speed and downtime by the hours that each adds.
 */
final class Causes {
    private Causes() {}

    /** @param laterSeconds by how much the finish has moved */
    static List<Part> of(Standing now, Optional<Rest> rest, double overUsd, double laterSeconds) {
        Baseline plan = now.plan;
        double taxed = 1 + plan.scenario().accounting().taxShare();
        double dearerNodes = Stream.of(CostLine.ON_DEMAND, CostLine.SPOT)
                .mapToDouble(line -> rest.map(ahead -> ahead.plan().outcome().cost(line))
                        .flatMap(usd -> now.spending.rate(line).map(rate -> usd * (1 - plan.rate(line) / rate)))
                        .orElse(0.0))
                .sum();
        double price = (now.spending.priceUsd() + dearerNodes + now.surplusUsd(true)) * taxed + now.spending.taxUsd();
        double unplanned = (now.spending.unplannedUsd() + now.surplusUsd(false)) * taxed;
        double time = overUsd - price - unplanned;
        double days = now.known ? now.delay.seconds() / Seconds.DAY : 0;
        List<Part> parts = new ArrayList<>();
        Optional<Double> speed = now.delay.speedSecondsInAll();
        if (speed.isPresent()) {
            double down = laterSeconds - speed.get();
            // Where one cause makes up for the other, their shares would be of a sum near zero.
            double downUsd = down * speed.get() >= 0 && Math.abs(laterSeconds) >= 1
                    ? time * down / laterSeconds
                    : down * perSecond(plan) * taxed;
            double speedDays = now.known ? now.delay.speedSeconds().orElseThrow() / Seconds.DAY : 0;
            parts.add(part(Cause.SPEED, speedDays, time - downUsd));
            parts.add(part(Cause.DOWNTIME, days - speedDays, downUsd));
        } else {
            parts.add(part(Cause.SPEED_OR_DOWNTIME, days, time));
        }
        parts.add(part(Cause.PRICE, 0, price));
        parts.add(part(Cause.UNPLANNED_LINES, 0, unplanned));
        return List.copyOf(parts);
    }

    /** What the typical run pays for its time as it goes. */
    private static double perSecond(Baseline plan) {
        return Stream.of(CostLine.values())
                        .mapToDouble(line -> plan.rate(line) * plan.hours(line, 0, plan.ends()))
                        .sum()
                / Math.max(1, plan.ends() - plan.begins());
    }

    private static Part part(Cause cause, double days, double usd) {
        return new Part(cause, Forecast.clean(days), Forecast.clean(usd));
    }
}
