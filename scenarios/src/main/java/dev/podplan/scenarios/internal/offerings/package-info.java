/** Reservations on offer or already owned, as the AWS CLI prints them. */
@NullMarked
package dev.podplan.scenarios.internal.offerings;

import org.jspecify.annotations.NullMarked;
