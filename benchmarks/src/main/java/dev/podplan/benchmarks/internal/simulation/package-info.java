/** One piece of work, simulated by podplan, by SSJ and by a bare loop. */
@NullMarked
package dev.podplan.benchmarks.internal.simulation;

import org.jspecify.annotations.NullMarked;
