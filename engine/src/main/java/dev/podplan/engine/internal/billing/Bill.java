package dev.podplan.engine.internal.billing;

import dev.podplan.engine.internal.evidence.Warning;
import dev.podplan.engine.internal.units.Period;
import java.util.List;

/**
 * All the bills that were given, with each charge once.
 *
 * @param covered the times for which they report usage, in order and without overlap
 */
public record Bill(List<Charge> charges, List<Period> covered, List<Warning> warnings) {}
