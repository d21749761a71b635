/** {@code podplan serve}: a local page and a JSON API over the planning service. */
@NullMarked
package dev.podplan.serve.internal;

import org.jspecify.annotations.NullMarked;
