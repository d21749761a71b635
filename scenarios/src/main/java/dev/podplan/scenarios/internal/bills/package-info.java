/** Reads the cloud's bills as a stream, and tells the run's charges from the others. */
@NullMarked
package dev.podplan.scenarios.internal.bills;

import org.jspecify.annotations.NullMarked;
