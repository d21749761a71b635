/** How long a step takes and how much memory it needs. */
@NullMarked
package dev.podplan.engine.internal.throughput;

import org.jspecify.annotations.NullMarked;
