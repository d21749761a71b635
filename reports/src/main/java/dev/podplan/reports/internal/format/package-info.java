/** Renders a report as terminal text, Markdown, JSON or CSV. */
@NullMarked
package dev.podplan.reports.internal.format;

import org.jspecify.annotations.NullMarked;
