/** Reports on speed and memory: the estimate of a job, and the backtest of the model. */
@NullMarked
package dev.podplan.reports.internal.throughput;

import org.jspecify.annotations.NullMarked;
