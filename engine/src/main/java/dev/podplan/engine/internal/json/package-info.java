/** The one JSON mapper, here because results are written by the reports and read back with the scenarios. */
@NullMarked
package dev.podplan.engine.internal.json;

import org.jspecify.annotations.NullMarked;
