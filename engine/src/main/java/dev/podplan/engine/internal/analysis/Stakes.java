package dev.podplan.engine.internal.analysis;

import dev.podplan.engine.internal.billing.CostLine;
import dev.podplan.engine.internal.evidence.Warning;
import dev.podplan.engine.internal.simulation.Outcome;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Ranks a plan's warnings by the dollars that each is about. That is the money exposed, and not an expected loss. */
final class Stakes {
    private Stakes() {}

    static List<Warning> ranked(Stream<Warning> warnings, Outcome outcome) {
        return warnings.map(
                        warning -> warning.atStakeUsd().isPresent() ? warning : warning.atStake(usd(warning, outcome)))
                .sorted(Warning.MOST_AT_STAKE)
                .toList();
    }

    /** A warning that is not listed here puts the whole answer in doubt, as an implausible value or a low quota does. */
    private static double usd(Warning warning, Outcome outcome) {
        return switch (warning.code()) {
            case "estimated-plan",
                    "exact-step-time",
                    "announced-repricing",
                    "not-yet-on-sale",
                    "plans-side-by-side",
                    "reservation-starts-early",
                    "extension-guessed",
                    "size-not-sold",
                    "zone-unknown" -> outcome.cost(CostLine.RESERVATION);
            case "capacity-not-assured", "purchase-caution", "segment-too-small" ->
                outcome.cost(CostLine.ON_DEMAND) + outcome.cost(CostLine.SPOT);
            case "estimated-price",
                    "old-price",
                    "undated-price",
                    "ec2-rate",
                    "superseded-price",
                    "straddles-repricing",
                    "thin-evidence",
                    "untuned-experts",
                    "unmeasured-hardware",
                    "rough-model" -> sum(outcome, CostLine::isNodes);
            case "storage-over-quota", "storage-caution", "one-price-for-all-tiers" -> outcome.cost(CostLine.STORAGE);
            case "credit-for-fee" -> Math.min(-outcome.cost(CostLine.CREDITS), outcome.cost(CostLine.RESERVATION));
            case "decisions-filled", "informed-by-measurement", "text-model-only" -> 0;
            case "keys-ignored" -> warning.message().contains("prices") ? sum(outcome, CostLine::isNodes) : 0;
            default -> sum(outcome, line -> line != CostLine.CREDITS && line != CostLine.SPENT);
        };
    }

    private static double sum(Outcome outcome, Predicate<CostLine> counted) {
        return Stream.of(CostLine.values())
                .filter(counted)
                .mapToDouble(outcome::cost)
                .sum();
    }
}
