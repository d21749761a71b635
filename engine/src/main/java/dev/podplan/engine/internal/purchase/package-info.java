/** Ways to pay for nodes: on-demand, spot and prepaid reservations. */
@NullMarked
package dev.podplan.engine.internal.purchase;

import org.jspecify.annotations.NullMarked;
