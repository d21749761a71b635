package dev.podplan.reports.internal.tracking;

import dev.podplan.engine.internal.billing.Charge;
import dev.podplan.engine.internal.result.Limit;
import dev.podplan.engine.internal.result.TrackResult;
import dev.podplan.engine.internal.units.Format;
import dev.podplan.engine.internal.units.Seconds;
import java.time.Instant;
import java.util.Optional;

/** The sentences of {@code track}. */
record TrackWording(TrackResult result) {
    /** A difference of less than this share of the approved cost is not worth a clause. */
    private static final double NEGLIGIBLE = 0.002;

    String lead() {
        String missed = result.missedLimits().isEmpty()
                ? ""
                : " "
                        + Format.capitalised(Format.list(
                                result.missedLimits().stream().map(this::miss).toList())) + ".";
        String cost = Format.about(result.forecastUsd().mean()) + ", " + over();
        return result.finished()
                ? "Finished " + lateness().orElse("on schedule") + ", for " + cost + "." + missed
                : verdict() + "." + missed + " Expect about " + cost + ", done around "
                        + day(result.finish().p50()) + ".";
    }

    boolean isGoodNews() {
        return result.status() == TrackResult.Status.ON_TRACK && !needsMore();
    }

    String decision(TrackResult.Decision decision) {
        String by = decision.by().equals(result.asOf()) ? "Now" : "By " + moment(decision.by());
        String nodes = decision.nodes()
                .map(count -> count + " × " + result.approved().instance())
                .orElse("");
        String days = decision.days().map(TrackWording::days).orElse("");
        String usd = decision.usd().map(Format::about).orElse("");
        return switch (decision.action()) {
            case EXTEND -> by + ", extend the reservation of " + nodes + " by " + days + ", for about " + usd + ".";
            case RESERVE ->
                by + ", ask for a further reservation of " + nodes + " for " + days + ", at about " + usd + ".";
            case GO_ON_DEMAND ->
                by + ", when the reservation runs out, have " + nodes + " on demand for up to " + days + " (about "
                        + usd + "), or extend it before then.";
            case APPROVE_MORE ->
                by + ", get " + usd + " approved on top of the "
                        + Format.dollars(result.approved().approveUsd()) + ", or cut the work.";
            case MOVE_DEADLINE -> by + ", move the deadline by " + days + ", cut the work, or plan for more nodes.";
            case LET_RESERVATION_END ->
                "Nothing to buy. The reservation holds the rest, and can be extended until " + moment(decision.by())
                        + ".";
            case DELETE_CLUSTER ->
                "Nothing to decide. Delete the cluster when it is done, around " + moment(decision.by()) + ".";
        };
    }

    String moment(Instant instant) {
        return Format.instant(instant, result.terms().timezone());
    }

    String day(Instant instant) {
        return instant.atZone(result.terms().timezone()).toLocalDate().toString();
    }

    /** In the payer's currency too, where there is one. */
    String money(double usd) {
        return Format.about(usd)
                + result.terms()
                        .currency()
                        .map(paid ->
                                " (" + Format.count(Double.parseDouble(Format.significant(usd * paid.perDollar(), 3)))
                                        + " " + paid.code() + ")")
                        .orElse("");
    }

    static String cause(TrackResult.Cause cause) {
        return Format.capitalised(Format.word(cause).replace('-', ' '));
    }

    static String reason(Charge.Omission reason) {
        return switch (reason) {
            case OTHER_SERVICE -> "another service";
            case OTHER_REGION -> "another region";
            case OTHER_INSTANCE -> "another instance type";
            case OTHER_USAGE -> "other usage";
            case BEFORE_THE_RUN -> "before the run";
            case AFTER_AS_OF -> "after this report's time";
            case TAX -> "tax that the plan does not count";
            case CREDIT -> "a credit that the plan does not count";
            case SAVINGS_PLAN -> "a Savings Plan";
        };
    }

    private boolean needsMore() {
        return result.decisions().stream().anyMatch(decision -> decision.action() == TrackResult.Action.APPROVE_MORE);
    }

    private String over() {
        double over = result.overUsd();
        return Math.abs(over)
                        < Math.max(0.5, NEGLIGIBLE * result.approved().costUsd().mean())
                ? "as planned"
                : Format.about(Math.abs(over)) + (over > 0 ? " more" : " less") + " than planned";
    }

    private String miss(Limit limit) {
        String verb = result.finished() ? " was missed" : " can no longer be met";
        return switch (limit) {
            case DEADLINE -> "the deadline" + verb;
            case BUDGET -> "the budget" + verb;
            case RESERVATION -> "the reservation does not hold the rest";
            case QUOTA -> "the quota is too low";
            case COMPLETION -> "too few runs finish";
        };
    }

    private String verdict() {
        String also = lateness().map(late -> ", and " + late).orElse("");
        return switch (result.status()) {
            case OVER_BUDGET -> "Over budget" + also;
            case BEHIND ->
                lateness()
                        .filter(late -> result.daysBehind().orElseThrow() > 0)
                        .map(late -> "Behind: " + late)
                        .orElse("Falling behind");
            case ON_TRACK ->
                needsMore()
                        ? "Within the limits, but dearer than approved"
                        : result.daysBehind().isPresent()
                                ? "On track" + also.replace("and ", "")
                                : "On track, as far as is known";
        };
    }

    /** Empty within five minutes of the schedule, and where no step is known. */
    private Optional<String> lateness() {
        return result.daysBehind()
                .filter(days -> Math.abs(days) * Seconds.DAY >= 5 * Seconds.MINUTE)
                .map(days -> days(Math.abs(days)) + (days > 0 ? " late" : " early"));
    }

    private static String days(double days) {
        if (days < 1) {
            return Format.significant(days * 24, 2) + " h";
        }
        String count = Format.fixed(days, 1).replaceFirst("\\.0$", "");
        return count + (count.equals("1") ? " day" : " days");
    }
}
