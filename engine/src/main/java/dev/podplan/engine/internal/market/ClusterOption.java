package dev.podplan.engine.internal.market;

import dev.podplan.engine.internal.plan.JobPlan;
import dev.podplan.engine.internal.plan.RunConfig;
import dev.podplan.engine.internal.simulation.Pace;
import java.util.function.ToDoubleBiFunction;

/**
 * A cluster that the market may buy for: a size and its spares, in their likeliest configuration.
 *
 * @param meanSeconds what is left of a training job takes this long at a pace, with its start, saves and failures
 */
public record ClusterOption(RunConfig config, ToDoubleBiFunction<JobPlan.Train, Pace> meanSeconds) {}
