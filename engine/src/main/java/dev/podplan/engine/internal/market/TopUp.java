package dev.podplan.engine.internal.market;

import java.util.Set;

/**
 * On-demand nodes that make the reserved ones up to a size, in some places and from some moment on.
 *
 * @param from in seconds from the start
 */
record TopUp(Set<Place> places, int toNodes, double from) {
    static final TopUp NONE = new TopUp(Set.of(), 0, 0);

    enum Place {
        BEFORE,
        BESIDE,
        BETWEEN;

        static Place of(ReservationSet set, int stretch) {
            return set.nodes(stretch) > 0 ? BESIDE : stretch == 0 ? BEFORE : BETWEEN;
        }
    }

    TopUp startingAt(double second) {
        return new TopUp(places, toNodes, second);
    }
}
