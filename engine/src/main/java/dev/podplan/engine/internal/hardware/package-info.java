/** Accelerators, and the instances that hold them. */
@NullMarked
package dev.podplan.engine.internal.hardware;

import org.jspecify.annotations.NullMarked;
