/** Searches the sets of reservations by arithmetic, and shortlists the purchases that are worth simulating. */
@NullMarked
package dev.podplan.engine.internal.market;

import org.jspecify.annotations.NullMarked;
