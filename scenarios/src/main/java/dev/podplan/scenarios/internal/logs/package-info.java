/** Reads training logs, nccl-tests output and sacct listings of any size, and turns them into scenario keys. */
@NullMarked
package dev.podplan.scenarios.internal.logs;

import org.jspecify.annotations.NullMarked;
