/** Writes scenario text: new, or as a change to a user's file. */
@NullMarked
package dev.podplan.scenarios.internal.draft;

import org.jspecify.annotations.NullMarked;
