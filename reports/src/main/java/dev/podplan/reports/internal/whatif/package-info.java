/** The reports of compare and sweep. */
@NullMarked
package dev.podplan.reports.internal.whatif;

import org.jspecify.annotations.NullMarked;
