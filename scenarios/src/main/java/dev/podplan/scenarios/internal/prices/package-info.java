/** Dated prices: the bundled list, the user's updates, estimates for the gaps, and warnings. */
@NullMarked
package dev.podplan.scenarios.internal.prices;

import org.jspecify.annotations.NullMarked;
