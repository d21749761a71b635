package dev.podplan.engine.internal.throughput;

import dev.podplan.engine.internal.evidence.Warning;
import dev.podplan.engine.internal.hardware.Accelerator;
import dev.podplan.engine.internal.hardware.Instance;
import dev.podplan.engine.internal.units.DataSize;
import dev.podplan.engine.internal.units.Format;
import dev.podplan.engine.internal.workload.Framework;
import dev.podplan.engine.internal.workload.LayoutChoices;
import dev.podplan.engine.internal.workload.Training;
import dev.podplan.engine.internal.workload.Workload;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** The words for why a job cannot run, and for what to know where it can. */
final class SpeedNotes {
    private SpeedNotes() {}

    static Speed unmodelled(Training training, Instance instance, int nodes) {
        String fix = training.recipe().isEmpty()
                ? ". Add that point to measured, or name the job's model"
                : ", whose speed cannot be predicted. Add that point to measured";
        return new Speed.Excluded(
                "no step time is measured on " + Format.count(nodes, instance.name() + " node") + fix);
    }

    static Speed indivisible(Training.Recipe recipe, Machine machine) {
        boolean open = recipe.layouts().equals(LayoutChoices.OPEN);
        return new Speed.Excluded("no " + (open ? "" : "allowed ")
                + Format.word(recipe.workload().software().framework()) + " layout divides a global batch of "
                + recipe.workload().globalBatch()
                + " over " + machine.gpus() + " GPUs. GPUs / (tp x pp x cp) x micro_batch must divide the batch"
                + (recipe.workload().model().isMixture() ? ", and ep the GPUs of a stage" : "")
                + ": change the nodes" + (open ? "" : ", the layout") + " or global_batch");
    }

    static Speed tooLarge(Prediction leanest) {
        Machine machine = leanest.machine();
        double generation = Generation.leastBytes(leanest.workload(), machine);
        if (generation > machine.usableMemory().bytes()) {
            return new Speed.Excluded(
                    "does not fit in GPU memory: generation holds the whole model in 16 bits and a cache, which need "
                            + gib(generation) + " a GPU, and "
                            + machine.accelerator().name() + " has "
                            + gib(machine.usableMemory().bytes()) + " usable. Add nodes",
                    true);
        }
        if (leanest.memory().host() > machine.hostBytesPerGpu()) {
            return new Speed.Excluded(
                    "offloading needs " + gib(leanest.memory().host()) + " of host memory a GPU, and "
                            + machine.instance().name() + " has " + gib(machine.hostBytesPerGpu()) + ". Add nodes",
                    true);
        }
        return new Speed.Excluded(
                "does not fit in GPU memory: the leanest layout ("
                        + leanest.layout().describe() + ") needs "
                        + gib(leanest.memory().peak().bytes()) + " a GPU, and "
                        + machine.accelerator().name() + " has "
                        + gib(machine.usableMemory().bytes()) + " usable. Add nodes"
                        + (leanest.memory().activations()
                                        > leanest.memory().peak().bytes() / 2
                                ? ", or shorten sequence_length"
                                : ""),
                true);
    }

    /** Adds the settings that would each make the job fit, or says that there is none. */
    static Speed.Excluded withRemedies(Speed.Excluded why, List<Remedies.Remedy> remedies) {
        String each = remedies.stream()
                .map(remedy -> remedy.setting() + " (" + gib(remedy.peak().bytes()) + ")")
                .collect(Collectors.joining(", or with "));
        return new Speed.Excluded(
                why.reason()
                        + (remedies.isEmpty()
                                ? ". No one setting that saves memory is enough"
                                : ". It would fit with " + each),
                true);
    }

    /** Adds the keys that make the job run, and what they ask of its code. */
    static Speed.Excluded withWayOut(Speed.Excluded why, Layout split, Framework framework) {
        String needs = switch (framework) {
            case DEEPSPEED -> "a trainer that splits the model, such as Megatron-DeepSpeed or GPT-NeoX";
            case FSDP, OTHER -> "a trainer with pipeline stages, such as torchtitan";
            case MEGATRON, NANOTRON -> "pipeline stages of unequal length";
        };
        return new Speed.Excluded(
                why.reason() + ". It runs as it is with layout: {tp: " + split.tp() + ", pp: " + split.pp()
                        + "}, which takes " + needs,
                why.forMemory());
    }

    static List<Warning> onMeasured(Training.Recipe recipe, Machine machine, Optional<Prediction> closest) {
        List<Warning> warnings = new ArrayList<>(recipe.warnings());
        if (closest.isEmpty()) {
            warnings.add(new Warning(
                    "measured-batch",
                    "The measured step time is used as stated, but no allowed layout divides a global batch of "
                            + recipe.workload().globalBatch() + " over " + machine.gpus()
                            + " GPUs. Check that global_batch is the one you measured."));
        } else if (!closest.get().fits()) {
            warnings.add(new Warning(
                    "measured-memory",
                    "The measured step time is used as stated, but the job is predicted to need "
                            + gib(closest.get().memory().peak().bytes()) + " a GPU, of "
                            + gib(machine.usableMemory().bytes())
                            + " usable. Check that the model, method and layout are those you measured."));
        }
        return warnings;
    }

    static List<Warning> onPredicted(Training.Recipe recipe, Prediction best, boolean anchored) {
        List<Warning> warnings = new ArrayList<>(recipe.warnings());
        Machine machine = best.machine();
        Accelerator chip = machine.accelerator();
        List<String> thin = PredictionSpread.thinEvidence(best);
        if (!anchored && chip.evidence() == Accelerator.Evidence.NONE) {
            warnings.add(
                    new Warning(
                            "unmeasured-hardware",
                            "No published run backs the speed of " + chip.name()
                                    + ": it is estimated from peak figures, with a wide range. Time a short pilot and state it as measured."));
        } else if (!anchored && !thin.isEmpty()) {
            warnings.add(new Warning(
                    "thin-evidence",
                    "Few or no published runs cover " + String.join(" or ", thin)
                            + ", so the range of the step time is wider. A pilot, stated as measured, narrows it."));
        }
        if (!anchored && best.workload().loopsOverExperts()) {
            warnings.add(new Warning(
                    "untuned-experts",
                    "An untuned stack runs a mixture's experts one by one, as Transformers 4 does, and under DeepSpeed's"
                            + " ZeRO-3 that has been reported at ten times slower and more. The range is wide. Set stack: tuned"
                            + " if yours has grouped expert kernels, and time a pilot before buying."));
        }
        if (!anchored && best.workload().rollouts().isPresent()) {
            warnings.add(new Warning(
                    "thin-evidence",
                    "The range of a GRPO step is wide: it was checked against nine published runs of one framework, responses"
                            + " often grow as training goes on, and the time to score them is left out. A pilot, stated as"
                            + " measured, narrows it."));
        }
        if (best.memory().peak().bytes()
                > LayoutSearch.COMFORTABLE_FILL * machine.usableMemory().bytes()) {
            warnings.add(new Warning(
                    "tight-memory",
                    "Peak memory is predicted at " + gib(best.memory().peak().bytes()) + " of "
                            + gib(machine.usableMemory().bytes())
                            + " usable, which is within the prediction's error. Try the layout before buying."));
        }
        if (!chip.hasBf16() && best.workload().precision() == Workload.Precision.BF16) {
            warnings.add(new Warning(
                    "no-bf16", chip.name() + " has no BF16, so the estimate is for FP16. Set precision: fp16."));
        }
        return warnings;
    }

    private static String gib(double bytes) {
        return Format.number(bytes / DataSize.GIB) + " GiB";
    }
}
