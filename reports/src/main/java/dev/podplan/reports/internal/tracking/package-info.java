/** The report of track. */
@NullMarked
package dev.podplan.reports.internal.tracking;

import org.jspecify.annotations.NullMarked;
