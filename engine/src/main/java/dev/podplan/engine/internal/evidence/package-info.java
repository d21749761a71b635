/** Where each input came from, and what the reader of a result should beware of. */
@NullMarked
package dev.podplan.engine.internal.evidence;

import org.jspecify.annotations.NullMarked;
