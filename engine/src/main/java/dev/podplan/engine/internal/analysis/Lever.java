package dev.podplan.engine.internal.analysis;

import dev.podplan.engine.internal.evidence.Origin;
import dev.podplan.engine.internal.result.Sensitivity;
import dev.podplan.engine.internal.simulation.RunModel;
import dev.podplan.engine.internal.units.Uncertain;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/**
 * One assumption, and how to hold it at either end.
 *
 *
 * @param model the plan with the assumption's values changed in the given way
 */
record Lever(
        String key,
        String label,
        Origin origin,
        Ends ends,
        Uncertain value,
        Sensitivity.Unit unit,
        Function<UnaryOperator<Uncertain>, RunModel> model) {

    /** The most that it can be held at. */
    double most() {
        return unit == Sensitivity.Unit.SHARE ? 1 : Double.POSITIVE_INFINITY;
    }

    record Ends(Sensitivity.Basis basis, UnaryOperator<Uncertain> low, UnaryOperator<Uncertain> high) {
        /** For what the bill is proportional to: speed and prices. */
        static final Ends TENTH = whatIf(0.9, 1.1);

        /** For what is seldom known better than to a factor of two. */
        static final Ends TWOFOLD = whatIf(0.5, 2);

        private static final Ends RANGE = new Ends(
                Sensitivity.Basis.RANGE,
                value -> Uncertain.exactly(value.p10()),
                value -> Uncertain.exactly(value.p90()));

        /** These ends for an exact value; a range has its own. */
        Ends unlessRanged(Uncertain value) {
            return value.isExact() ? this : RANGE;
        }

        private static Ends whatIf(double less, double more) {
            return new Ends(Sensitivity.Basis.WHAT_IF, value -> value.times(less), value -> value.times(more));
        }
    }
}
