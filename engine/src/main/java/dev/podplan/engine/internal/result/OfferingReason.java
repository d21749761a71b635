package dev.podplan.engine.internal.result;

import dev.podplan.engine.internal.purchase.PurchaseKind;
import dev.podplan.engine.internal.units.Format;
import java.time.Instant;
import java.util.List;

/** Why a reservation, on offer or owned, is of no use to a run. */
public sealed interface OfferingReason extends Reason {

    record WrongKind(String platform, PurchaseKind kind) implements OfferingReason {
        @Override
        public String full() {
            return "wrong target: " + platform + " cannot use a " + Format.word(kind);
        }
    }

    record WrongTarget(List<String> targets, String platform, String needed) implements OfferingReason {
        @Override
        public String full() {
            return "wrong target: it is for " + String.join(" and ", targets) + ", and " + platform + " needs "
                    + needed;
        }
    }

    record NoCapacity() implements OfferingReason {
        @Override
        public String full() {
            return "it lists no reserved capacity";
        }
    }

    record WrongType(String held, String needed) implements OfferingReason {
        @Override
        public String full() {
            return "wrong type: it holds " + held + ", not " + needed;
        }
    }

    record WrongRegion(String place, String needed) implements OfferingReason {
        @Override
        public String full() {
            return "wrong region: it is in " + place + ", not " + needed;
        }
    }

    record MaskedFee() implements OfferingReason {
        @Override
        public String full() {
            return "masked fee: the reply gives no UpfrontFee to judge it by";
        }
    }

    /** The code is as the reply gives it, and so may be empty. */
    record WrongCurrency(String code) implements OfferingReason {
        @Override
        public String full() {
            return "wrong currency: its fee is in " + (code.isEmpty() ? "no stated currency" : code) + ", not USD";
        }
    }

    record KindNotAllowed(PurchaseKind kind) implements OfferingReason {
        @Override
        public String full() {
            return "purchase.options leaves out " + Format.word(kind);
        }
    }

    record NothingToExtend(Instant from) implements OfferingReason {
        @Override
        public String full() {
            return "it extends a reservation that ends " + Format.utc(from) + ", and none that you own does";
        }
    }

    /** Its nodes are taken back before the scenario's start. */
    record TooEarly(Instant start) implements OfferingReason {
        @Override
        public String full() {
            return "too early: it is over before the start, " + Format.utc(start);
        }
    }

    /** The run is under way, and its start has passed. */
    record AlreadyBegun(Instant started) implements OfferingReason {
        @Override
        public String full() {
            return "no longer on sale: it began " + Format.utc(started)
                    + ". If you bought it, list it under purchase.owned";
        }
    }

    /** The scenario was tried on its instance type, and has no plan there. */
    record CannotRun(String why) implements OfferingReason {
        @Override
        public String full() {
            return "wrong type: the run cannot use it, since " + why;
        }
    }

    record SeveralZones() implements OfferingReason {
        @Override
        public String full() {
            return "its blocks are in different zones, but a cluster and its file system stay in one";
        }
    }

    record TooLate(Instant starts) implements OfferingReason {
        @Override
        public String full() {
            return "too late: it starts " + Format.utc(starts) + ", after the deadline";
        }
    }

    record OverQuota(int nodes, int quota) implements OfferingReason {
        @Override
        public String full() {
            return "over quota: " + nodes + " nodes against a quota of " + quota;
        }
    }

    record WrongSize(int nodes) implements OfferingReason {
        @Override
        public String full() {
            return "wrong size: no cluster that the scenario and its quota allow runs on its "
                    + Format.count(nodes, "node");
        }
    }

    /** The scenario spells its purchase out, without this one. */
    record NotStated() implements OfferingReason {
        @Override
        public String full() {
            return "purchase.segments does not list it";
        }
    }

    /** It could be used, but the best plan is done before it starts or does better without it. */
    record NotNeeded(Instant starts) implements OfferingReason {
        @Override
        public String full() {
            return "not needed: it starts " + Format.utc(starts) + ", and the best plan does without it";
        }
    }
}
