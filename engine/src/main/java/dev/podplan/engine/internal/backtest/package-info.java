/** Fits the throughput model to measured runs, and scores it on runs that it was not fitted to. */
@NullMarked
package dev.podplan.engine.internal.backtest;

import org.jspecify.annotations.NullMarked;
