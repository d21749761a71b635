/** What-ifs: cases side by side, and sweeps over keys. */
@NullMarked
package dev.podplan.engine.internal.whatif;

import org.jspecify.annotations.NullMarked;
