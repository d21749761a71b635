/** Commands and exit codes. */
@NullMarked
package dev.podplan.cli.internal;

import org.jspecify.annotations.NullMarked;
