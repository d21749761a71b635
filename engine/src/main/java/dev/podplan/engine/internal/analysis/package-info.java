/** Further questions about a chosen plan: its margins, what would save money, and what fits. */
@NullMarked
package dev.podplan.engine.internal.analysis;

import org.jspecify.annotations.NullMarked;
