/** A plan, with every decision made, and its translation for the simulator. */
@NullMarked
package dev.podplan.engine.internal.plan;

import org.jspecify.annotations.NullMarked;
