package dev.podplan.engine.internal.billing;

import dev.podplan.engine.internal.evidence.Origin;
import dev.podplan.engine.internal.units.Money;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/** A rate per the unit of its product, with its date and source. */
public record Price(Money rate, Origin origin, @Nullable LocalDate asOf, String source) {}
