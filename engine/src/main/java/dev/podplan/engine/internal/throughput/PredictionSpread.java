package dev.podplan.engine.internal.throughput;

import dev.podplan.engine.internal.constants.Constant;
import dev.podplan.engine.internal.constants.Constants;
import dev.podplan.engine.internal.hardware.Accelerator;
import dev.podplan.engine.internal.units.Format;
import dev.podplan.engine.internal.workload.Attention;
import dev.podplan.engine.internal.workload.Framework;
import dev.podplan.engine.internal.workload.LayerGroup;
import dev.podplan.engine.internal.workload.Mixer;
import dev.podplan.engine.internal.workload.Offload;
import dev.podplan.engine.internal.workload.Recurrence;
import dev.podplan.engine.internal.workload.Techniques;
import dev.podplan.engine.internal.workload.Workload;
import java.util.ArrayList;
import java.util.List;

/** How far a prediction may be off, as the standard deviation of its logarithm. Independent doubts add in squares. */
public final class PredictionSpread {
    /** The largest run that the constants were fitted to. */
    private static final int MOST_GPUS_MEASURED = 8192;

    private PredictionSpread() {}

    /** Of a prediction for a job, which unlike a benchmark reads real data for weeks. */
    static double ofJob(Prediction prediction, Constants constants) {
        return Math.hypot(of(prediction, constants), constants.get(Constant.SPREAD_REAL_JOB));
    }

    /** Of a prediction for a benchmark, from the model alone. */
    public static double of(Prediction prediction, Constants constants) {
        Workload workload = prediction.workload();
        double waiting = prediction.time().waiting() / prediction.time().seconds();
        double launching = prediction.time().launch() / prediction.time().seconds();
        boolean unmeasured = prediction.machine().accelerator().evidence() == Accelerator.Evidence.NONE;
        return Math.sqrt(square(constants.get(Constant.SPREAD_BASE))
                + square(constants.get(Constant.SPREAD_WAITING) * waiting)
                + (workload.model().isMixture() ? square(constants.get(Constant.SPREAD_EXPERTS)) : 0)
                + (workload.trainsAdapters() ? square(constants.get(Constant.SPREAD_ADAPTER)) : 0)
                + (workload.software().isTuned() ? 0 : square(constants.get(Constant.SPREAD_UNTUNED)))
                + (workload.loopsOverExperts() ? square(constants.get(Constant.SPREAD_EXPERT_LOOP) * launching) : 0)
                + (workload.rollouts().isPresent() ? square(constants.get(Constant.SPREAD_GENERATION)) : 0)
                + (workload.model().rough() ? square(constants.get(Constant.SPREAD_ROUGH)) : 0)
                + thinEvidence(prediction).size() * square(constants.get(Constant.SPREAD_THIN))
                + (unmeasured ? square(constants.get(Constant.SPREAD_UNMEASURED)) : 0));
    }

    /** Of a prediction that is scaled to a measurement of the anchor, apart from that measurement's own spread. */
    public static double anchored(Prediction anchor, Prediction target, Constants constants) {
        double doublings = doublings(anchor.machine().gpus(), target.machine().gpus());
        double microBatchDoublings =
                doublings(anchor.layout().microBatch(), target.layout().microBatch());
        double change = Math.log(target.tokensPerGpuSecond() / anchor.tokensPerGpuSecond());
        return Math.sqrt(doublings * square(constants.get(Constant.ANCHOR_DISTANCE))
                + square(constants.get(Constant.ANCHOR_CHANGE) * change)
                + square(constants.get(Constant.ANCHOR_MICRO_BATCH) * microBatchDoublings)
                + (anchor.layout().resembles(target.layout()) ? 0 : square(constants.get(Constant.ANCHOR_LAYOUT))));
    }

    /** The traits of a prediction that few or no published runs have. */
    public static List<String> thinEvidence(Prediction prediction) {
        Workload workload = prediction.workload();
        Machine machine = prediction.machine();
        Framework framework = workload.software().framework();
        boolean severalNodes = machine.gpus() > machine.instance().gpus();
        List<String> traits = new ArrayList<>();
        if (machine.accelerator().evidence() == Accelerator.Evidence.THIN) {
            traits.add(machine.accelerator().name());
        }
        if (framework == Framework.OTHER) {
            traits.add("an unnamed framework");
        }
        if (framework == Framework.DEEPSPEED && severalNodes) {
            traits.add("DeepSpeed on several nodes");
        }
        if (workload.objective().sequencesPerExample() > 1) {
            traits.add(
                    workload.objective() == Workload.Objective.SIMPO
                            ? "SimPO"
                            : workload.objective().name());
        }
        if (prediction.layout().offload() != Offload.NONE) {
            traits.add("CPU offload");
        }
        if (workload.techniques().activationOffload()) {
            traits.add("activation offload");
        }
        if (workload.techniques().optimizer() == Techniques.Optimizer.MUON) {
            traits.add("Muon");
        }
        for (LayerGroup group : workload.model().groups()) {
            Mixer mixer = group.mixer().orElse(null);
            if (mixer instanceof Recurrence
                    || (mixer instanceof Attention attention && attention.reach() instanceof Attention.Reach.Sparse)) {
                traits.add(
                        mixer instanceof Recurrence ? "linear attention and state-space layers" : "sparse attention");
                break;
            }
        }
        if (machine.gpus() > MOST_GPUS_MEASURED) {
            traits.add("more than " + Format.count(MOST_GPUS_MEASURED, "GPU"));
        }
        return traits;
    }

    private static double doublings(double from, double to) {
        return Math.abs(Math.log(to / from)) / Math.log(2);
    }

    private static double square(double value) {
        return value * value;
    }
}
