package dev.podplan.engine.internal.tracking;

import dev.podplan.engine.internal.evidence.InfeasibleException;
import dev.podplan.engine.internal.evidence.Warning;
import dev.podplan.engine.internal.simulation.JobQueue;
import dev.podplan.engine.internal.simulation.Stage;
import dev.podplan.engine.internal.units.Format;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * How far the run has come. The jobs that were reported stand where they are said to. All others are taken to stand where
 * the typical run had them when it was as far.
 */
final class Position {
    private static final String STEPS = "--steps-done";

    private final Baseline plan;

    /** By job, the step that it has reached. A job that does not train is here only when it is done. */
    private final Map<Integer, Long> reported;

    private final Set<Integer> done = new HashSet<>();
    private final double seconds;

    private Position(Baseline plan, Map<Integer, Long> reported, double ifUnreported) {
        this.plan = plan;
        this.reported = reported;
        // The job that is furthest behind sets the pace. One that is complete tells only that the run is past it.
        this.seconds = reported.keySet().stream()
                .filter(job -> !isReportedDone(job))
                .map(this::reached)
                .min(Comparator.naturalOrder())
                .or(() -> reported.keySet().stream().map(this::reached).max(Comparator.naturalOrder()))
                .orElse(ifUnreported);
        plan.jobs()
                .filter(job -> reported.containsKey(job)
                        ? isReportedDone(job)
                        : plan.typical().end(job) <= seconds)
                .forEach(done::add);
        plan.jobs().filter(this::isSaidToHaveBegun).forEach(this::completeWhatItAwaits);
    }

    /** Empty where nothing says how far the run is. */
    static Optional<Position> reported(Baseline plan, Observations seen, List<Warning> warnings) {
        Map<Integer, Long> reported = new TreeMap<>();
        if (seen.steps().isPresent() || seen.job().isPresent() || seen.stepsOf().isEmpty()) {
            seen.lastStep().ifPresent(step -> place(plan, seen, step, reported, warnings));
        }
        seen.stepsOf().forEach((name, step) -> reported.put(trainingJob(plan, name, STEPS), step));
        seen.done().stream()
                .flatMap(name -> named(plan, name, "--done").stream())
                .forEach(job ->
                        reported.put(job, plan.trains(job) ? plan.training(job).steps() : 0));
        reported.forEach((job, step) -> check(plan, job, step));
        return reported.isEmpty() ? Optional.empty() : Optional.of(new Position(plan, reported, 0));
    }

    /** Where the typical run stood at this moment. */
    static Position assumed(Baseline plan, double seconds) {
        return new Position(plan, Map.of(), seconds);
    }

    /** When the typical run was this far. */
    double seconds() {
        return seconds;
    }

    boolean isDone(int job) {
        return done.contains(job);
    }

    boolean finished() {
        return plan.jobs().allMatch(this::isDone);
    }

    boolean isUnderWay(int job) {
        return !isDone(job)
                && (reported.containsKey(job)
                        ? isSaidToHaveBegun(job)
                        : plan.typical().start(job) < seconds);
    }

    long steps(int job) {
        Stage.Train train = plan.training(job);
        return isDone(job)
                ? train.steps()
                : reported.getOrDefault(
                        job,
                        Math.min(
                                train.steps() - 1,
                                train.stepsDone() + (long) plan.typical().stepsBy(job, seconds)));
    }

    /** Since the start of the approved plan, which may itself have been of a run under way. */
    double stepsMade(int job) {
        return (double) (steps(job) - plan.training(job).stepsDone());
    }

    /** The training job that measurements are about, unless the user names one. */
    Optional<Integer> current() {
        return Stream.of(
                        reported.keySet().stream()
                                .filter(job -> !isDone(job))
                                .sorted(Comparator.comparing(this::reached)),
                        reported.keySet().stream(),
                        plan.jobs().boxed().filter(this::isUnderWay),
                        plan.jobs().boxed().filter(job -> !isDone(job)),
                        plan.jobs().boxed())
                .flatMap(jobs -> jobs)
                .filter(plan::trains)
                .findFirst();
    }

    /** The one copy of this name, which must train. */
    static int trainingJob(Baseline plan, String name, String option) {
        List<Integer> jobs = named(plan, name, option);
        if (jobs.size() > 1) {
            throw new InfeasibleException(
                    option,
                    name + " has " + jobs.size() + " copies. Name one, such as "
                            + plan.model().copyName(jobs.get(0)) + ".");
        }
        if (!plan.trains(jobs.get(0))) {
            throw new InfeasibleException(
                    option, name + " does not train, so it has no steps. Once it is over, give --done " + name + ".");
        }
        return jobs.get(0);
    }

    /** Without a job's name, the steps are counted on through the training jobs in their order. */
    private static void place(
            Baseline plan, Observations seen, long step, Map<Integer, Long> reported, List<Warning> warnings) {
        if (seen.job().isPresent()) {
            reported.put(trainingJob(plan, seen.job().get(), "--job"), step);
            return;
        }
        int[] training = plan.jobs().filter(plan::trains).toArray();
        if (training.length == 0) {
            throw new InfeasibleException(STEPS, "the approved plan has no job that trains. Give --done JOB instead.");
        }
        int at = 0;
        long left = step;
        for (; at < training.length - 1 && left > plan.training(training[at]).steps(); at++) {
            left -= plan.training(training[at]).steps();
            reported.put(training[at], plan.training(training[at]).steps());
        }
        reported.put(training[at], left);
        if (training.length > 1) {
            warnings.add(new Warning(
                    "job-assumed",
                    "Step " + Format.count((double) step) + " is taken to be step " + Format.count((double) left)
                            + " of " + plan.model().copyName(training[at]) + ". For another job, add --job NAME."));
        }
    }

    private static List<Integer> named(Baseline plan, String name, String option) {
        List<Integer> jobs = plan.jobs()
                .filter(job -> plan.model().copyName(job).equals(name)
                        || plan.model().stages().get(job).name().equals(name))
                .boxed()
                .toList();
        if (jobs.isEmpty()) {
            throw new InfeasibleException(
                    option,
                    name + " is not a job of the approved plan, which has "
                            + Format.list(plan.model().stages().stream()
                                    .map(Stage::name)
                                    .distinct()
                                    .toList())
                            + ".");
        }
        return jobs;
    }

    private static void check(Baseline plan, int job, long step) {
        if (!plan.trains(job)) {
            return;
        }
        Stage.Train train = plan.training(job);
        if (step > train.steps() || step < train.stepsDone()) {
            throw new InfeasibleException(
                    STEPS,
                    "step " + Format.count((double) step) + " is not one of the approved plan's for "
                            + plan.model().copyName(job) + ", which run from "
                            + Format.count((double) train.stepsDone())
                            + " to " + Format.count((double) train.steps())
                            + ". If a log counts from another step or job, give --steps-done N or --job NAME.");
        }
    }

    private boolean isReportedDone(int job) {
        return !plan.trains(job)
                || reported.getOrDefault(job, 0L) == plan.training(job).steps();
    }

    private boolean isSaidToHaveBegun(int job) {
        return reported.containsKey(job) && (!plan.trains(job) || reported.getOrDefault(job, 0L) > 0);
    }

    private double reached(int job) {
        return isReportedDone(job)
                ? plan.typical().end(job)
                : plan.typical().reached(job, (double)
                        (reported.getOrDefault(job, 0L) - plan.training(job).stepsDone()));
    }

    private void completeWhatItAwaits(int job) {
        IntStream awaited = plan.model()
                .queue()
                .map(JobQueue::precedence)
                .map(links -> Arrays.stream(links.waitsFor(job)).flatMap(group -> Arrays.stream(links.members(group))))
                .orElseGet(() -> IntStream.range(0, job));
        for (int earlier : awaited.toArray()) {
            if (reported.containsKey(earlier) && !isReportedDone(earlier)) {
                throw new InfeasibleException(
                        STEPS,
                        plan.model().copyName(job) + " waits for "
                                + plan.model().copyName(earlier)
                                + ", so it cannot have begun while that has steps left.");
            }
            if (done.add(earlier)) {
                completeWhatItAwaits(earlier);
            }
        }
    }
}
