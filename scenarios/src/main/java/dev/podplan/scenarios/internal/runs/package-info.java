/** Tables of measured training runs, bundled and the user's own. */
@NullMarked
package dev.podplan.scenarios.internal.runs;

import org.jspecify.annotations.NullMarked;
