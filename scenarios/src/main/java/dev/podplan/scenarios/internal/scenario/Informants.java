package dev.podplan.scenarios.internal.scenario;

import dev.podplan.engine.internal.hardware.Instance;
import dev.podplan.engine.internal.scenario.Job;
import dev.podplan.engine.internal.units.Format;
import dev.podplan.engine.internal.units.Uncertain;
import dev.podplan.engine.internal.workload.Informant;
import dev.podplan.engine.internal.workload.Training;
import dev.podplan.scenarios.internal.input.Section;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;

/** Lets the measured jobs inform the others, and says which moved which. */
final class Informants {
    private final SiteReading reading;
    private final Instance instance;
    private final Map<String, Job.Train> measured = new LinkedHashMap<>();

    /** The informed jobs, by the measured job and by whether it informs them fully. */
    private final Map<Map.Entry<String, Boolean>, List<Job.Train>> informed = new LinkedHashMap<>();

    /** The jobs include those that a run under way has already done, since their measurements still tell. */
    Informants(SiteReading reading, Instance instance, List<Job> jobs) {
        this.reading = reading;
        this.instance = instance;
        for (Job job : jobs) {
            if (job instanceof Job.Train train && !train.training().measured().isEmpty()) {
                measured.put(train.name(), train);
            }
        }
    }

    /** The job with the measurement that tells most about it, if it has none of its own. */
    Job inform(Job job, Section keys) {
        if (!(job instanceof Job.Train train) || FieldFactors.isAsFirstApproved(keys, reading)) {
            return job;
        }
        if (measured.containsKey(job.name())) {
            return train.withFieldFactor(FieldFactors.measured(keys, train, reading));
        }
        Informant informant = train.training().recipe().flatMap(this::best).orElse(null);
        if (informant == null) {
            return job;
        }
        Uncertain theirs = Objects.requireNonNull(measured.get(informant.job())).fieldFactor();
        Job.Train moved = train.withTraining(train.training().informedBy(informant))
                .withFieldFactor(FieldFactors.informed(keys, train.fieldFactor(), informant, theirs, reading));
        informed.computeIfAbsent(Map.entry(informant.job(), informant.isFull()), key -> new ArrayList<>())
                .add(moved);
        return moved;
    }

    /** One warning for all the jobs that a measurement moves alike. */
    void warn() {
        for (List<Job.Train> jobs : informed.values()) {
            Informant informant = jobs.get(0).training().informant().orElseThrow();
            String names = (jobs.size() == 1 ? "job " : "jobs ")
                    + jobs.stream().map(Job::name).collect(Collectors.joining(", "));
            reading.warn(
                    "informed-by-measurement",
                    "The measurement of job " + informant.job()
                            + (informant.isFull()
                                    ? " also sets the step time of " + names + ", since model and stack are the same."
                                    : " moves the step time of " + names + " by " + Format.percent(informant.weight())
                                            + " of its own difference from the prediction, since model or stack differ."
                                            + " A pilot of each would tell more."));
        }
    }

    private Optional<Informant> best(Training.Recipe recipe) {
        return measured.values().stream()
                .flatMap(job -> Informant.of(job.name(), job.training(), recipe, instance).stream())
                .min(Comparator.comparing((Informant informant) -> !informant.isFull())
                        .thenComparingInt(informant -> informant.distanceFrom(recipe.workload())));
    }
}
