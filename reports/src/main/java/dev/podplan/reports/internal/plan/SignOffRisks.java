package dev.podplan.reports.internal.plan;

import dev.podplan.engine.internal.result.Condition;
import dev.podplan.engine.internal.result.Figures;
import dev.podplan.engine.internal.result.PlanResult;
import dev.podplan.engine.internal.result.Risk;
import dev.podplan.engine.internal.units.Format;
import dev.podplan.reports.internal.document.Block;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** The sign-off's chances with their conditions, and what could go wrong, in plain words. */
final class SignOffRisks {
    private final PlanResult result;
    private final Figures best;
    private final Wording words;
    private final Payer payer;

    SignOffRisks(PlanResult result) {
        this.result = result;
        this.best = result.chosen();
        this.words = new Wording(result);
        this.payer = new Payer(result);
    }

    List<String> chances() {
        List<String> items = new ArrayList<>();
        result.limits()
                .deadline()
                .ifPresent(
                        deadline -> items.add(Format.percent(best.onTime()) + " that the work is done by the deadline, "
                                + words.lastDay(deadline)
                                + words.withoutOnDemand()
                                        .map(chance -> " (" + chance + ")")
                                        .orElse("") + "."));
        payer.budget()
                .ifPresent(budget ->
                        items.add(Format.percent(best.withinBudget()) + " that it stays within " + budget + "."));
        if (items.isEmpty()) {
            items.add("No deadline or budget was set.");
        }
        if (!conditions(result).isEmpty()) {
            items.add("All this holds only if " + String.join("; and if ", conditions(result)) + ".");
        }
        return items;
    }

    /** What the figures rest on that is not yet known, each as a clause that follows "only if". */
    static List<String> conditions(PlanResult result) {
        Wording words = new Wording(result);
        return Stream.of(
                        result.chosen().conditions().stream().map(condition -> clause(condition.code(), result)),
                        words
                                .adopted()
                                .map(names -> "the reservation that is counted as paid is yours to use")
                                .stream(),
                        Stream.of("AWS first raises the account's quotas").filter(text -> result.exceedsQuota()),
                        result.undatedPrice().map(kind -> "the price used, which has no date, is still right").stream())
                .flatMap(clauses -> clauses)
                .toList();
    }

    private static String clause(Condition.Code code, PlanResult result) {
        return switch (code) {
            case NEEDS_QUOTE ->
                "AWS offers these nodes at about this fee"
                        + result.chosen()
                                .purchase()
                                .latestStart()
                                .map(start -> ", starting by " + new Wording(result).day(start))
                                .orElse("");
            case NEEDS_ON_DEMAND -> "nodes can be rented by the hour when they are needed, which is often not so";
            case NEEDS_SPOT -> "spot nodes can be had, and last as long as was assumed";
            case NEEDS_PAYMENT -> "the pending payment for the reservation goes through";
        };
    }

    List<Block> largest(List<Risk> risks) {
        return risks.isEmpty()
                ? List.of()
                : List.of(new Block.Facts(risks.stream()
                        .map(risk -> new Block.Fact(label(risk.kind()), sentence(risk)))
                        .toList()));
    }

    private static String label(Risk.Kind kind) {
        return switch (kind) {
            case SLOWER -> "Speed";
            case OVERRUN -> "Overrun";
            case START_OVER -> "Restart";
            case EXCHANGE_RATE -> "Currency";
            case PRICE -> "Price";
            case FAILURES -> "Breakdowns";
            case WAIT -> "Waiting";
            case LONGER_JOB -> "Other work";
        };
    }

    private String sentence(Risk risk) {
        String odds = risk.oneInTen() ? " (1 chance in 10)" : "";
        String job = Wording.shortened(risk.subject());
        String cause = switch (risk.kind()) {
            case SLOWER -> "Training may take " + Format.percent(risk.size()) + " longer than expected" + odds;
            case OVERRUN ->
                "The reserved days may run out (a chance of " + Format.percent(risk.size())
                        + "), and more nodes may not be had";
            case START_OVER ->
                "The job " + job + " may have to start again (a chance of " + Format.percent(risk.size()) + ")";
            case EXCHANGE_RATE ->
                "A dollar may cost " + Format.significant(risk.size(), 4) + " "
                        + result.terms().currency().orElseThrow().code() + odds;
            case PRICE ->
                "The " + risk.subject().toLowerCase(Locale.ROOT) + " is not fixed, and could be "
                        + Format.percent(risk.size()) + " higher";
            case FAILURES -> "They may be more frequent or slower to mend than assumed" + odds;
            case WAIT -> "Nodes may take longer to get than assumed" + odds;
            case LONGER_JOB -> "The job " + job + " may take longer than allowed for" + odds;
        };
        return cause + ". That would add " + effect(risk)
                + (risk.kind() == Risk.Kind.OVERRUN ? ", which the amount may not cover." : ".");
    }

    /** Dollars that do not show in the expected cost's three digits are left out. */
    private String effect(Risk risk) {
        boolean costs = risk.costUsd() >= Math.max(1, best.meanCost() / 200);
        String money = "about " + payer.about(risk.costUsd());
        if (risk.hours() < 0.5) {
            return money;
        }
        String time = risk.hours() < 36
                ? Format.count(Math.round(risk.hours()), "hour")
                : Format.count(Math.round(risk.hours() / 24), "day");
        return costs ? time + " and " + money : time + ", but hardly any cost";
    }
}
