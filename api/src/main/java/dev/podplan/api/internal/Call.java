package dev.podplan.api.internal;

import dev.podplan.engine.internal.result.Analysis;
import java.util.Set;

/**
 * What a request wants beyond its answer.
 *
 * @param analyses for the questions that are answered with a plan
 */
public record Call(Set<Analysis> analyses, Watcher watcher) {
    public static final Call PLAIN = new Call(Set.of(), Watcher.NOBODY);
}
