package dev.podplan.reports.internal.export;

import dev.podplan.engine.internal.throughput.Layout;
import dev.podplan.engine.internal.units.Format;
import dev.podplan.engine.internal.workload.Model;
import dev.podplan.engine.internal.workload.Offload;
import dev.podplan.engine.internal.workload.Recompute;
import dev.podplan.engine.internal.workload.Sharding;
import dev.podplan.engine.internal.workload.Workload;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Megatron-LM's {@code pretrain_gpt.py}. */
record Megatron() implements TrainerScript {

    @Override
    public String label(JobSettings job) {
        return "Megatron-LM at commit d98e8a64";
    }

    @Override
    public Command command(JobSettings job) {
        Layout layout = job.layout();
        Workload work = job.workload();
        boolean halfGradients = work.software().isPerformanceRecipe() && work.precision() != Workload.Precision.FP16;
        Model model = work.model();
        boolean evenStages = model.layers() % (layout.pp() * layout.vp()) == 0;
        return new Command()
                .flag(job.sharedFolder() + "/code/pretrain_gpt.py")
                .flag("--pretrained-checkpoint \"$weights\"")
                .flag("--seq-length " + work.sequenceLength() + " --train-iters "
                        + job.plan().steps())
                .flag("--global-batch-size " + work.globalBatch() + " --micro-batch-size " + layout.microBatch())
                .flag("--tensor-model-parallel-size " + layout.tp() + " --pipeline-model-parallel-size " + layout.pp())
                .flag("--context-parallel-size " + layout.cp() + " --expert-model-parallel-size " + layout.ep())
                .flag(layout.tp() > 1, "--sequence-parallel")
                .flag(evenStages && layout.vp() > 1, "--num-virtual-stages-per-pipeline-rank " + layout.vp())
                // Without it, Megatron refuses layers that do not divide evenly.
                .flag(!evenStages, "--pipeline-model-parallel-layout '" + stages(model.layers(), layout) + "'")
                // By default it splits each expert as it does the rest, and gathers every token on every GPU.
                .flag(
                        model.isMixture(),
                        "--expert-tensor-parallel-size " + job.expertTp() + " --moe-token-dispatcher-type alltoall")
                .flag(
                        model.isMixture() && !work.loopsOverExperts() && work.precision() != Workload.Precision.FP16,
                        "--moe-grouped-gemm")
                .flag("--" + job.halfPrecision() + (job.fp8() ? " --fp8-format hybrid" : ""))
                .flag(
                        layout.sharding() != Sharding.NONE,
                        "--use-distributed-optimizer --overlap-grad-reduce --overlap-param-gather")
                // The plan counts on 16-bit gradients here, and Megatron's own default takes twice the memory.
                .flag(halfGradients, "--grad-reduce-in-bf16")
                .need(
                        halfGradients,
                        "a check that 16-bit gradients suit your training. Without --grad-reduce-in-bf16 they take twice the memory planned")
                // By default it recomputes only attention, and keeps the experts' activations that the plan drops.
                .flag(
                        layout.recompute() == Recompute.SELECTIVE,
                        "--recompute-granularity selective" + (model.isMixture() ? " --recompute-modules moe" : ""))
                .flag(
                        layout.recompute() == Recompute.FULL,
                        "--recompute-granularity full --recompute-method uniform --recompute-num-layers 1")
                .flag("--save-interval " + job.saveEvery()
                        + " --save \"$saves\" --load \"$saves\" --ckpt-format torch_dist")
                // Without the worker it turns async saves off, with only a warning.
                .flag(job.saveMode().inBackground(), "--async-save --use-persistent-ckpt-worker")
                .flag("--exit-duration-in-mins \"$minutes\"")
                // It asserts this at start-up on GPUs before Blackwell.
                .variable(layout.tp() > 1 || layout.cp() > 1, "CUDA_DEVICE_MAX_CONNECTIONS=1")
                .need(
                        true,
                        "the model's sizes, and deleting all but the last " + Format.count(job.keep(), "checkpoint"))
                .need(
                        layout.tp() > 1
                                && layout.tp() <= job.gpusPerNode()
                                && work.software().isTuned(),
                        "--tp-comm-overlap, which the plan's speed counts on. Not every build of Transformer Engine has it")
                .need(
                        work.objective() == Workload.Objective.SFT,
                        "--sft with its tokenizer, and examples packed to fill each sequence unless the job has packing: false")
                .obstacle(
                        layout.sharding().splitsGradients() || layout.offload() != Offload.NONE,
                        "the layout " + layout.describe())
                .techniques(job, Map.of())
                .obstacle(!job.hasUsualLayers(), "this model's recurrent or sparse layers")
                .obstacle(work.trainsAdapters(), "adapters of rank " + work.loraRank())
                .obstacle(
                        !Set.of(Workload.Objective.PRETRAIN, Workload.Objective.SFT)
                                .contains(work.objective()),
                        "the objective " + Format.word(work.objective()));
    }

    /**
     * The layers of each chunk, in the order of the model and in Megatron's notation. The last rank gets what the others
     * leave, as in the plan: 126 layers on 16 ranks are {@code E(t*8|)*15t*6L}.
     */
    private static String stages(int layers, Layout layout) {
        int others = layout.pp() - 1;
        int last = Math.max(0, layers - others * ((layers + others) / layout.pp()));
        int[] chunks = new int[layout.pp() * layout.vp()];
        Arrays.setAll(chunks, chunk -> {
            int rank = chunk % layout.pp();
            int held = rank == others ? last : share(layers - last, others, rank);
            return share(held, layout.vp(), chunk / layout.pp());
        });
        StringBuilder text = new StringBuilder("E");
        int from = 0;
        for (int next = 1; next < chunks.length; next++) {
            if (next == chunks.length - 1 || chunks[next] != chunks[from]) {
                text.append("(t*" + chunks[from] + "|)*" + (next - from));
                from = next;
            }
        }
        return text + "t*" + chunks[from] + "L";
    }

    /** One of nearly equal parts, the larger first. */
    private static int share(int whole, int parts, int index) {
        return whole / parts + (index < whole % parts ? 1 : 0);
    }

    @Override
    public String weights(JobSettings job) {
        return "in Megatron's own format."
                + (job.pretrains() ? " To start from random ones, delete the flag --pretrained-checkpoint." : "");
    }

    @Override
    public String savedSteps() {
        return "grep -os '[0-9]*' \"$saves/latest_checkpointed_iteration.txt\"";
    }

    @Override
    public Optional<String> wrapper() {
        return Optional.empty();
    }

    @Override
    public List<String> inEachStart() {
        return List.of(
                "# Never 0, which would mean no limit.",
                "minutes=$(((STOP_AT - $(date +%s)) / 60 + 1))",
                "((minutes > 0)) || minutes=1");
    }
}
