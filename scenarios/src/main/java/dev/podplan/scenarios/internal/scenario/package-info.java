/** Reads a scenario file into a validated scenario. */
@NullMarked
package dev.podplan.scenarios.internal.scenario;

import org.jspecify.annotations.NullMarked;
