/** JMH benchmarks. */
@NullMarked
package dev.podplan.benchmarks.internal;

import org.jspecify.annotations.NullMarked;
