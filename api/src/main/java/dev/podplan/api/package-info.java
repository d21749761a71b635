/** podplan from Java, starting at {@link dev.podplan.api.Scenario}; every other package is internal and may change. */
@NullMarked
package dev.podplan.api;

import org.jspecify.annotations.NullMarked;
