/** Recorded histories to replay: faults, spot capacity and spot prices. */
@NullMarked
package dev.podplan.scenarios.internal.traces;

import org.jspecify.annotations.NullMarked;
