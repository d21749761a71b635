/** The rates in use, and what an update changed. */
@NullMarked
package dev.podplan.reports.internal.prices;

import org.jspecify.annotations.NullMarked;
