/** The event loop that plays a run over a capacity timeline, and the statistics of many runs. */
@NullMarked
package dev.podplan.engine.internal.simulation;

import org.jspecify.annotations.NullMarked;
