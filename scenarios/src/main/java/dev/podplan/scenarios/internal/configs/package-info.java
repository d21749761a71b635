/** Drafts a scenario from the cluster and training configurations that a user already has. */
@NullMarked
package dev.podplan.scenarios.internal.configs;

import org.jspecify.annotations.NullMarked;
