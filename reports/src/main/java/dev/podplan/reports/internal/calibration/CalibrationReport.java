package dev.podplan.reports.internal.calibration;

import dev.podplan.engine.internal.calibration.Calibration;
import dev.podplan.engine.internal.calibration.History;
import dev.podplan.engine.internal.calibration.Reading;
import dev.podplan.engine.internal.calibration.Timing;
import dev.podplan.engine.internal.evidence.Warning;
import dev.podplan.engine.internal.units.Format;
import dev.podplan.reports.internal.document.Block;
import dev.podplan.reports.internal.document.Report;
import dev.podplan.reports.internal.document.Sheet;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What each file of measurements says, and the scenario lines that follow.
 *
 * @param scenario the user's scenario with those lines in it
 */
public record CalibrationReport(Calibration calibration, Optional<String> scenario) implements Report {
    public static final String SCENARIO_FILE = "calibrated.yaml";

    private static final List<String> COLUMNS = List.of(
            "path", "kind", "step_seconds", "tokens_per_gpu_second", "bus_gb_per_second", "attempts", "node_failures");

    @Override
    public String title() {
        return "What the measurements say";
    }

    @Override
    public List<Block> summary() {
        List<Block> blocks = new ArrayList<>();
        if (calibration.lines().isEmpty()) {
            blocks.add(new Block.Lead("These files settle no scenario key yet. The warnings say what would.", false));
        } else {
            blocks.add(new Block.Lead("Put these lines in your scenario, or have --scenario FILE do it.", true));
            blocks.add(new Block.Code(calibration.lines()));
        }
        for (Reading reading : calibration.readings()) {
            List<Block.Fact> facts = new ArrayList<>();
            reading.timing().ifPresent(timing -> describe(timing, facts));
            reading.network()
                    .ifPresent(network -> facts.add(new Block.Fact(
                            "Bus bandwidth",
                            Format.number(network.bus().gbPerSecond()) + " GB/s at its peak, with messages of "
                                    + Format.size(network.message())
                                    + network.ranks()
                                            .map(ranks -> " on " + Format.count(ranks, "rank"))
                                            .orElse(""))));
            reading.history()
                    .ifPresent(history -> facts.add(new Block.Fact(
                            "Attempts",
                            Format.count((double) history.attempts()) + ": "
                                    + Format.count(history.nodeFailures(), "node failure") + ", " + history.requeued()
                                    + " requeued, " + history.failed() + " failed")));
            blocks.add(new Block.Heading(reading.path() + " (" + reading.kind() + ")"));
            blocks.add(new Block.Facts(facts));
        }
        if (calibration.readings().stream()
                .anyMatch(reading -> reading.timing().flatMap(Timing::range).isPresent())) {
            blocks.add(
                    new Block.Footnote(
                            "A step time's range is the P10 to P90 of a long run's average, with an estimate of the drift"
                                    + " that a pilot cannot show. It holds for the pilot's model, settings and instance type."));
        }
        if (calibration.failureRate().isPresent()) {
            blocks.add(
                    new Block.Footnote(
                            "The rate is per 1000 node-days. A fault that auto-resume repairs inside a job does not show in sacct."));
        }
        return blocks;
    }

    private static void describe(Timing timing, List<Block.Fact> facts) {
        String basis = timing.upperBound()
                ? "at most: a whole run's average"
                : "the median of " + Format.count(timing.samples() - timing.warmUpSamples(), "reading")
                        + (timing.warmUpSamples() > 0 ? " after " + timing.warmUpSamples() + " of warm-up" : "");
        timing.stepSeconds()
                .ifPresent(step -> facts.add(new Block.Fact("Step time", Format.duration(step) + ", " + basis)));
        timing.range()
                .ifPresent(range -> facts.add(new Block.Fact(
                        "Over a long run", Format.duration(range.p10()) + " to " + Format.duration(range.p90()))));
        timing.tokensPerGpuSecond()
                .ifPresent(rate -> facts.add(new Block.Fact("Tokens/s per GPU", Format.number(rate))));
        timing.tokensPerSecond().ifPresent(rate -> facts.add(new Block.Fact("Tokens/s in all", Format.number(rate))));
        timing.samplesPerSecond()
                .ifPresent(rate -> facts.add(new Block.Fact("Sequences/s in all", Format.number(rate))));
        timing.pilot().gpus().ifPresent(gpus -> facts.add(new Block.Fact("GPUs", Format.count((double) gpus))));
    }

    @Override
    public CalibrationDocument json() {
        return CalibrationDocument.of(calibration, scenario.orElse(calibration.lines()));
    }

    @Override
    public List<Sheet> sheets() {
        return List.of(Sheet.of(
                "files",
                COLUMNS,
                calibration.readings(),
                reading -> List.of(
                        reading.path(),
                        reading.kind(),
                        reading.timing().flatMap(Timing::stepSeconds),
                        reading.timing().flatMap(Timing::tokensPerGpuSecond),
                        reading.network().map(network -> network.bus().gbPerSecond()),
                        reading.history().map(History::attempts),
                        reading.history().map(History::nodeFailures))));
    }

    @Override
    public Map<String, String> files() {
        return scenario.map(text -> Map.of(SCENARIO_FILE, text)).orElse(Map.of());
    }

    @Override
    public List<Warning> warnings() {
        return calibration.warnings();
    }
}
