/** The one service under the command line and the Java API. It is no part of the API, and may change in any release. */
@NullMarked
package dev.podplan.api.internal;

import org.jspecify.annotations.NullMarked;
