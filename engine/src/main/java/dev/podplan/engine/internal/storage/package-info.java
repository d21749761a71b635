/** Shared storage: its sizes, its speed and the checkpoints on it. */
@NullMarked
package dev.podplan.engine.internal.storage;

import org.jspecify.annotations.NullMarked;
