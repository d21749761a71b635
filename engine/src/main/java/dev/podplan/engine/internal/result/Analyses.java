package dev.podplan.engine.internal.result;

import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * What the costly analyses found. Each is empty unless the request needed it.
 *
 * @param asked what the request asked for
 * @param margins also for every {@code reserve}
 * @param advice the largest saving first
 * @param page empty also where most runs are given up, since the page then has no more to show
 */
public record Analyses(
        Set<Analysis> asked,
        Optional<Margins> margins,
        Optional<List<Advice>> advice,
        Optional<Sensitivity> sensitivity,
        Optional<Curves> curves,
        Optional<PageDetails> page) {}
