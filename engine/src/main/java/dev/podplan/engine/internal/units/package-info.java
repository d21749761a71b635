/** Quantities with their units, and quantities that are not known exactly. */
@NullMarked
package dev.podplan.engine.internal.units;

import org.jspecify.annotations.NullMarked;
