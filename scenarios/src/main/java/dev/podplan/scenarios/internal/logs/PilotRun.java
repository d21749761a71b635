package dev.podplan.scenarios.internal.logs;

import dev.podplan.engine.internal.calibration.Steady;
import dev.podplan.engine.internal.calibration.Timing;
import dev.podplan.engine.internal.calibration.Timing.Pilot;
import dev.podplan.engine.internal.units.Format;
import dev.podplan.engine.internal.units.Uncertain;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a training log has shown so far. A format reports what it sees, and this works out what follows from it. */
final class PilotRun {
    /** What a log measures; where it has several, the first is trusted most. */
    enum Measure {
        STEP_SECONDS,
        TOKENS_PER_GPU_SECOND,
        TOKENS_PER_SECOND,
        SAMPLES_PER_SECOND
    }

    enum Size {
        GPUS,
        SEQUENCE_LENGTH,
        GLOBAL_BATCH
    }

    private static final int FEW_SAMPLES = 20;
    /** A difference of this share is worth a warning. */
    private static final double NOTABLE = 0.04;

    private final Map<Measure, Series> measured = new EnumMap<>(Measure.class);
    private final Map<Size, Integer> sizes = new EnumMap<>(Size.class);
    private boolean resized;
    private boolean numbered = true;

    void add(Measure measure, long step, double value) {
        if (value > 0) {
            measured.computeIfAbsent(measure, unused -> new Series())
                    .add(step, measure == Measure.STEP_SECONDS ? value : 1 / value);
        }
    }

    /** Steps measured at another size are forgotten, as in a batch ramp-up or a restart on more nodes. */
    void size(Size size, Optional<Integer> value) {
        if (value.isPresent()) {
            Integer earlier = sizes.put(size, value.get());
            if (earlier != null && !earlier.equals(value.get()) && !measured.isEmpty()) {
                measured.clear();
                resized = true;
            }
        }
    }

    /** For a size that is worked out at the end, and so must not count as a change. */
    void sizeUnlessKnown(Size size, Optional<Integer> value) {
        value.filter(found -> found > 0).ifPresent(found -> sizes.putIfAbsent(size, found));
    }

    /** Says that the steps are counted by the log's lines, and so do not tell how far the run has come. */
    void unnumbered() {
        numbered = false;
    }

    void adoptStepSeconds(Series series) {
        measured.put(Measure.STEP_SECONDS, series);
    }

    long count(Measure measure) {
        Series series = measured.get(measure);
        return series == null ? 0 : series.count();
    }

    /** Reports the steady timing, if any step was seen and no other format has given one. */
    void finish(Findings findings) {
        if (measured.isEmpty() || findings.hasTiming()) {
            return;
        }
        Pilot pilot = pilot(findings);
        Map<Measure, Double> figures = new EnumMap<>(Measure.class);
        measured.forEach((measure, series) -> {
            double median = series.steady().median();
            figures.put(measure, measure == Measure.STEP_SECONDS ? median : 1 / median);
        });
        Series best = measured.values().iterator().next();
        Steady steady = best.steady();
        warn(best, steady, findings);
        Optional<Uncertain> factor = best.onlyFirstStep() || best.mixesRuns()
                ? Optional.empty()
                : Optional.of(findings.drift().around(steady));
        Optional<Long> lastStep = Optional.of(best.lastStep()).filter(step -> numbered);
        findings.add(timing(figures, pilot, factor, false, best.count(), steady.warmUp(), lastStep, findings));
    }

    /** Reports a whole run's average, where the log has nothing finer. The factor turns it into a range. */
    void finish(Measure measure, double average, Optional<Uncertain> factor, Optional<Long> steps, Findings findings) {
        findings.add(timing(Map.of(measure, average), pilot(findings), factor, true, 1, 0, steps, findings));
    }

    private static Timing timing(
            Map<Measure, Double> figures,
            Pilot pilot,
            Optional<Uncertain> factor,
            boolean upperBound,
            long samples,
            int warmUp,
            Optional<Long> lastStep,
            Findings findings) {
        Function<Measure, Optional<Double>> logged = measure -> Optional.ofNullable(figures.get(measure));
        Optional<Double> samplesPerSecond = logged.apply(Measure.SAMPLES_PER_SECOND);
        Optional<Double> tokens = logged.apply(Measure.TOKENS_PER_SECOND)
                .or(() -> logged.apply(Measure.TOKENS_PER_GPU_SECOND)
                        .flatMap(rate -> pilot.gpus().map(gpus -> rate * gpus)))
                .or(() ->
                        samplesPerSecond.flatMap(rate -> pilot.sequenceLength().map(length -> rate * length)));
        Optional<Double> step = logged.apply(Measure.STEP_SECONDS)
                .or(() -> samplesPerSecond.flatMap(rate -> pilot.globalBatch().map(batch -> batch / rate)))
                .or(() -> tokens.flatMap(rate -> pilot.tokensPerStep().map(perStep -> perStep / rate)));
        Optional<Double> tokensPerSecond =
                tokens.or(() -> step.flatMap(seconds -> pilot.tokensPerStep().map(perStep -> perStep / seconds)));
        if (step.isEmpty()) {
            boolean perGpu = figures.containsKey(Measure.TOKENS_PER_GPU_SECOND);
            String options = Stream.of(
                            perGpu && pilot.gpus().isEmpty() ? "--nodes" : "",
                            samplesPerSecond.isEmpty() && pilot.sequenceLength().isEmpty() ? "--sequence-length" : "",
                            pilot.globalBatch().isEmpty() ? "--global-batch" : "")
                    .filter(option -> !option.isEmpty())
                    .collect(Collectors.joining(", "));
            findings.warn("no-step-time", "gives a rate but no step time. Add the pilot's " + options + ".");
        }
        return new Timing(
                step,
                step.flatMap(seconds -> factor.map(range -> range.times(seconds))),
                upperBound,
                logged.apply(Measure.TOKENS_PER_GPU_SECOND)
                        .or(() -> tokensPerSecond.flatMap(rate -> pilot.gpus().map(gpus -> rate / gpus))),
                tokensPerSecond,
                samplesPerSecond,
                pilot,
                samples,
                warmUp,
                lastStep);
    }

    private Pilot pilot(Findings findings) {
        Hints hints = findings.hints();
        int perNode = hints.gpusPerNode();
        Optional<Integer> gpus = either(Size.GPUS, hints.nodes().map(nodes -> nodes * perNode), findings);
        Optional<Integer> nodes = gpus.filter(count -> count % perNode == 0).map(count -> count / perNode);
        if (gpus.isPresent() && nodes.isEmpty()) {
            findings.warn(
                    "part-of-a-node",
                    "ran on " + Format.count(gpus.get(), "GPU") + ", which is no whole number of nodes of " + perNode
                            + ". Measure on whole nodes, or give --gpus-per-node.");
        }
        return new Pilot(
                nodes,
                gpus,
                either(Size.SEQUENCE_LENGTH, hints.sequenceLength(), findings),
                either(Size.GLOBAL_BATCH, hints.globalBatch(), findings));
    }

    private Optional<Integer> either(Size size, Optional<Integer> hint, Findings findings) {
        Optional<Integer> logged = Optional.ofNullable(sizes.get(size));
        if (logged.isPresent() && hint.isPresent() && !logged.equals(hint)) {
            findings.warn(
                    "log-disagrees",
                    "shows "
                            + (size == Size.GPUS
                                    ? "a GPU count"
                                    : "a " + Format.word(size).replace('-', ' ')) + " of " + logged.get() + ", not the "
                            + hint.get() + " of your options. The log's is used.");
        }
        return logged.or(() -> hint);
    }

    private void warn(Series series, Steady steady, Findings findings) {
        if (resized) {
            findings.warn(
                    "resized",
                    "changes its batch, sequence length or GPU count. Only the steps after the last change are used.");
        }
        if (series.mixesRuns()) {
            findings.warn(
                    "several-runs",
                    "repeats its steps at other speeds, so it holds more than one run. Give each run as a file of its own.");
        }
        if (series.onlyFirstStep()) {
            findings.warn("only-warm-up", "holds only the first step, which includes warm-up. Run 100 steps or more.");
        } else if (steady.count() < FEW_SAMPLES) {
            findings.warn(
                    "short-pilot",
                    "has only " + Format.count(steady.count(), "steady reading")
                            + ". Run 100 steps or more before buying on it.");
        }
        if (steady.count() > 3 && steady.late() > (1 + NOTABLE) * steady.early()) {
            findings.warn(
                    "slowing-down",
                    "ends " + Format.percent(steady.late() / steady.early() - 1)
                            + " slower than it began. Look for a slow GPU or node; the range allows for it.");
        } else if (steady.mean() > (1 + NOTABLE) * steady.median()) {
            findings.warn(
                    "slow-steps",
                    "has slow steps that add " + Format.percent(steady.mean() / steady.median() - 1)
                            + " to its time. A plan adds saves itself; give evaluation a job with a duration.");
        }
    }
}
