/** Reads what compare and sweep are given: saved results, and the values to vary. */
@NullMarked
package dev.podplan.scenarios.internal.whatif;

import org.jspecify.annotations.NullMarked;
