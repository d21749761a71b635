/** What comes in for track, and the approved scenario brought up to date. */
@NullMarked
package dev.podplan.scenarios.internal.tracking;

import org.jspecify.annotations.NullMarked;
