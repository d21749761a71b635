package dev.podplan.engine.internal.units;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;

/** A stretch of time. Its end is not part of it. */
public record Period(Instant from, Instant until) {

    public double seconds() {
        return Seconds.between(from, until);
    }

    /** The seconds that the two share. */
    public double overlap(Period other) {
        Instant later = from.isAfter(other.from) ? from : other.from;
        return Math.max(0, Seconds.between(later, until.isBefore(other.until) ? until : other.until));
    }

    /** The seconds of this one that lie in any of the others, which do not overlap each other. */
    public double overlap(List<Period> others) {
        return others.stream().mapToDouble(this::overlap).sum();
    }

    /** From the earlier start to the later end. */
    public Period spanning(Period other) {
        return new Period(
                from.isBefore(other.from) ? from : other.from, until.isAfter(other.until) ? until : other.until);
    }

    /** The same times in order, with those that touch or overlap joined. */
    public static List<Period> union(Collection<Period> periods) {
        List<Period> joined = new ArrayList<>();
        for (Period next :
                periods.stream().sorted(Comparator.comparing(Period::from)).toList()) {
            int last = joined.size() - 1;
            if (last >= 0 && !next.from.isAfter(joined.get(last).until)) {
                joined.set(last, joined.get(last).spanning(next));
            } else {
                joined.add(next);
            }
        }
        return List.copyOf(joined);
    }
}
