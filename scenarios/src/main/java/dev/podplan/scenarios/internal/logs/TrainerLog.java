package dev.podplan.scenarios.internal.logs;

import dev.podplan.engine.internal.units.Format;
import dev.podplan.engine.internal.units.Uncertain;
import dev.podplan.scenarios.internal.input.Location;
import dev.podplan.scenarios.internal.input.Words;
import dev.podplan.scenarios.internal.logs.PilotRun.Measure;
import dev.podplan.scenarios.internal.logs.PilotRun.Size;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The Hugging Face Trainer's output and its {@code trainer_state.json}. It logs no step time. Its progress bar or a
 * running {@code train_runtime} gives one; failing those, the final {@code train_runtime} gives an upper bound.
 */
final class TrainerLog implements LogFormat {
    /** A key of a Python or JSON dictionary with a number for its value, or the dictionary's end. */
    private static final Pattern PAIR = Pattern.compile("['\"]([\\w-]{1,80}+)['\"]: ?+['\"]?+" + Field.NUMBER + "|}");

    private static final Set<String> KEYS = Set.of(
            "step",
            "global_step",
            "loss",
            "train_runtime",
            "train_steps_per_second",
            "train_samples_per_second",
            "train_tokens_per_second",
            "train_batch_size",
            "train_micro_batch_size_per_gpu",
            "gradient_accumulation_steps");
    private static final Field TOTAL_STEPS = new Field("Total optimization steps");
    private static final Field TOTAL_BATCH = new Field("distributed & accumulation)");
    /** Rates are printed to three decimals. */
    private static final double ROUNDING = 0.0005;

    private static final int FEW_STEPS = 20;
    /** Above this share of evaluation, what is left of the runtime is too uncertain to plan on. */
    private static final double MOSTLY_EVALUATION = 0.25;

    private final PilotRun run = new PilotRun();
    private final ProgressBars bars = new ProgressBars();
    private final Map<String, Double> latest = new HashMap<>();
    private final Map<String, Double> entry = new HashMap<>();
    private Optional<Integer> totalSteps = Optional.empty();
    private double evaluationSeconds;
    private double lastEvaluation;
    private double lastStep;
    private double lastRuntime;
    private boolean state;
    private boolean seen;
    private boolean resumed;

    @Override
    public String kind() {
        return state ? "trainer-state" : "hf-trainer";
    }

    @Override
    public void read(String line, Location place) {
        bars.read(line);
        state |= line.contains("\"log_history\"");
        resumed |= line.contains("Continuing training from");
        totalSteps = TOTAL_STEPS.count(line).or(() -> totalSteps);
        run.size(Size.GLOBAL_BATCH, TOTAL_BATCH.count(line));
        if (line.contains("':") || line.contains("\":") || line.indexOf('}') >= 0) {
            Matcher pair = PAIR.matcher(line);
            while (pair.find()) {
                if (pair.group(1) == null) {
                    endEntry();
                } else {
                    readPair(pair.group(1), Field.number(pair.group(2)));
                }
            }
        }
    }

    private void readPair(String key, double value) {
        if (KEYS.contains(key)) {
            entry.put(key, value);
            latest.put(key, value);
            seen |= key.equals("loss") || key.equals("train_runtime");
        } else if (key.endsWith("_runtime") && (state || Math.abs(value - lastEvaluation) > ROUNDING * value)) {
            // Ranks repeat one evaluation with all but the same time.
            evaluationSeconds += value;
            lastEvaluation = value;
        }
    }

    private void endEntry() {
        double step = entry.getOrDefault("step", 0.0);
        double runtime = entry.getOrDefault("train_runtime", 0.0);
        if (entry.containsKey("loss") && step > lastStep && runtime > 0) {
            if (lastStep > 0) {
                run.add(Measure.STEP_SECONDS, (long) step, (runtime - lastRuntime) / (step - lastStep));
            }
            lastStep = step;
            lastRuntime = runtime;
        }
        entry.clear();
    }

    @Override
    public void finish(Findings findings) {
        if (findings.hasTiming()) {
            return;
        }
        Optional<ProgressBars.Bar> bar = bars.training(totalSteps);
        if (!(seen
                || state
                || totalSteps.isPresent()
                || bar.filter(ProgressBars.Bar::saysTraining).isPresent())) {
            bar.ifPresent(
                    unused -> findings.refuse(
                            "has a progress bar, but nothing shows that it is training's. Give the log with its loss lines too (2>&1)."));
            bars.otherWork()
                    .ifPresent(label -> findings.refuse("has the progress bar " + Words.quoted(label)
                            + ", which does not count training steps. Give a log that shows them."));
            return;
        }
        if (!state && value("train_micro_batch_size_per_gpu") > 0) {
            // DeepSpeed's dump of its settings. In trainer_state.json, train_batch_size is per GPU.
            double batch = value("train_batch_size");
            double perGpu = value("train_micro_batch_size_per_gpu") * Math.max(1, value("gradient_accumulation_steps"));
            run.sizeUnlessKnown(Size.GLOBAL_BATCH, Optional.of((int) batch));
            run.sizeUnlessKnown(Size.GPUS, Optional.of((int) (batch / perGpu)));
        }
        if (run.count(Measure.STEP_SECONDS) == 0 && bar.isPresent()) {
            run.adoptStepSeconds(bar.get().steps());
            bar.get()
                    .unusualLabel()
                    .filter(label -> totalSteps.isEmpty())
                    .ifPresent(
                            label -> findings.warn(
                                    "bar-assumed",
                                    "is timed by the bar " + Words.quoted(label)
                                            + ", taken to count optimizer steps. If it counts micro-batches, multiply the step time by the accumulation steps."));
        }
        run.finish(findings);
        if (!findings.hasTiming()) {
            finishWithAverage(findings);
        }
    }

    private void finishWithAverage(Findings findings) {
        double runtime = value("train_runtime");
        Optional<Double> steps = steps(runtime);
        if (resumed) {
            findings.refuse(
                    "is of a resumed run, whose train_runtime covers only part of its steps. Give a log with the progress bar, which goes to stderr.");
        } else if (steps.isPresent()) {
            double evaluation = Math.min(1, evaluationSeconds / runtime);
            boolean poor = steps.get() < FEW_STEPS || evaluation > MOSTLY_EVALUATION;
            findings.warn(
                    "upper-bound",
                    "gives only train_runtime over " + Format.count(steps.get().longValue(), "step")
                            + ", an upper bound that includes warm-up, saves and evaluation"
                            + (evaluation > 0 ? " (" + Format.percent(evaluation) + " of it)" : "")
                            + (state ? ", and is too low if the run was resumed. " : ". ")
                            + (poor ? "That is too little to plan on. " : "")
                            + "The progress bar of 100 steps or more, on stderr, gives the steady time.");
            Optional<Uncertain> factor =
                    poor ? Optional.empty() : Optional.of(findings.drift().between(1 - evaluation, 1));
            run.finish(Measure.STEP_SECONDS, runtime / steps.get(), factor, steps.map(Math::round), findings);
        } else if (value("train_tokens_per_second") > 0) {
            findings.warn(
                    "upper-bound",
                    "gives only an average since the start, which includes warm-up, saves and evaluation.");
            run.finish(
                    Measure.TOKENS_PER_SECOND,
                    value("train_tokens_per_second"),
                    Optional.of(findings.drift().between(1, 1)),
                    Optional.empty(),
                    findings);
        } else {
            findings.refuse(
                    (runtime > 0
                                    ? "gives train_runtime but not its number of steps."
                                    : "holds no training time; evaluation rates are not step times.")
                            + " Give the Trainer's output with its progress bar (2>&1), or the trainer_state.json of a finished run.");
        }
    }

    /** The number of steps in the final runtime. The rounded rate gives it only where that leaves little doubt. */
    private Optional<Double> steps(double runtime) {
        double rate = value("train_steps_per_second");
        if (runtime == 0
                || !(latest.containsKey("train_steps_per_second") || latest.containsKey("train_samples_per_second"))) {
            return Optional.empty();
        }
        double least = Math.max(1, Math.ceil((rate - ROUNDING) * runtime));
        double most = Math.floor((rate + ROUNDING) * runtime);
        return Optional.of(value("global_step"))
                .filter(steps -> steps > 0)
                .or(() -> totalSteps.map(Integer::doubleValue))
                .or(() -> Optional.of((least + most) / 2).filter(steps -> most >= least && most <= 1.02 * least));
    }

    private double value(String key) {
        return latest.getOrDefault(key, 0.0);
    }
}
