package dev.podplan.engine.internal.result;

import dev.podplan.engine.internal.evidence.Setting;
import dev.podplan.engine.internal.evidence.Warning;
import dev.podplan.engine.internal.purchase.PurchaseKind;
import dev.podplan.engine.internal.units.Hashes;
import dev.podplan.engine.internal.units.Seconds;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * The answer of {@code plan}, {@code simulate} or {@code reserve}, from which every format is made.
 *
 * @param underWay whether this is a replan of a run that has begun
 * @param sites how many combinations of platform, instance type, region and storage were searched
 * @param chosen the best plan, or the closest where none meets the limits
 * @param misses why the chosen plan does not meet the limits; none where it does
 * @param givenUpShare the share of its runs that were stopped unfinished
 * @param undatedPrice the way to buy whose price has no date, where the chosen plan rests on one
 * @param pilot where one is worth more than it costs
 * @param quoteRequests one for each estimated reservation, in the order of their starts
 * @param steps what is to be bought, in the order in which to buy it
 * @param timeline the nodes that the chosen plan holds and uses, from the start
 * @param programme empty where the jobs run one after another
 * @param payments what falls due in each month
 * @param frontier cheapest first, each plan sooner than the one before
 * @param notIncluded the costs and delays that are zero because the scenario does not state them
 * @param evidence the values that the result rests on, each with its origin
 * @param settings every key in force, with each decision fixed at the chosen plan's value
 * @param toSave the same, with what plan.yaml sets aside for a later change of the plan
 */
public record PlanResult(
        Question question,
        String name,
        long seed,
        int runs,
        Terms terms,
        boolean underWay,
        int sites,
        Figures chosen,
        Reasons misses,
        double givenUpShare,
        Optional<PurchaseKind> undatedPrice,
        Optional<Pilot> pilot,
        List<QuoteRequest> quoteRequests,
        List<PurchaseStep> steps,
        List<HeldPeriod> timeline,
        Optional<ProgrammeOutline> programme,
        Deployment deployment,
        ReservationUse reservation,
        Approval approval,
        List<Payment> payments,
        List<Alternative> alternatives,
        List<Alternative> frontier,
        List<Verdict> verdicts,
        List<LeftOut> leftOut,
        List<Warning> warnings,
        List<String> notIncluded,
        List<Setting> evidence,
        List<Setting> settings,
        List<Setting> toSave,
        Analyses analyses) {

    /** Above this share of runs given up, a plan's cost and hours say only when that was. */
    public static final double MOSTLY = 0.5;

    private static final int HASH_DIGITS = 12;

    public boolean givenUp() {
        return givenUpShare > MOSTLY;
    }

    /** Known only where AWS was asked for the account's quotas. */
    public boolean exceedsQuota() {
        return warnings.stream().anyMatch(warning -> warning.code().equals(Warning.QUOTA_TOO_LOW));
    }

    /** For the first estimated reservation that is no extension. */
    public Optional<QuoteRequest> quoteRequest() {
        return quoteRequests.stream().filter(request -> !request.extension()).findFirst();
    }

    public Terms.StatedLimits limits() {
        return terms.limits();
    }

    /** From the start; empty without a deadline. */
    public Optional<Double> deadlineHours() {
        return limits().deadline().map(deadline -> Seconds.between(chosen.start(), deadline) / Seconds.HOUR);
    }

    public Optional<Alternative> alternative(Alternative.Role role) {
        return alternatives.stream().filter(other -> other.role() == role).findFirst();
    }

    /**
     * The start of the SHA-256 of every setting in force, decisions included. Order, comments and labels leave it
     * alone. It is not kept, since the terminal does not show it and Java is slow to load its digests.
     */
    public String inputHash() {
        String text = settings.stream()
                .filter(setting -> !Setting.LABELS.contains(setting.key()))
                .map(setting -> setting.key() + "=" + setting.value())
                .sorted()
                .collect(Collectors.joining("\n"));
        // Jobs go by name, so sorting would lose the order in which they run.
        String order = chosen.plan().jobs().stream().map(JobOutline::name).collect(Collectors.joining("\n"));
        return Hashes.sha256((text + "\n" + order).getBytes(StandardCharsets.UTF_8))
                .substring(0, HASH_DIGITS);
    }
}
