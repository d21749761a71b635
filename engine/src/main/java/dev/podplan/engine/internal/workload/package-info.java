/** What is trained: the model, the data and the method. */
@NullMarked
package dev.podplan.engine.internal.workload;

import org.jspecify.annotations.NullMarked;
