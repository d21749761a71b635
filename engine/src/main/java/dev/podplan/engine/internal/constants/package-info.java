/** The named constants of the throughput model, whose values are data. */
@NullMarked
package dev.podplan.engine.internal.constants;

import org.jspecify.annotations.NullMarked;
