package dev.podplan.engine.internal.simulation;

import dev.podplan.engine.internal.units.Seconds;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.Set;

/**
 * Hours that recur each week, laid out over the years after a start.
 *
 * @param edges the opening and the close of each stretch, alternating, in seconds from the start
 */
public record WeeklyHours(double[] edges) {
    /** Beyond this the pattern is taken to have ended. */
    public static final int HORIZON_DAYS = 5 * 366;

    /** Hours that end at or before their beginning run over midnight. The zone's summer time is followed. */
    public static WeeklyHours of(Set<DayOfWeek> days, LocalTime from, LocalTime until, ZoneId zone, Instant start) {
        double[] edges = new double[2 * HORIZON_DAYS];
        int count = 0;
        LocalDate first = LocalDate.ofInstant(start, zone).minusDays(1);
        for (int i = 0; i < HORIZON_DAYS; i++) {
            LocalDate day = first.plusDays(i);
            if (!days.contains(day.getDayOfWeek())) {
                continue;
            }
            double opens = Seconds.between(start, day.atTime(from).atZone(zone).toInstant());
            if (count > 0 && edges[count - 1] >= opens) {
                count--;
            } else {
                edges[count++] = opens;
            }
            edges[count++] = Seconds.between(
                    start,
                    day.plusDays(until.isAfter(from) ? 0 : 1)
                            .atTime(until)
                            .atZone(zone)
                            .toInstant());
        }
        return new WeeklyHours(Arrays.copyOf(edges, count));
    }

    public boolean contains(double seconds) {
        return edgesUpTo(seconds) % 2 == 1;
    }

    /** The first moment within the hours, at or after this one. */
    public double next(double seconds) {
        int passed = edgesUpTo(seconds);
        return passed % 2 == 1 || passed == edges.length ? seconds : edges[passed];
    }

    private int edgesUpTo(double seconds) {
        int found = Arrays.binarySearch(edges, seconds);
        return found >= 0 ? found + 1 : -found - 1;
    }
}
