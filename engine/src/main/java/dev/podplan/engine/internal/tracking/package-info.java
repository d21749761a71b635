/** The approved plan against what has happened: progress, spending and the forecast. */
@NullMarked
package dev.podplan.engine.internal.tracking;

import org.jspecify.annotations.NullMarked;
