/** Writes reports to disk without ever leaving half a file. */
@NullMarked
package dev.podplan.reports.internal.files;

import org.jspecify.annotations.NullMarked;
