package dev.podplan.engine.internal.plan;

import dev.podplan.engine.internal.evidence.Origin;
import dev.podplan.engine.internal.hardware.Instance;
import dev.podplan.engine.internal.scenario.Job;
import dev.podplan.engine.internal.scenario.Scenario;
import dev.podplan.engine.internal.simulation.JobQueue;
import dev.podplan.engine.internal.simulation.Pace;
import dev.podplan.engine.internal.simulation.RunModel;
import dev.podplan.engine.internal.simulation.Saves;
import dev.podplan.engine.internal.simulation.Stage;
import dev.podplan.engine.internal.simulation.Window;
import dev.podplan.engine.internal.throughput.Layout;
import dev.podplan.engine.internal.units.Money;
import dev.podplan.engine.internal.workload.Informant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** Translates plans for the simulator. */
public final class RunModels {
    private final Scenario scenario;
    private final Speeds speeds;

    public RunModels(Scenario scenario, Speeds speeds) {
        this.scenario = scenario;
        this.speeds = speeds;
    }

    public RunModel of(Plan plan) {
        RunConfig config = plan.config();
        List<Integer> sizes = new ArrayList<>(List.of(config.nodes()));
        List<Window> timeline = Timelines.of(scenario, plan, available -> fit(config, available), sizes);
        List<Stage> stages = new ArrayList<>();
        Optional<JobQueue> queue = config.order().map(JobOrder::queue);
        for (JobPlan job : config.copies()) {
            stages.add(
                    queue.isPresent()
                            ? stage(
                                    config,
                                    job,
                                    queue.orElseThrow().copy(stages.size()).stepsDone(),
                                    List.of(config.nodes()))
                            : stage(config, job, stages.isEmpty() ? scenario.stepsDone() : 0, sizes));
        }
        return new RunModel(
                stages,
                queue,
                timeline,
                config.spares(),
                importSeconds(config),
                config.assumptions(),
                config.site().reliability().policy(),
                Tariffs.of(scenario, plan),
                scenario.deadlineSeconds(),
                scenario.limits().budget().orElse(new Money(Double.POSITIVE_INFINITY)),
                plan.mayCountOnDemand()
                        ? plan.site().purchaseOptions().onDemand().chance()
                        : 0,
                plan.mayUseOnDemand());
    }

    /** The time that the dataset takes to copy in, at the storage's own write speed. */
    public static double importSeconds(RunConfig config) {
        return config.storage()
                .filter(system -> system.storage().importDataset())
                .map(system ->
                        StorageNeeds.dataset(config.site(), system.storage()).bytes()
                                / system.importRate(config.nodes()
                                        * config.site().instance().gpus()))
                .orElse(0.0);
    }

    /** How the jobs fit on so many working nodes. */
    public NodeFit fit(RunConfig config, int available) {
        if (available >= config.nodes()) {
            return new NodeFit(config.nodes(), true);
        }
        if (config.order().isPresent()) {
            return config.order().orElseThrow().fit(available);
        }
        int[] needed = config.jobs().stream()
                .mapToInt(job -> job instanceof JobPlan.Train train
                        ? placed(config, train, available).nodes()
                        : job.nodes())
                .toArray();
        return new NodeFit(
                Arrays.stream(needed).filter(nodes -> nodes <= available).max().orElse(0),
                Arrays.stream(needed).allMatch(nodes -> nodes <= available));
    }

    /** The largest size of the job within so many nodes. Where it has none, it keeps its own, and waits for that. */
    private Speeds.Placed placed(RunConfig config, JobPlan.Train job, int available) {
        Speeds.Placed own = new Speeds.Placed(job.nodes(), job.speed());
        return available >= job.nodes()
                ? own
                : speeds.within(job.job(), config.site().instance(), available).orElse(own);
    }

    private Stage stage(RunConfig config, JobPlan job, long stepsDone, List<Integer> sizes) {
        if (job instanceof JobPlan.Train train) {
            List<Pace> paces =
                    sizes.stream().map(working -> pace(config, train, working)).toList();
            return new Stage.Train(
                    job.job().name(),
                    stepsDone,
                    train.steps(),
                    train.speed().origin() != Origin.MEASURED,
                    train.job().training().informant().filter(Informant::isFull).map(Informant::job),
                    train.job().fieldFactor(),
                    train.job().startOver(),
                    paces);
        }
        Job.Timed timed = ((JobPlan.Timed) job).job();
        return new Stage.Timed(timed.name(), timed.seconds(), timed.shareOfTraining(), job.nodes());
    }

    public Pace pace(RunConfig config, JobPlan.Train job, int working) {
        Instance instance = config.site().instance();
        Speeds.Placed placed = placed(config, job, working);
        Saves saves = job.saves();
        if (placed.nodes() < job.nodes()) {
            Transfers transfers = Transfers.of(job.job(), saves.mode(), placed.nodes(), instance, config.storage(), 1);
            saves = saves.withTimes(transfers.writeSeconds(), transfers.loadSeconds());
        }
        int replicaGpus = placed.speed().layout().map(Layout::gpusPerReplica).orElse(1);
        return new Pace(
                placed.nodes(),
                (replicaGpus - 1) / instance.gpus() + 1,
                placed.speed().stepSeconds(),
                saves);
    }
}
