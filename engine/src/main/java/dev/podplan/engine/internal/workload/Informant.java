package dev.podplan.engine.internal.workload;

import dev.podplan.engine.internal.hardware.Instance;
import dev.podplan.engine.internal.units.Uncertain;
import java.util.List;
import java.util.Optional;

/**
 * A measured job that informs one without a measurement, on the same hardware.
 *
 * @param points each names the workload that ran
 * @param weight the share of what it shows that carries over: 1 where model and stack are the same
 */
public record Informant(String job, List<Training.Measurement> points, double weight) {

    /** What the measured job has to tell the other; empty where it has no model, or no point on this instance type. */
    public static Optional<Informant> of(String job, Training measured, Training.Recipe other, Instance instance) {
        List<Training.Measurement> here = measured.recipe().stream()
                .flatMap(recipe -> measured.measured().stream()
                        .filter(point -> point.ranOn(instance))
                        .map(point -> point.naming(recipe.workload())))
                .toList();
        List<Training.Measurement> alike = here.stream()
                .filter(point -> point.workload().orElseThrow().sharesModelAndStack(other.workload()))
                .toList();
        return alike.isEmpty()
                ? Optional.of(new Informant(job, here, other.pilot().otherJobs()))
                        .filter(any -> !here.isEmpty())
                : Optional.of(new Informant(job, alike, 1));
    }

    public boolean isFull() {
        return weight == 1;
    }

    /** In how many ways its closest point differs from the workload. */
    public int distanceFrom(Workload workload) {
        return points.stream()
                .mapToInt(point ->
                        point.workload().orElseThrow().differencesFrom(workload).size())
                .min()
                .orElseThrow();
    }

    /**
     * A value between what was expected and what the measurement suggests, by regression on the logarithms with the
     * weight w as their correlation: the median moves w of the way, and a share w² of the variance is replaced. With
     * w = 0.3, an expected 100 s ± 10% and a suggested 150 s exactly give 100 × 1.5^0.3 = 113 s ± 9.5%.
     */
    public Uncertain blend(Uncertain expected, Uncertain suggested) {
        return new Uncertain.LogNormal(
                expected.median() * Math.pow(suggested.median() / expected.median(), weight),
                Math.hypot(Math.sqrt(1 - weight * weight) * expected.logSpread(), weight * suggested.logSpread()));
    }
}
