/** Finds the best plan: structure and bounds first, then enumeration or evolution, then closer looks. */
@NullMarked
package dev.podplan.engine.internal.search;

import org.jspecify.annotations.NullMarked;
