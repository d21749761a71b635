package dev.podplan.engine.internal.result;

import com.fasterxml.jackson.annotation.JsonProperty;

/**
 * How often the forecasts of finished runs came true.
 *
 * @param leftOut whether each run was forecast by fits that never saw its team
 * @param seenInFit how many runs are of a team that their field factor was fitted to
 * @param doneByP90 about nine in ten if the chances are true
 * @param teamsDoneByP90 the same share, with one vote for each team
 * @param medianRatio of the real hours to the P50
 * @param medianWidth of the P90 to the P50
 * @param fieldFactor fitted to every team where teams are left out, and otherwise the default
 */
public record WholeRunScore(
        int count,
        int teams,
        boolean leftOut,
        int seenInFit,
        @JsonProperty("done_by_p90") BacktestResult.Count doneByP90,
        @JsonProperty("teams_done_by_p90") double teamsDoneByP90,
        @JsonProperty("done_before_p10") BacktestResult.Count doneBeforeP10,
        double medianRatio,
        double medianWidth,
        Factor fieldFactor) {

    /** With the runs and teams of a fresh fit; both are 0 for the default. */
    public record Factor(double p10, double p50, double p90, int fittedRuns, int fittedTeams) {}
}
