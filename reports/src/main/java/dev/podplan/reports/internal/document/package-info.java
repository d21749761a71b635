/** What a report is made of, before any format is chosen. */
@NullMarked
package dev.podplan.reports.internal.document;

import org.jspecify.annotations.NullMarked;
