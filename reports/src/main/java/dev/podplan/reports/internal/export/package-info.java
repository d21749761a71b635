/** Writes the files that carry a plan out on HyperPod. */
@NullMarked
package dev.podplan.reports.internal.export;

import org.jspecify.annotations.NullMarked;
