/** AWS's Price List: picking the right rows from API replies and bulk offer files. */
@NullMarked
package dev.podplan.scenarios.internal.pricelist;

import org.jspecify.annotations.NullMarked;
