/** Prices, and the bill they make. */
@NullMarked
package dev.podplan.engine.internal.billing;

import org.jspecify.annotations.NullMarked;
