package dev.podplan.reports.internal.plan;

import dev.podplan.engine.internal.billing.CostLine;
import dev.podplan.engine.internal.billing.Fee;
import dev.podplan.engine.internal.evidence.Origin;
import dev.podplan.engine.internal.purchase.Purchase;
import dev.podplan.engine.internal.purchase.PurchaseKind;
import dev.podplan.engine.internal.purchase.Reservation;
import dev.podplan.engine.internal.result.Condition;
import dev.podplan.engine.internal.result.Deployment;
import dev.podplan.engine.internal.result.Distribution;
import dev.podplan.engine.internal.result.Figures;
import dev.podplan.engine.internal.result.HourLine;
import dev.podplan.engine.internal.result.JobOutline;
import dev.podplan.engine.internal.result.PlanOutline;
import dev.podplan.engine.internal.result.PlanResult;
import dev.podplan.engine.internal.result.Question;
import dev.podplan.engine.internal.result.Reason;
import dev.podplan.engine.internal.units.Format;
import dev.podplan.engine.internal.units.Seconds;
import dev.podplan.engine.internal.units.Uncertain;
import dev.podplan.reports.internal.document.Block;
import dev.podplan.reports.internal.document.Rounding;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.DoubleFunction;
import java.util.stream.Collectors;

/** The sentences about one result that the terminal and the page share. */
final class Wording {
    private final PlanResult result;
    private final Figures best;
    private final Purchase purchase;

    Wording(PlanResult result) {
        this.result = result;
        this.best = result.chosen();
        this.purchase = best.purchase().parts();
    }

    /** The decision in a sentence or two. */
    Block.Lead lead() {
        String expect = "about " + Rounding.about(best.meanCost())
                + (result.underWay() ? " in all" : "") + ", done around "
                + day(best.finish().p50());
        if (result.givenUp()) {
            return new Block.Lead(
                    "This run does not finish: " + Format.percent(result.givenUpShare()) + " of runs on " + cluster()
                            + " were given up.",
                    false);
        }
        if (result.question() == Question.SIMULATE) {
            return new Block.Lead(
                    cluster() + ", " + best.purchase().description() + ": " + expect + provisos() + "."
                            + (best.meetsLimits() ? "" : " It is " + misses() + "."),
                    best.meetsLimits());
        }
        if (!best.meetsLimits()) {
            String none = result.question() == Question.RESERVE
                    ? "Do not buy: nothing meets the limits."
                    : result.underWay() ? "Not on track." : "No plan meets the limits.";
            return new Block.Lead(
                    none + " The closest, " + best.purchase().description() + " for " + cluster() + undated() + ", is "
                            + misses() + ".",
                    false);
        }
        return new Block.Lead(decision() + provisos() + ". Expect " + expect + ".", true);
    }

    /** What the decision rests on that is in doubt, so that nobody reads the one without the other. */
    private String provisos() {
        return (best.needs(Condition.Code.NEEDS_ON_DEMAND) ? ", provided that on-demand nodes can be had" : "")
                + (best.needs(Condition.Code.NEEDS_SPOT) ? ", provided that spot nodes can be had" : "")
                + undated();
    }

    private String undated() {
        return result.undatedPrice()
                .map(kind -> ", at an undated " + Format.word(kind) + " price that must be checked first")
                .orElse("");
    }

    private String decision() {
        boolean tail = purchase.tailNodes() > 0;
        if (purchase.reservations().isEmpty()) {
            String opening = result.question() == Question.RESERVE
                    ? "Buy no reservation: run "
                    : result.underWay() ? "On track: go on " : "Run ";
            return opening + (purchase.uses(PurchaseKind.SPOT) ? "on spot" : "on-demand") + " on " + cluster();
        }
        String rest = !purchase.onDemandSpans().isEmpty()
                ? " (" + best.purchase().description() + ")"
                : tail ? ", and finish on-demand if it runs out" : "";
        if (purchase.toBuy().isEmpty()) {
            return (result.underWay() ? "On track. " : "") + "Buy nothing more: use the plan you own for " + cluster()
                    + rest;
        }
        Reservation first = purchase.toBuy().get(0);
        String days = Format.number(purchase.days());
        if (purchase.quoted()) {
            return "Buy " + String.join(" and ", purchase.offerings()) + ", " + days + " days, for " + cluster() + rest;
        }
        if (first.extension()) {
            return (result.underWay() ? "On track. " : "") + "Ask AWS to extend the plan by "
                    + Format.count(Math.round(purchase.days()), "day") + " for " + cluster() + rest;
        }
        return "Ask AWS to quote " + Format.count(Math.round(purchase.days()), "day") + " of "
                + (first.kind() == PurchaseKind.TRAINING_PLAN ? "training plan" : "Capacity Block") + " for "
                + cluster()
                + best.purchase()
                        .latestStart()
                        .map(start -> ", starting by " + day(start))
                        .orElse("") + rest;
    }

    private String misses() {
        return result.misses().all().stream().map(Reason::full).collect(Collectors.joining("; and "));
    }

    /** {@code 16 × ml.p5.48xlarge in us-east-1}. */
    String cluster() {
        PlanOutline plan = best.plan();
        return plan.nodes() + " × " + plan.instance()
                + (plan.spares() > 0 ? " and " + Format.count(plan.spares(), "spare") : "") + " in " + plan.region();
    }

    String cost() {
        Distribution<CostLine> cost = best.costUsd();
        String range = money(cost.mean()) + " mean; P10 " + money(cost.p10()) + ", P50 " + money(cost.p50()) + ", P90 "
                + money(cost.p90());
        if (cost.stdError() < 1e-9 * cost.mean()) {
            range = money(cost.mean()) + " in every run";
        }
        return range
                + result.terms()
                        .currency()
                        .map(currency -> "; " + currency.code() + " " + Format.count(cost.mean() * currency.perDollar())
                                + " at " + Format.exact(currency.perDollar()) + " to the dollar")
                        .orElse("");
    }

    String finish() {
        Distribution<HourLine> hours = best.hours();
        String median = instant(hours.p50());
        return hours.p90() - hours.p10() < 1 / 60.0
                ? median + ", after " + Format.hours(hours.p50())
                : "P50 " + median + ", after " + Format.hours(hours.p50()) + "; P90 " + instant(hours.p90());
    }

    /** The chance of meeting each stated limit; empty without any. */
    Optional<String> limits() {
        List<String> parts = new ArrayList<>();
        result.limits()
                .deadline()
                .ifPresent(deadline -> parts.add(Format.percent(best.onTime()) + " done by "
                        + Format.instant(deadline, result.terms().timezone())
                        + withoutOnDemand().map(chance -> " (" + chance + ")").orElse("")));
        result.limits()
                .budgetUsd()
                .ifPresent(
                        budget -> parts.add(Format.percent(best.withinBudget()) + " within " + Format.dollars(budget)));
        if (!purchase.reservations().isEmpty()
                && !best.onTimeWithoutOnDemand()
                        .filter(same -> withoutOnDemand().isPresent())
                        .equals(Optional.of(best.withinReservation()))) {
            boolean mixed = !purchase.onDemandSpans().isEmpty();
            parts.add(Format.percent(best.withinReservation()) + (mixed ? " by the plan's end" : " inside the plan"));
        }
        return parts.isEmpty() ? Optional.empty() : Optional.of(String.join("; ", parts));
    }

    /** The second chance of meeting the deadline, where on-demand nodes are scarce or something is reserved. */
    Optional<String> withoutOnDemand() {
        return result.terms()
                .onTimeWithoutOnDemand(best)
                .filter(chance -> result.deployment().capacityScarce()
                        || !purchase.reservations().isEmpty())
                .map(chance -> Format.percent(chance) + " on reserved nodes alone");
    }

    /** What must come true for the chances to hold; empty where nothing is in doubt. */
    Optional<String> conditions() {
        return best.conditions().isEmpty()
                ? Optional.empty()
                : Optional.of(best.conditions().stream().map(Condition::message).collect(Collectors.joining(" ")));
    }

    /** The hours that the field factor adds, and how to do without it. */
    Optional<String> fieldFactor() {
        double hours = best.hours().lines().getOrDefault(HourLine.FIELD_FACTOR, 0.0);
        return Optional.of(hours)
                .filter(added -> added * Seconds.HOUR >= 1)
                .map(added -> Format.hours(added)
                        + " added, as real runs lag benchmarks (field_factor: 1 on a job turns it off)");
    }

    /** What is paid before the run, and for which dates. */
    Optional<String> upfront() {
        if (purchase.toBuy().isEmpty()) {
            return Optional.empty();
        }
        Fee fee = best.purchase().fee();
        DoubleFunction<String> amount = purchase.quoted() ? Format::cents : Format::dollars;
        String list = amount.apply(fee.list().usd());
        String paid = feeTerms()
                .map(terms -> amount.apply(fee.taxed().usd()) + " " + terms + " ("
                        + (purchase.quoted() ? "AWS's quote is " : "estimated at AWS's list price, ") + list + ")")
                .orElse(list + (purchase.quoted() ? " as quoted" : " (estimate)"));
        String dates = purchase.toBuy().stream()
                .map(segment -> Format.instant(segment.start(), result.terms().timezone()) + " to "
                        + Format.instant(segment.end(), result.terms().timezone())
                        + segment.zone().map(zone -> " in " + zone).orElse(""))
                .distinct()
                .collect(Collectors.joining(" and "));
        return Optional.of(paid + ", not refundable; " + dates);
    }

    /** What makes the fee that is paid differ from AWS's, if anything does. */
    Optional<String> feeTerms() {
        Fee fee = best.purchase().fee();
        boolean discounted = !fee.net().equals(fee.list());
        boolean taxed = !fee.taxed().equals(fee.net());
        return fee.adjusted()
                ? Optional.of("with " + (discounted && taxed ? "discount and tax" : discounted ? "discount" : "tax"))
                : Optional.empty();
    }

    /** When what the user already owns ends, and until when it can be extended. */
    Optional<String> owned() {
        return result.reservation()
                .extendBy()
                .map(cutoff -> "its fee is sunk and not counted again; nodes go at "
                        + Format.instant(cutoff, result.terms().timezone()) + ", so extend before then");
    }

    /** The lines of the bill, rounded as {@link #money} shows them, so that they add up to the mean. */
    Map<CostLine, Double> bill() {
        return Rounding.parts(best.costUsd().lines(), small() ? 0.01 : 1);
    }

    /** Whole dollars, unless the bill is so small that its lines would round to nothing. */
    String money(double usd) {
        return small() ? Format.cents(usd) : Format.dollars(usd);
    }

    private boolean small() {
        return best.meanCost() < 500;
    }

    String job(JobOutline job) {
        String nodes = job.nodes() < best.plan().nodes() ? " on " + Format.count(job.nodes(), "node") : "";
        if (job instanceof JobOutline.TimedJob timed) {
            double share = timed.allowance();
            double seconds = timed.durationSeconds();
            return (seconds > 0 || share == 0 ? Format.duration(seconds) : "")
                    + (seconds > 0 && share > 0 ? " and " : "")
                    + (share > 0 ? Format.percent(share) + " of the training time" : "") + nodes + ", not training";
        }
        Deployment.TrainingRun run = result.deployment().job(job.name());
        return Format.count(run.outline().steps(), "step") + " of " + step(run) + nodes
                + run.outline()
                        .globalBatch()
                        .map(batch -> "; batch " + Format.count(batch))
                        .orElse("")
                + run.layout().map(layout -> "; " + layout.describe()).orElse("") + "; " + saves(run.outline());
    }

    private static String step(Deployment.TrainingRun job) {
        Uncertain step = job.stepSeconds();
        String range = step.isExact() ? "" : Format.number(step.p10()) + " to " + Format.number(step.p90()) + ", ";
        return Format.number(step.median()) + " s (" + range
                + (job.origin() == Origin.MEASURED ? "measured" : "estimate") + ")";
    }

    static String saves(JobOutline.TrainingJob job) {
        long every = job.checkpoint().everySteps();
        return Format.word(job.checkpoint().mode()) + " save every " + Format.count(every, "step") + " ("
                + Format.duration((double) every * job.stepSeconds()) + ")";
    }

    String runs() {
        return Format.hours(best.meanHours()) + " on average, " + Format.percent(best.goodput()) + " goodput, "
                + Format.number(best.interruptions()) + " interruptions";
    }

    String instant(double hours) {
        return Format.instant(best.after(hours), result.terms().timezone());
    }

    /** The date in the scenario's time zone. */
    String day(Instant instant) {
        return LocalDate.ofInstant(instant, result.terms().timezone()).toString();
    }
}
