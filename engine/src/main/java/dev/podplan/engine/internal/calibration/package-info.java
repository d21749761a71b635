/** What measurements say about speed, network and failures, and how far they can be trusted. */
@NullMarked
package dev.podplan.engine.internal.calibration;

import org.jspecify.annotations.NullMarked;
