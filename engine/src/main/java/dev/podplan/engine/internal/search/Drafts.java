package dev.podplan.engine.internal.search;

import dev.podplan.engine.internal.billing.CostLine;
import dev.podplan.engine.internal.billing.Prices;
import dev.podplan.engine.internal.evidence.Choice;
import dev.podplan.engine.internal.plan.JobPlan;
import dev.podplan.engine.internal.plan.RunModels;
import dev.podplan.engine.internal.plan.Setup;
import dev.podplan.engine.internal.plan.Speeds;
import dev.podplan.engine.internal.plan.Tariffs;
import dev.podplan.engine.internal.plan.Transfers;
import dev.podplan.engine.internal.purchase.PurchaseKind;
import dev.podplan.engine.internal.scenario.Job;
import dev.podplan.engine.internal.scenario.Site;
import dev.podplan.engine.internal.simulation.Behaviour;
import dev.podplan.engine.internal.simulation.ClosedForm;
import dev.podplan.engine.internal.simulation.Input;
import dev.podplan.engine.internal.simulation.Inputs;
import dev.podplan.engine.internal.simulation.Recovery;
import dev.podplan.engine.internal.simulation.Saves;
import dev.podplan.engine.internal.simulation.Simulator;
import dev.podplan.engine.internal.storage.CheckpointMode;
import dev.podplan.engine.internal.storage.FileSystem;
import dev.podplan.engine.internal.units.Seconds;
import dev.podplan.engine.internal.units.Uncertain;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The setups worth simulating for a shape: its spares, checkpoint modes and storage, each with its best interval. */
final class Drafts {
    /**
     * What an hour is worth, in multiples of the nodes' price. The cheapest storage at each worth is kept: time is free
     * in the slack of a reservation, and dear against a deadline.
     */
    private static final double[] WORTH_OF_TIME = {1, 0.25, 4, 0.02, 50};

    private static final List<Integer> SPARES = List.of(0, 1, 2, 3, 4, 6, 8, 12, 16, 24, 32);
    /** More than this in one run would take too long to simulate, and describes no real cluster. */
    static final double MOST_INTERRUPTIONS = 100_000;

    private final Shape shape;
    private final Site site;
    private final long stepsDone;

    Drafts(Shape shape, long stepsDone) {
        this.shape = shape;
        this.site = shape.site();
        this.stepsDone = stepsDone;
    }

    /** The likeliest winner comes first. */
    List<Draft> list(List<Optional<FileSystem>> systems) {
        List<Draft> drafts = new ArrayList<>();
        Set<PurchaseKind> kinds = site.buying().options();
        List<Boolean> markets = Stream.of(false, true)
                .filter(spot -> kinds.stream().anyMatch(kind -> (kind == PurchaseKind.SPOT) == spot))
                .toList();
        int modes = site.trainingJobs().stream()
                .mapToInt(job -> job.checkpointing().modes().size())
                .max()
                .orElse(1);
        for (boolean spot : markets) {
            for (int spares : spares()) {
                if (spot
                        && site.reliability()
                                .behaviour()
                                .spot()
                                .trace()
                                .filter(trace -> trace.meanLife(shape.nodes() + spares) == 0)
                                .isPresent()) {
                    continue;
                }
                List<Draft> all = new ArrayList<>();
                List<Forecast> forecasts = shape.placed().stream()
                        .map(placed -> new Forecast(shape, placed.nodes(), spares, spot))
                        .toList();
                for (int mode = 0; mode < modes; mode++) {
                    for (Optional<FileSystem> storage : systems) {
                        all.add(draft(forecasts, spares, spot, mode, storage));
                    }
                }
                all.removeIf(draft -> !simulable(draft));
                for (double worth : WORTH_OF_TIME) {
                    all.stream()
                            .min(Comparator.comparingDouble(draft -> cost(draft, worth)))
                            .filter(draft -> !drafts.contains(draft))
                            .ifPresent(drafts::add);
                }
            }
        }
        drafts.sort(Comparator.comparingDouble(draft -> cost(draft, 1)));
        return drafts;
    }

    /** A run under Poisson failures that cannot finish is cut short by the simulator; others would be played out. */
    private boolean simulable(Draft draft) {
        Behaviour behaviour = site.reliability().behaviour();
        double allowed = Simulator.GIVE_UP_FACTOR * shape.leastSeconds(stepsDone);
        boolean cutShort = !draft.spot()
                && behaviour.weibullShape() == 1
                && behaviour.faultTrace().isEmpty()
                && behaviour.recovery() != Recovery.CHECKPOINTLESS
                && site.reliability().inputs().mean(Input.ROLLBACK_EVERY) == 0;
        return draft.interruptions()
                        <= (draft.seconds() > 2 * allowed && !cutShort ? MOST_INTERRUPTIONS / 20 : MOST_INTERRUPTIONS)
                || (cutShort && draft.seconds() > 2 * allowed);
    }

    /** Open spares go as far as they could pay: a spare costs a node and saves at most the waits for replacements. */
    private List<Integer> spares() {
        Inputs inputs = site.reliability().inputs(shape.nodes());
        double inRepair = shape.nodes()
                * Forecast.hazardPerNode(shape)
                * inputs.mean(Input.REPLACE_SHARE)
                * Forecast.replaceSeconds(inputs);
        int paidFor = site.platform().reservations().entrySet().stream()
                .filter(sold -> site.buying().allows(sold.getKey()))
                .mapToInt(sold -> sold.getValue().covering(shape.nodes()).stream()
                                .mapToInt(Integer::intValue)
                                .sum()
                        - shape.nodes())
                .max()
                .orElse(0);
        double most = inRepair == 0
                ? 0
                : Math.min(
                        Math.ceil(inRepair + 3 * Math.sqrt(inRepair)), Math.max(paidFor, 2 * inRepair * shape.nodes()));
        Choice<Integer> choice = site.cluster().spares();
        return choice.within(
                SPARES.stream()
                        .filter(spares -> spares <= most || !choice.isOpen())
                        .toList(),
                Comparator.naturalOrder());
    }

    private Draft draft(List<Forecast> forecasts, int spares, boolean spot, int mode, Optional<FileSystem> storage) {
        List<JobPlan> jobs = new ArrayList<>();
        double training = 0;
        double interruptions = 0;
        int index = 0;
        for (Job job : site.jobs()) {
            if (job instanceof Job.Train train) {
                Speeds.Placed placed = shape.placed().get(index);
                Forecast forecast = forecasts.get(index++);
                List<CheckpointMode> modes = train.checkpointing().modes();
                CheckpointMode chosen = modes.get(Math.min(mode, modes.size() - 1));
                Uncertain step = placed.speed().stepSeconds();
                Saves saves = forecast.bestSaves(
                        train, step, chosen, Transfers.of(train, chosen, placed.nodes(), site.instance(), storage));
                long steps = train.training().steps() - (jobs.isEmpty() ? stepsDone : 0);
                // Keeps a job that can never finish from overflowing, while such jobs still rank by how hopeless they
                // are.
                double seconds = Math.min(1e100, forecast.seconds(steps, step, saves));
                training += seconds;
                interruptions += forecast.interruptions(
                        Math.min(seconds, Simulator.GIVE_UP_FACTOR * (double) steps * ClosedForm.mean(step)));
                jobs.add(new JobPlan.Train(train, placed.nodes(), placed.speed(), saves));
            } else {
                jobs.add(new JobPlan.Timed((Job.Timed) job, job.nodes().orElse(shape.nodes())));
            }
        }
        Setup setup = new Setup(site, shape.nodes(), spares, storage, jobs);
        if (storage.filter(system -> !system.storage().type().provisioned()).isPresent()) {
            // Storage that is billed for its content holds fewer checkpoints where a job makes fewer than it keeps.
            setup = new Setup(
                    site,
                    shape.nodes(),
                    spares,
                    Optional.of(FileSystems.grown(
                            setup.pinned(), storage.orElseThrow().storage())),
                    jobs);
        }
        double seconds = training
                + RunModels.importSeconds(setup)
                + setup.inputs().mean(Input.SETUP)
                + setup.inputs().mean(Input.HEALTH_CHECK);
        for (Job job : site.jobs()) {
            seconds += job instanceof Job.Timed timed
                    ? ClosedForm.mean(timed.seconds())
                            + ClosedForm.mean(timed.shareOfTraining()) * shape.leastSeconds(stepsDone)
                    : 0;
        }
        return new Draft(setup, spot, seconds, interruptions);
    }

    private double cost(Draft draft, double worthOfTime) {
        Prices prices = site.prices();
        double nodes = prices.netNode(draft.spot() ? PurchaseKind.SPOT : PurchaseKind.ON_DEMAND)
                        .usd()
                * draft.setup().heldNodes();
        double storage = draft.setup()
                .storage()
                .map(system -> prices.net(CostLine.STORAGE, Tariffs.storagePerHour(prices, system))
                        .usd())
                .orElse(0.0);
        double keptAfter =
                site.storage().map(given -> Seconds.of(given.keptAfter())).orElse(0.0);
        return (worthOfTime * nodes + storage) * draft.seconds() + storage * keptAfter;
    }
}
