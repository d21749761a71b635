package dev.podplan.engine.internal.result;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.annotation.JsonValue;
import dev.podplan.engine.internal.constants.Constant;
import dev.podplan.engine.internal.evidence.Warning;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * How wrong podplan is on finished runs, and its throughput model on measured ones.
 *
 * @param wholeRunScore empty where no finished run was forecast
 * @param leftOut whether each run was predicted by constants fitted without its source
 * @param seenInFit how many runs come from a source that their constants were fitted to
 * @param all empty where no run is measured
 * @param sources those with the most runs, by name
 * @param saidToFit of the runs that ran
 * @param saidNotToFit of the configurations that ran out of memory
 * @param layoutRegret how far the layout predicted fastest measures below the fastest
 * @param anchored of the larger runs in each scaling series, predicted from the smallest
 * @param flatScaling of the same runs, taken to keep the smallest one's speed per GPU
 * @param groups by kind of run, with a label for each
 * @param fitted the constants of a refit, first with no source left out; empty without one
 * @param warnings about the finished runs that could not be forecast
 */
public record BacktestResult(
        Optional<WholeRunScore> wholeRunScore,
        List<WholeRun> wholeRuns,
        boolean leftOut,
        int seenInFit,
        Optional<Accuracy> all,
        @JsonProperty("dense_16_bit") Optional<Accuracy> dense16Bit,
        List<Group> sources,
        Optional<ErrorScore> peakMemory,
        Count saidToFit,
        Count saidNotToFit,
        Optional<ErrorScore> layoutRegret,
        Optional<Accuracy> anchored,
        Optional<ErrorScore> flatScaling,
        List<Peer> peers,

        List<Predicted> runs,
        @JsonIgnore List<Group> groups,
        @JsonIgnore List<Fitted> fitted,
        @JsonIgnore List<Warning> warnings) {

    /** So many of so many. */
    public record Count(int hits, int of) {
        public static <T> Count where(List<T> items, Predicate<T> test) {
            return new Count((int) items.stream().filter(test).count(), items.size());
        }

        @JsonValue
        public Optional<Double> share() {
            return of == 0 ? Optional.empty() : Optional.of((double) hits / of);
        }
    }

    /** The errors of some runs, and how many of them fell between P10 and P90. */
    public record Accuracy(
            @JsonUnwrapped ErrorScore score,
            @JsonProperty("coverage") Count covered) {}

    public record Group(
            @JsonProperty("source") String name,
            @JsonUnwrapped Accuracy accuracy) {}

    /** Another tool's errors and ours, on the runs that it can express. */
    public record Peer(String name, ErrorScore theirs, ErrorScore ours) {}

    /**
     * A finished run's hours beside the forecast of what they cover.
     *
     * @param ratio of its hours to the P50
     * @param predictedGpuHours of steady training alone, without the field factor
     */
    public record WholeRun(
            String name,
            String team,
            int gpus,
            String measures,
            double hours,
            double p10,
            double p50,
            double p90,
            double ratio,
            @JsonProperty("done_by_p90") boolean doneByP90,
            double publishedGpuHours,
            double predictedGpuHours) {}

    /** One run in tokens/s per GPU. The error is predicted over measured, less 1. */
    public record Predicted(
            String id,
            double predicted,
            double p10,
            double p90,
            double peakMemGib,
            boolean fits,
            Optional<Double> measured,
            Optional<Double> error,
            @JsonIgnore String family) {}

    /** The constants fitted without one source, or to all. */
    public record Fitted(Optional<String> leftOut, Map<Constant, Double> constants) {}
}
