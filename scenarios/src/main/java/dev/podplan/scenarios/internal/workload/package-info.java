/** Reading what a job trains: its model, data, method and layout. */
@NullMarked
package dev.podplan.scenarios.internal.workload;

import org.jspecify.annotations.NullMarked;
