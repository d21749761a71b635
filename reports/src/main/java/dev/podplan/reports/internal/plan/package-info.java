/** The report of {@code plan}, {@code simulate} and {@code reserve}. */
@NullMarked
package dev.podplan.reports.internal.plan;

import org.jspecify.annotations.NullMarked;
