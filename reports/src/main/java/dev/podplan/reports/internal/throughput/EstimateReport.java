package dev.podplan.reports.internal.throughput;

import dev.podplan.engine.internal.evidence.Origin;
import dev.podplan.engine.internal.evidence.Warning;
import dev.podplan.engine.internal.hardware.Instance;
import dev.podplan.engine.internal.throughput.Estimate;
import dev.podplan.engine.internal.throughput.Prediction;
import dev.podplan.engine.internal.throughput.Speed;
import dev.podplan.engine.internal.throughput.SpeedModel;
import dev.podplan.engine.internal.units.DataSize;
import dev.podplan.engine.internal.units.Format;
import dev.podplan.engine.internal.units.Uncertain;
import dev.podplan.engine.internal.workload.Model;
import dev.podplan.engine.internal.workload.Training;
import dev.podplan.engine.internal.workload.Workload;
import dev.podplan.reports.internal.document.Block;
import dev.podplan.reports.internal.document.JsonObject;
import dev.podplan.reports.internal.document.Report;
import dev.podplan.reports.internal.document.Sheet;
import dev.podplan.reports.internal.document.Version;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** How fast each job is, whether it fits, and where its time and memory go. */
public record EstimateReport(List<Job> jobs) implements Report {
    private static final int ALTERNATIVES = 3;
    /** Smaller parts of a step are left to the JSON. */
    private static final double SMALLEST_PART = 0.005;

    /** A training job on one cluster. */
    public record Job(String name, Estimate estimate) {
        public static Job of(String name, Training training, Instance instance, int nodes) {
            return new Job(name, SpeedModel.estimate(training, instance, nodes, ALTERNATIVES));
        }
    }

    @Override
    public String title() {
        return "Speed and memory";
    }

    @Override
    public List<Block> summary() {
        List<Block> blocks = new ArrayList<>();
        jobs.forEach(job -> blocks.addAll(blocks(job)));
        if (jobs.stream()
                .anyMatch(job -> job.estimate().speed() instanceof Speed.Runs runs
                        && runs.origin() == Origin.ESTIMATED
                        && job.estimate().training().measured().isEmpty())) {
            blocks.add(
                    new Block.Footnote(
                            "The model is fitted to short benchmarks, mostly by vendors. Set stack: untuned for eager code as it comes, or time a pilot and state it as measured."));
        }
        return blocks;
    }

    @Override
    public JsonObject json() {
        return new JsonObject()
                .put("version", Version.FORMAT)
                .put("jobs", jobs.stream().map(EstimateReport::json).toList())
                .put("warnings", JsonObject.of(warnings()));
    }

    @Override
    public List<Sheet> sheets() {
        List<String> columns = List.of(
                "name",
                "instance",
                "nodes",
                "parameters",
                "active_parameters",
                "step_seconds",
                "tokens_per_gpu_second",
                "p10",
                "p90",
                "peak_memory_gib",
                "fits",
                "layout");
        return List.of(new Sheet(
                "estimate", columns, jobs.stream().map(EstimateReport::row).toList()));
    }

    @Override
    public List<Warning> warnings() {
        return jobs.stream()
                .flatMap(job ->
                        job.estimate().speed() instanceof Speed.Runs runs ? runs.warnings().stream() : Stream.empty())
                .distinct()
                .toList();
    }

    private static List<Block> blocks(Job job) {
        Estimate estimate = job.estimate();
        String cluster = Format.count(estimate.nodes(), estimate.instance().name() + " node");
        List<Block> blocks = new ArrayList<>();
        if (estimate.speed() instanceof Speed.Runs runs) {
            double step = runs.stepSeconds().median();
            String rate = estimate.tokensPerGpuSecond(step)
                    .map(tokens -> ", " + Format.number(tokens) + " tokens/s per GPU")
                    .orElse("");
            blocks.add(new Block.Lead(
                    job.name() + " on " + cluster + ": " + Format.duration(step) + " a step" + rate + ".", true));
            blocks.add(new Block.Facts(facts(estimate, runs)));
        } else if (estimate.speed() instanceof Speed.Excluded excluded) {
            blocks.add(new Block.Lead(job.name() + " on " + cluster + ": " + excluded.reason() + ".", false));
        }
        estimate.prediction().ifPresent(prediction -> blocks.add(parts(prediction)));
        if (!estimate.alternatives().isEmpty()) {
            double best = estimate.prediction().orElseThrow().time().seconds();
            blocks.add(new Block.Table(
                    List.of("Next best layouts", ">Step", ">Memory"),
                    estimate.alternatives().stream()
                            .map(other -> List.of(
                                    other.layout().describe(),
                                    (other.time().seconds() >= best ? "+" : "-")
                                            + Format.percent(
                                                    Math.abs(other.time().seconds() / best - 1)),
                                    gib(other.memory().peak().bytes())))
                            .toList()));
        }
        return blocks;
    }

    private static List<Block.Fact> facts(Estimate estimate, Speed.Runs runs) {
        Uncertain step = runs.stepSeconds();
        long steps = estimate.training().steps();
        List<Block.Fact> facts = new ArrayList<>();
        facts.add(new Block.Fact(
                "Step time",
                (step.isExact()
                                ? ""
                                : Format.duration(step.p10()) + " to " + Format.duration(step.p90())
                                        + " (P10 to P90), ")
                        + runs.basis()));
        facts.add(new Block.Fact(
                "Training",
                Format.count(steps, "step") + ", " + Format.duration(steps * step.median())
                        + " without saves or failures"));
        estimate.training().recipe().map(Training.Recipe::workload).ifPresent(workload -> {
            Model model = workload.model();
            String active =
                    model.isMixture() ? ", " + Format.compact((double) model.activeParameters()) + " active" : "";
            facts.add(new Block.Fact(
                    "Model",
                    Format.compact((double) model.parameters()) + " parameters" + active + "; "
                            + Format.word(workload.method()) + " " + Format.word(workload.objective()) + " in "
                            + Format.word(workload.precision()) + "; a checkpoint is "
                            + Format.size(workload.checkpointSize())));
            facts.add(new Block.Fact(
                    "Batch",
                    Format.count(
                                    workload.globalBatch(),
                                    workload.objective() == Workload.Objective.DPO ? "pair" : "sequence")
                            + " of " + Format.count(workload.sequenceLength(), "token")));
        });
        estimate.prediction().ifPresent(prediction -> {
            facts.add(new Block.Fact("Layout", prediction.layout().describe()));
            facts.add(new Block.Fact(
                    "Memory",
                    gib(prediction.memory().peak().bytes()) + " of "
                            + gib(prediction.machine().usableMemory().bytes()) + " usable on each GPU"));
        });
        estimate.mfu()
                .ifPresent(mfu -> facts.add(new Block.Fact("MFU", Format.percent(mfu) + " of the dense 16-bit peak")));
        return facts;
    }

    /** Time and memory side by side, the largest parts first. */
    private static Block parts(Prediction prediction) {
        double seconds = prediction.time().seconds();
        List<List<String>> time = largestFirst(
                prediction.time().parts(), SMALLEST_PART * seconds, part -> Format.percent(part / seconds));
        List<List<String>> memory = largestFirst(prediction.memory().parts(), 0, EstimateReport::gib);
        List<List<String>> rows = IntStream.range(0, Math.max(time.size(), memory.size()))
                .mapToObj(row -> Stream.of(time, memory)
                        .flatMap(side -> (row < side.size() ? side.get(row) : List.of("", "")).stream())
                        .toList())
                .toList();
        return new Block.Table(List.of("Predicted time", ">Share", "Predicted memory", ">Per GPU"), rows);
    }

    private static List<List<String>> largestFirst(
            Map<String, Double> parts, double floor, Function<Double, String> text) {
        return parts.entrySet().stream()
                .filter(part -> part.getValue() > floor)
                .sorted(Map.Entry.<String, Double>comparingByValue().reversed())
                .map(part -> List.of(part.getKey().replace('_', ' '), text.apply(part.getValue())))
                .toList();
    }

    private static JsonObject json(Job job) {
        Estimate estimate = job.estimate();
        Optional<Workload> workload = estimate.training().recipe().map(Training.Recipe::workload);
        Optional<Prediction> prediction = estimate.prediction();
        Optional<Uncertain> step = estimate.stepSeconds();
        JsonObject json = new JsonObject()
                .put("name", job.name())
                .put("instance", estimate.instance().name())
                .put("nodes", estimate.nodes())
                .put("parameters", workload.map(known -> known.model().parameters()))
                .put("active_parameters", workload.map(known -> known.model().activeParameters()))
                .put(
                        "tokens_per_gpu_second",
                        rate(estimate, Uncertain::median)
                                .map(median -> new JsonObject()
                                        .put("p10", rate(estimate, Uncertain::p90))
                                        .put("p50", median)
                                        .put("p90", rate(estimate, Uncertain::p10))))
                .put("step_seconds", step.map(Uncertain::median))
                .put(
                        "peak_memory_gib",
                        prediction.map(known -> known.memory().peak().gib()))
                .put("fits", estimate.speed() instanceof Speed.Runs)
                .put("layout", prediction.map(known -> known.layout().settings()))
                .put("steps", estimate.training().steps())
                .put("sequence_length", workload.map(Workload::sequenceLength))
                .put("global_batch", workload.map(Workload::globalBatch))
                .put("checkpoint_gb", estimate.training().checkpointSize().map(DataSize::gb))
                .put("mfu", estimate.mfu());
        if (estimate.speed() instanceof Speed.Runs runs) {
            json.put("origin", runs.origin()).put("basis", runs.basis());
        } else if (estimate.speed() instanceof Speed.Excluded excluded) {
            json.put("reason", excluded.reason());
        }
        return json.put(
                        "time_shares",
                        prediction.map(known ->
                                scaled(known.time().parts(), known.time().seconds())))
                .put("memory_gib", prediction.map(known -> scaled(known.memory().parts(), DataSize.GIB)))
                .put(
                        "alternatives",
                        estimate.alternatives().stream()
                                .map(other -> new JsonObject()
                                        .put("layout", other.layout().settings())
                                        .put(
                                                "step_seconds",
                                                step.map(own -> own.median()
                                                        * other.time().seconds()
                                                        / prediction
                                                                .orElseThrow()
                                                                .time()
                                                                .seconds()))
                                        .put(
                                                "peak_memory_gib",
                                                other.memory().peak().gib()))
                                .toList());
    }

    private static List<Object> row(Job job) {
        Estimate estimate = job.estimate();
        Optional<Model> model =
                estimate.training().recipe().map(recipe -> recipe.workload().model());
        return Stream.<Object>of(
                        job.name(),
                        estimate.instance().name(),
                        estimate.nodes(),
                        model.map(Model::parameters),
                        model.map(Model::activeParameters),
                        estimate.stepSeconds().map(Uncertain::median),
                        rate(estimate, Uncertain::median),
                        rate(estimate, Uncertain::p90),
                        rate(estimate, Uncertain::p10),
                        estimate.prediction().map(known -> known.memory().peak().gib()),
                        estimate.speed() instanceof Speed.Runs,
                        estimate.prediction().map(known -> known.layout().describe()))
                .toList();
    }

    /** A slow step is a low rate, so the step's P90 gives the rate's P10. */
    private static Optional<Double> rate(Estimate estimate, Function<Uncertain, Double> ofStep) {
        return estimate.stepSeconds().map(ofStep).flatMap(estimate::tokensPerGpuSecond);
    }

    private static JsonObject scaled(Map<String, Double> parts, double unit) {
        JsonObject json = new JsonObject();
        parts.forEach((name, part) -> json.put(name, part / unit));
        return json;
    }

    private static String gib(double bytes) {
        return Format.fixed(bytes / DataSize.GIB, 1) + " GiB";
    }
}
