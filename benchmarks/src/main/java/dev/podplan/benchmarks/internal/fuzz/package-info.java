/** Entry points for the Jazzer fuzzer. */
@NullMarked
package dev.podplan.benchmarks.internal.fuzz;

import org.jspecify.annotations.NullMarked;
