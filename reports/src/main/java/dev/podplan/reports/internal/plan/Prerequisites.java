package dev.podplan.reports.internal.plan;

import dev.podplan.engine.internal.result.Limit;
import dev.podplan.engine.internal.result.PlanResult;
import dev.podplan.engine.internal.result.QuoteRequest;
import dev.podplan.engine.internal.units.Format;
import dev.podplan.reports.internal.document.Block;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What to do before paying: run a pilot, and get a quote. */
final class Prerequisites {
    private final PlanResult result;
    private final Wording words;

    Prerequisites(PlanResult result) {
        this.result = result;
        this.words = new Wording(result);
    }

    /** What a pilot costs and what it is good for, where it is worth running. */
    Optional<String> pilot() {
        return result.pilot()
                .map(pilot -> "Run a pilot before you buy: " + Format.count(Math.round(pilot.hours()), "hour") + " of "
                        + pilot.job() + " on "
                        + Format.count(pilot.nodes(), "node") + " costs about " + Format.about(pilot.costUsd())
                        + pilot.meetsLimitsAfter()
                                .map(chance -> ". It narrows the range, with a chance of about "
                                        + Math.max(10, Math.min(90, Math.round(chance * 10) * 10))
                                        + "% that this plan then meets the limits.")
                                .orElse(", and is expected to save " + Format.about(pilot.savesUsd()) + "."));
    }

    /** What to run on the pilot's log. */
    Optional<String> pilotCommand() {
        return result.pilot()
                .map(pilot -> "podplan calibrate pilot.log --nodes " + pilot.nodes()
                        + (result.deployment().jobs().size() > 1 ? " --job " + Shell.word(pilot.job()) : "")
                        + (result.sites() > 1
                                ? " --instance "
                                        + Shell.word(result.chosen().plan().instance())
                                : "")
                        + " --scenario SCENARIO > piloted.yaml");
    }

    List<Block> pilotBlocks() {
        return pilot().<List<Block>>map(text -> List.of(
                        new Block.Paragraph(text + " Then plan the scenario that this prints:"),
                        new Block.Code(pilotCommand().orElseThrow())))
                .orElse(List.of());
    }

    /** What to do, and pay, if AWS offers nothing in time. */
    Optional<String> fallback() {
        return result.quoteRequest()
                .map(request -> Stream.concat(
                                request.larger().stream()
                                        .map(larger -> "ask for " + Format.count(larger.nodes(), "node") + " ("
                                                + Format.about(larger.meanCostUsd()) + ", starting by "
                                                + words.day(larger.latestStart().orElseThrow()) + ")"),
                                request.onDemand().stream().map(this::onDemand))
                        .collect(Collectors.joining(", or ")))
                .filter(ways -> !ways.isEmpty())
                .map(ways -> "If nothing is offered in time, " + ways + ".");
    }

    private String onDemand(QuoteRequest.Fallback way) {
        List<String> terms = new ArrayList<>(List.of(Format.about(way.meanCostUsd())));
        way.latestStart().ifPresent(start -> terms.add("starting by " + words.day(start)));
        way.missedLimits().stream()
                .filter(Limit::isGoal)
                .forEach(limit -> terms.add("may miss the " + Format.word(limit)));
        return (result.deployment().capacityScarce() ? "try for on-demand nodes (" : "run on-demand (")
                + String.join(", ", terms) + ")";
    }
}
