package dev.podplan.engine.internal.result;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import java.util.ArrayList;
import java.util.List;

/**
 * A plan that is shown beside the chosen one, or the chosen one among them.
 *
 * @param reason why it lost; empty for the chosen plan
 */
public record Alternative(
        Role role,
        boolean chosen,
        Reasons reason,
        @JsonUnwrapped Figures figures) {

    /** Why a plan is shown. */
    public enum Role {
        ON_DEMAND,
        LEAN_PLAN,
        WHOLE_PLAN,
        SPOT,
        DAY_SHORTER,
        DAY_LONGER,
        OTHER_SIZE,
        OTHER_SITE,
        FRONTIER;

        /** The ways to buy that every answer shows side by side. */
        public boolean isWayToBuy() {
            return switch (this) {
                case ON_DEMAND, LEAN_PLAN, WHOLE_PLAN, SPOT -> true;
                case DAY_SHORTER, DAY_LONGER, OTHER_SIZE, OTHER_SITE, FRONTIER -> false;
            };
        }
    }

    /** A plan may have several roles, such as a day longer and the whole run; it keeps its first. */
    public static List<Alternative> distinct(List<Alternative> all) {
        List<Alternative> kept = new ArrayList<>();
        for (Alternative next : all) {
            if (kept.stream().noneMatch(other -> other.figures.plan().buysTheSameAs(next.figures.plan()))) {
                kept.add(next);
            }
        }
        return List.copyOf(kept);
    }
}
