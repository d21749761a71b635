/** Asks AWS about offerings and prices. Nothing here buys or creates anything. */
@NullMarked
package dev.podplan.scenarios.internal.aws;

import org.jspecify.annotations.NullMarked;
