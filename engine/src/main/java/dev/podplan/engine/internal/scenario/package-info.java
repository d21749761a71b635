/** A validated scenario, with every default and price filled in. */
@NullMarked
package dev.podplan.engine.internal.scenario;

import org.jspecify.annotations.NullMarked;
