package dev.podplan.engine.internal.result;

import dev.podplan.engine.internal.evidence.InfeasibleException;
import java.util.List;
import java.util.Optional;

/**
 * A size or a site that the search could not use.
 *
 * @param what such as "4 nodes"; empty where it is the scenario's only site
 */
public record LeftOut(String what, SizeReason reason) {

    public static LeftOut size(Optional<String> site, int nodes, SizeReason reason) {
        return new LeftOut(Descriptions.size(site, nodes), reason);
    }

    /** The largest size that lacked memory, which says more than one that the batch does not divide over. */
    public static Optional<LeftOut> lastForMemory(List<LeftOut> all) {
        return all.stream()
                .filter(left -> left.reason instanceof SizeReason.JobCannotRun job && job.forMemory())
                .reduce((earlier, later) -> later);
    }

    /** The refusal of a scenario in which this came nearest to working. */
    public InfeasibleException refusal() {
        return new InfeasibleException(
                reason.key(), (what.isEmpty() ? "" : "nothing can run. On " + what + ", ") + reason.full());
    }
}
