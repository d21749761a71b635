/** Renders a report as one offline HTML file. */
@NullMarked
package dev.podplan.reports.internal.html;

import org.jspecify.annotations.NullMarked;
