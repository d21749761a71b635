package dev.podplan.engine.internal.result;

import dev.podplan.engine.internal.units.Format;
import dev.podplan.engine.internal.units.Money;
import java.util.List;
import java.util.Optional;

/** Why a plan is not the one chosen, or why it is. */
public sealed interface PlanReason extends Reason {

    /** It meets the limit in a share of runs, the {@code chance}, that is below the confidence. */
    record Missed(Limit limit, double chance, double confidence) implements PlanReason {
        @Override
        public String brief() {
            return switch (limit) {
                case DEADLINE -> "too late";
                case BUDGET -> "over budget";
                case RESERVATION -> "too short";
                case QUOTA -> "over the quota";
                case COMPLETION -> "unsure to finish";
            };
        }

        @Override
        public String full() {
            String share = Format.percent(chance) + " of runs, not " + Format.percent(confidence);
            return brief()
                    + switch (limit) {
                        case DEADLINE -> ": on time in " + share;
                        case BUDGET -> ": within it in " + share;
                        case RESERVATION -> ": holds " + share;
                        case QUOTA -> ": it holds more nodes than the stated quota";
                        case COMPLETION -> ": it does in " + share;
                    };
        }
    }

    /** It must end inside a reservation, and has none. */
    record NothingReserved() implements PlanReason {
        @Override
        public String brief() {
            return "not allowed";
        }

        @Override
        public String full() {
            return brief() + ": there is no usable reservation, and on-demand nodes are ruled out";
        }
    }

    record Dearer(Money by) implements PlanReason {
        @Override
        public String full() {
            return "dearer by " + Format.about(by.usd());
        }
    }

    /** The payer owes the same, but only because it uses up more credits. */
    record MoreCredit(Money by) implements PlanReason {
        @Override
        public String full() {
            return "uses " + Format.about(by.usd()) + " more in credits";
        }
    }

    /** It is cheaper, but a share of its runs needs scarce on-demand nodes that the scenario has not vouched for. */
    record NeedsOnDemand(Money saves, double share) implements PlanReason {
        @Override
        public String brief() {
            return "saves " + Format.about(saves.usd()) + ", at a risk";
        }

        @Override
        public String full() {
            return "would save " + Format.about(saves.usd()) + ", but " + Format.percent(share)
                    + " of its runs need on-demand nodes, which may not be had";
        }
    }

    /** It saves too little for how much later it ends. */
    record Slower(Money saves, double hours) implements PlanReason {
        @Override
        public String brief() {
            return "slower";
        }

        @Override
        public String full() {
            return (saves.usd() < 0.5 ? "costs the same" : "saves only " + Format.about(saves.usd())) + " and ends "
                    + Format.hours(hours) + " later";
        }
    }

    /** It saves less than the tolerance, and takes more reservations or changes of size. */
    record MorePieces(Money saves, int pieces) implements PlanReason {
        @Override
        public String brief() {
            return "more pieces";
        }

        @Override
        public String full() {
            return "saves only " + Format.about(saves.usd()) + " and takes " + pieces + " pieces";
        }
    }

    /** It is cheaper by a share that is within the tolerance. */
    record SameCost(double share) implements PlanReason {
        @Override
        public String brief() {
            return "same cost";
        }

        @Override
        public String full() {
            return "the same cost within " + Format.percent(Math.max(0.001, share));
        }
    }

    /** It is cheaper and meets the limits on these draws, but missed them on those of the search. */
    record TooNearALimit() implements PlanReason {
        @Override
        public String full() {
            return "too near a limit to be sure of meeting it";
        }
    }

    /** The scenario or the market rules it out; {@code wouldSave} where it is otherwise the better plan. */
    record Barred(Bar bar, Optional<Money> wouldSave) implements PlanReason {
        @Override
        public String brief() {
            return switch (bar) {
                case UNRESERVED -> "needs unreserved nodes";
                case OPTIONS -> "not an allowed way to buy";
                case QUOTA -> "over the quota";
                case STATED_PURCHASE -> "not the purchase stated";
                case NOT_ON_OFFER -> "not on offer";
            };
        }

        @Override
        public String full() {
            return wouldSave
                            .map(saves -> "would save " + Format.about(saves.usd()) + ": ")
                            .orElse("")
                    + (bar == Bar.UNRESERVED ? "it needs nodes that are not reserved, which is ruled out" : brief());
        }
    }

    enum Bar {
        /** It needs on-demand or spot nodes, and the scenario allows reservations only. */
        UNRESERVED,
        OPTIONS,
        QUOTA,
        STATED_PURCHASE,
        NOT_ON_OFFER
    }

    /** The scenario is refused with this message, as at one point of a sweep. */
    record CannotRun(String full) implements PlanReason {
        @Override
        public String brief() {
            return "cannot run";
        }
    }

    /** The plan that is judged buys these offerings too. */
    record BoughtWith(List<String> others) implements PlanReason {
        @Override
        public String full() {
            return "that is together with " + String.join(", ", others);
        }
    }

    /** The offering misses a limit by itself, and other offerings were tried with it. */
    record NoSetNeedsIt() implements PlanReason {
        @Override
        public String full() {
            return "no set of offerings in its zone was found that meets the limits and needs it";
        }
    }

    record Best() implements PlanReason {
        @Override
        public String full() {
            return "the best purchase that meets the limits";
        }
    }
}
