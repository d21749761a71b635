package dev.podplan.engine.internal.analysis;

import dev.podplan.engine.internal.billing.CostLine;
import dev.podplan.engine.internal.evidence.Origin;
import dev.podplan.engine.internal.evidence.Warning;
import dev.podplan.engine.internal.hardware.Instance;
import dev.podplan.engine.internal.plan.Evaluation;
import dev.podplan.engine.internal.plan.JobPlan;
import dev.podplan.engine.internal.plan.PlanSettings;
import dev.podplan.engine.internal.plan.RunConfig;
import dev.podplan.engine.internal.purchase.PurchaseKind;
import dev.podplan.engine.internal.purchase.Reservation;
import dev.podplan.engine.internal.result.HourLine;
import dev.podplan.engine.internal.result.Question;
import dev.podplan.engine.internal.scenario.Exclusion;
import dev.podplan.engine.internal.scenario.Scenario;
import dev.podplan.engine.internal.scenario.Site;
import dev.podplan.engine.internal.search.Rival;
import dev.podplan.engine.internal.search.SearchResult;
import dev.podplan.engine.internal.simulation.JobQueue;
import dev.podplan.engine.internal.simulation.Recovery;
import dev.podplan.engine.internal.simulation.Simulator;
import dev.podplan.engine.internal.simulation.WeeklyHours;
import dev.podplan.engine.internal.simulation.Window;
import dev.podplan.engine.internal.storage.FileSystem;
import dev.podplan.engine.internal.storage.StorageType;
import dev.podplan.engine.internal.units.DataSize;
import dev.podplan.engine.internal.units.Format;
import dev.podplan.engine.internal.units.Seconds;
import dev.podplan.engine.internal.units.Uncertain;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What to know before acting on a plan. */
public final class PlanWarnings {

    private final Scenario scenario;
    private final Evaluation best;
    private final RunConfig config;
    private final List<Warning> warnings = new ArrayList<>();

    private PlanWarnings(Scenario scenario, Evaluation best) {
        this.scenario = scenario;
        this.best = best;
        this.config = best.config();
    }

    /** Of a plan that has no alternatives beside it. */
    public static List<Warning> of(Scenario scenario, Evaluation plan) {
        return Stakes.ranked(of(scenario, plan, List.of(), false).stream(), plan.outcome());
    }

    static List<Warning> of(SearchResult found) {
        List<Warning> warnings = new ArrayList<>(
                of(found.scenario(), found.best(), found.rivals(), found.question() == Question.SIMULATE));
        found.scenario().sites().forEach(site -> quotedInVain(found, site).ifPresent(warnings::add));
        found.leastUnsearched().ifPresent(least -> warnings.add(0, notExhaustive(found.best(), least)));
        return List.copyOf(warnings);
    }

    /** Why an instance type that only an offering brought in has no plan, which the full report alone would say. */
    private static Optional<Warning> quotedInVain(SearchResult found, Site site) {
        boolean quoted = site.settings().stream()
                .anyMatch(setting -> setting.key().equals("cluster.instance") && setting.origin() == Origin.QUOTED);
        boolean planned = Stream.concat(
                        Stream.of(found.best()), found.rivals().stream().map(Rival::evaluation))
                .anyMatch(plan -> plan.plan().site().label().equals(site.label()));
        return found.leftOut().stream()
                .filter(left -> quoted && !planned && left.what().endsWith("(" + site.label() + ")"))
                .reduce((smaller, larger) -> larger)
                .map(left -> new Warning(
                        "sites-left-out",
                        "Left out " + left.what() + ": " + left.reason().full()));
    }

    private static Warning notExhaustive(Evaluation best, double least) {
        double bill = best.cost() - best.outcome().cost(CostLine.CREDITS);
        double missed = Math.max(0, bill - least);
        Warning warning = new Warning(
                "search-not-exhaustive",
                "There are too many sets of reservations to try them all. None can cost less than about "
                        + Format.about(least)
                        + (best.meetsLimits()
                                ? ", so a better one would save at most " + Format.about(missed) + " ("
                                        + Format.percent(missed / bill) + ")."
                                : ", and one that was not tried may meet the limits. List fewer offerings to be sure."));
        return best.meetsLimits() ? warning.atStake(missed) : warning;
    }

    private static List<Warning> of(Scenario scenario, Evaluation best, List<Rival> alternatives, boolean simulated) {
        PlanWarnings found = new PlanWarnings(scenario, best);
        found.completion();
        if (simulated && !PlanSettings.filledIn(best).isEmpty()) {
            found.add(
                    "decisions-filled",
                    "Left open, and set to the best value: " + String.join(", ", PlanSettings.filledIn(best)) + ".");
        }
        found.warnings.addAll(PurchaseWarnings.of(scenario, best, alternatives));
        found.jobs();
        best.plan().site().platform().longestJob().ifPresent(found::longJobs);
        best.config().storage().ifPresent(found::storage);
        found.prices(alternatives);
        found.leftOut();
        return found.warnings.stream().distinct().toList();
    }

    /** That one cloud lacks another's instance type goes without saying. */
    private void leftOut() {
        List<Exclusion> left = scenario.unusable().stream()
                .filter(site -> !site.key().equals("cluster.instance")
                        || scenario.sites().size() == 1)
                .toList();
        if (!left.isEmpty()) {
            String others = left.size() == 1
                    ? ""
                    : " " + Format.count(left.size() - 1, "more combination")
                            + " cannot be used either; the full report lists them.";
            add(
                    "sites-left-out",
                    "Left out " + left.get(0).what() + ": " + left.get(0).reason() + others);
        }
    }

    private void completion() {
        boolean weekly = config.site().cluster().schedule().isPresent()
                || config.site().reliability().policy().workingHours().isPresent();
        if (weekly && best.outcome().hours().p90() * Seconds.HOUR > WeeklyHours.HORIZON_DAYS * Seconds.DAY) {
            add(
                    "keys-ignored",
                    "Weekly hours are laid out for five years, and this run can take longer. After that, cluster.schedule and failures.working_hours have no effect.");
        }
        config.site()
                .reliability()
                .policy()
                .faultTrace()
                .filter(trace -> trace.nodes() < config.nodes())
                .ifPresent(trace -> add(
                        "trace-too-small",
                        "The trace watched " + Format.count(trace.nodes(), "node") + " and the job has "
                                + config.nodes() + ", so it meets too few faults. Give failures.rate instead."));
        if (best.outcome().stopped() > 0) {
            add(
                    "runs-stopped",
                    Format.percent(best.outcome().stopped()) + " of runs never finish: they were stopped at "
                            + Simulator.GIVE_UP_FACTOR
                            + " times their failure-free hours, and count at that cost and as late. Interruptions come too often for a start and a save to fit between them."
                            + " Save more often, use fewer nodes, or check failures.rate.");
        }
    }

    private void jobs() {
        warnings.addAll(config.site().warnings());
        Instance instance = config.site().instance();
        warnings.addAll(IdleWarnings.of(best));
        config.order().filter(order -> scenario.running()).ifPresent(order -> runningJobs(order.queue()));
        for (JobPlan.Train job : config.trainingJobs()) {
            String name = job.job().name();
            warnings.addAll(job.speed().warnings());
            if (job.job().nodes().isEmpty()
                    && job.nodes() < config.nodes()
                    && config.order().isEmpty()) {
                add(
                        "job-uses-fewer-nodes",
                        "Job " + name + " can use only " + job.nodes() + " of the " + config.nodes() + " nodes.");
            }
            double replica =
                    job.job().checkpointBytes().map(Uncertain::median).orElse(0.0) / job.nodes() / instance.gpus();
            if (config.site().reliability().policy().recovery() == Recovery.CHECKPOINTLESS
                    && job.speed()
                            .peakMemory()
                            .filter(peak -> peak.bytes() + replica
                                    > instance.gpuMemory().bytes())
                            .isPresent()) {
                add(
                        "replica-may-not-fit",
                        "Checkpointless recovery needs " + Format.size(new DataSize(replica))
                                + " more on each GPU than job " + name
                                + " leaves free. Choose a layout that needs less memory.");
            }
        }
    }

    private void runningJobs(JobQueue queue) {
        int used = IntStream.range(0, queue.size())
                .filter(place -> queue.copy(place).progress().isPresent())
                .map(queue::nodes)
                .sum();
        Window now = best.model().timeline().get(0);
        int held = now.opens() > 0 ? 0 : now.working();
        if (used > held) {
            add(
                    "implausible-value",
                    "The jobs under way take " + Format.count(used, "node") + ", but the plan has " + held
                            + " now, so some of them are taken to wait. Check their nodes under progress, and the reservations.");
        }
    }

    /** Each job is taken to be as much longer than its mean, at the confidence, as the whole run is without its waits. */
    private void longJobs(Duration longest) {
        double confidence = scenario.limits().confidence();
        double waiting = best.outcome().hours(HourLine.WAITING);
        double stretch = (best.outcome().hours().at(confidence) - waiting) / (best.hours() - waiting);
        double[] meanHours = Breakdown.jobHours(best);
        for (int i = 0; i < meanHours.length; i++) {
            double seconds = meanHours[i] * stretch * Seconds.HOUR;
            long again = (long) Math.ceil(seconds / Seconds.of(longest)) - 1;
            if (again > 0) {
                JobPlan job = config.copies().get(i);
                add(
                        "job-too-long",
                        "The platform stops a job after " + Format.duration(Seconds.of(longest)) + ", and job "
                                + job.job().name() + " takes up to " + Format.duration(seconds) + " in "
                                + Format.percent(confidence) + " of runs. It must then be submitted again"
                                + (job instanceof JobPlan.Train ? " from its checkpoint" : "") + ", "
                                + (again == 1 ? "once" : again + " times")
                                + ". The figures take that to be done at once.");
            }
        }
    }

    private void storage(FileSystem system) {
        StorageType type = system.storage().type();
        if (type.provisioned() && system.fill() > system.storage().fullAt()) {
            int roomy = type.sizeFor(
                    system.content().gib() / system.storage().fullAt(),
                    system.tier(),
                    system.storage().efa());
            add(
                    "storage-nearly-full",
                    "Checkpoints and the dataset take " + Format.percent(system.fill())
                            + " of the file system, and writes can fail above "
                            + Format.percent(system.storage().fullAt()) + ". " + Format.capacity(roomy) + " would do.");
        }
        if (type.provisioned() && system.capacityGib() > type.quotaGib()) {
            add(
                    "storage-over-quota",
                    "The file system is larger than the default quota of " + Format.count(type.quotaGib())
                            + " GiB. Ask for more first.");
        }
    }

    private void prices(List<Rival> alternatives) {
        Set<PurchaseKind> compared = EnumSet.of(PurchaseKind.ON_DEMAND);
        Stream.concat(Stream.of(best), alternatives.stream().map(Rival::evaluation))
                .flatMap(plan -> plan.purchase().segments().stream())
                .filter(segment ->
                        !(segment instanceof Reservation reservation && (reservation.owned() || reservation.quoted()))
                                && config.site().purchaseOptions().allows(segment.kind())
                                && config.site().prices().nodes().containsKey(segment.kind()))
                .forEach(segment -> compared.add(segment.kind()));
        warnings.addAll(config.site()
                .priceWarnings()
                .getOrDefault(
                        new Site.RatesInUse(
                                compared, config.storage().map(FileSystem::tier).orElse(0)),
                        List.of()));
    }

    private void add(String code, String message) {
        warnings.add(new Warning(code, message));
    }
}
