package dev.podplan.engine.internal.tracking;

import dev.podplan.engine.internal.simulation.Assumption;
import dev.podplan.engine.internal.simulation.Pace;
import dev.podplan.engine.internal.simulation.Playback;
import dev.podplan.engine.internal.simulation.RunModel;
import dev.podplan.engine.internal.simulation.Stage;
import dev.podplan.engine.internal.simulation.Stint;
import dev.podplan.engine.internal.simulation.Window;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Where one simulated run stood at each moment, in seconds from the start. Jobs go by their place among the model's stages.
 * Within a stint the steps are spread evenly, after the time that the job takes to start.
 */
final class Course {
    /** @param slower its step time over that at full size */
    private record Stretch(double from, double until, double steps, double slower) {
        double shareBy(double seconds) {
            return seconds >= until ? 1 : Math.max(0, (seconds - from) / (until - from));
        }
    }

    private final RunModel model;
    private final Playback run;
    private final List<List<Stretch>> stretches;

    Course(RunModel model, Playback run) {
        this.model = model;
        this.run = run;
        Map<Integer, List<Stint>> stints = run.stints().stream().collect(Collectors.groupingBy(Stint::job));
        this.stretches = IntStream.range(0, model.stages().size())
                .mapToObj(job -> stretches(job, stints.getOrDefault(job, List.of())))
                .toList();
    }

    Playback run() {
        return run;
    }

    /** The end of the run for a job that it never reached. */
    double start(int job) {
        return stretches.get(job).stream().mapToDouble(Stretch::from).min().orElse(run.seconds());
    }

    double end(int job) {
        return stretches.get(job).stream().mapToDouble(Stretch::until).max().orElse(run.seconds());
    }

    /** The steps that the job has made since the start of the run. */
    double stepsBy(int job, double seconds) {
        return stretches.get(job).stream()
                .mapToDouble(stretch -> stretch.steps() * stretch.shareBy(seconds))
                .sum();
    }

    /** When it had made so many. */
    double reached(int job, double steps) {
        double left = steps;
        for (Stretch stretch : stretches.get(job)) {
            if (left <= stretch.steps()) {
                return stretch.from() + (stretch.until() - stretch.from()) * left / Math.max(1e-9, stretch.steps());
            }
            left -= stretch.steps();
        }
        return end(job);
    }

    /** For how long the job has run. */
    double secondsBy(int job, double seconds) {
        return stretches.get(job).stream()
                .mapToDouble(stretch -> (stretch.until() - stretch.from()) * stretch.shareBy(seconds))
                .sum();
    }

    /** What all of the job would have taken at its full size. */
    double fullSizeSeconds(int job) {
        return stretches.get(job).stream()
                .mapToDouble(stretch -> (stretch.until() - stretch.from()) / stretch.slower())
                .sum();
    }

    /** The job's step time at this moment, over that at its full size. */
    double slowerAt(int job, double seconds) {
        return stretches.get(job).stream()
                .filter(stretch -> stretch.from() < seconds)
                .reduce((earlier, later) -> later)
                .map(Stretch::slower)
                .orElse(1.0);
    }

    /** For how long no job has run, since the start and before the last one is done. */
    double pausedSeconds(double until) {
        return Math.min(until, run.seconds()) - busySeconds(any -> true, until);
    }

    /** For how long any of the jobs has run. */
    double busySeconds(IntPredicate jobs, double until) {
        double busy = 0;
        double counted = 0;
        for (Stretch stretch : IntStream.range(0, stretches.size())
                .filter(jobs)
                .boxed()
                .flatMap(job -> stretches.get(job).stream())
                .sorted(Comparator.comparingDouble(Stretch::from))
                .toList()) {
            double end = Math.min(until, stretch.until());
            busy += Math.max(0, end - Math.max(counted, stretch.from()));
            counted = Math.max(counted, end);
        }
        return busy;
    }

    /** On fewer nodes a step takes longer, so such a stint gets fewer of the steps. */
    private List<Stretch> stretches(int job, List<Stint> stints) {
        if (!(model.stages().get(job) instanceof Stage.Train train)) {
            return stints.stream()
                    .map(stint -> new Stretch(stint.from(), stint.until(), 0, 1))
                    .toList();
        }
        List<Stretch> weighted = new ArrayList<>();
        for (Stint stint : stints) {
            Pace pace = train.paces().stream()
                    .filter(sized -> sized.nodes() == stint.nodes())
                    .findFirst()
                    .orElse(train.paces().get(0));
            boolean running = stint.from() == 0 && model.timeline().get(0).entry() == Window.Entry.RUNNING;
            double from = stint.from()
                    + (running
                            ? 0
                            : model.assumptions().get(Assumption.RESTART).median()
                                    + pace.saves().loadSeconds().median());
            if (from < stint.until()) {
                double slower = pace.stepSeconds().median()
                        / train.paces().get(0).stepSeconds().median();
                weighted.add(new Stretch(from, stint.until(), (stint.until() - from) / slower, slower));
            }
        }
        double scale = (double) (train.steps() - train.stepsDone())
                / weighted.stream().mapToDouble(Stretch::steps).sum();
        return weighted.stream()
                .map(stretch -> new Stretch(stretch.from(), stretch.until(), stretch.steps() * scale, stretch.slower()))
                .toList();
    }
}
