package dev.podplan.engine.internal.result;

import java.util.Optional;

/**
 * A short run of one job, which narrows the range of its speed before a reservation is bought.
 *
 * @param hours of training; the cost also has the time to set the nodes up
 * @param costUsd on on-demand nodes
 * @param savesUsd on average, by buying a reservation that fits the speed found. The pilot's own cost is not taken off
 * @param meetsLimitsAfter where no plan meets the limits now, the chance that one will after the pilot
 */
public record Pilot(
        String job, int nodes, double hours, double costUsd, double savesUsd, Optional<Double> meetsLimitsAfter) {
    public boolean worthwhile() {
        return meetsLimitsAfter.map(chance -> chance > 0).orElse(savesUsd > costUsd);
    }
}
