/** The bundled, dated data: hardware, platforms, storage and defaults. */
@NullMarked
package dev.podplan.scenarios.internal.catalog;

import org.jspecify.annotations.NullMarked;
