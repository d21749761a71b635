/** Reading files as people save them, and saying exactly what is wrong with them. */
@NullMarked
package dev.podplan.scenarios.internal.input;

import org.jspecify.annotations.NullMarked;
