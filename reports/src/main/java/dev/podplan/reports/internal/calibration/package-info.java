/** What calibrate found. */
@NullMarked
package dev.podplan.reports.internal.calibration;

import org.jspecify.annotations.NullMarked;
