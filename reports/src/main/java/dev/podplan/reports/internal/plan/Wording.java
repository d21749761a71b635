package dev.podplan.reports.internal.plan;

import dev.podplan.engine.internal.billing.CostLine;
import dev.podplan.engine.internal.evidence.Origin;
import dev.podplan.engine.internal.purchase.Purchase;
import dev.podplan.engine.internal.result.Condition;
import dev.podplan.engine.internal.result.Deployment;
import dev.podplan.engine.internal.result.Distribution;
import dev.podplan.engine.internal.result.Figures;
import dev.podplan.engine.internal.result.HeldPeriod;
import dev.podplan.engine.internal.result.HourLine;
import dev.podplan.engine.internal.result.JobOutline;
import dev.podplan.engine.internal.result.PlanOutline;
import dev.podplan.engine.internal.result.PlanResult;
import dev.podplan.engine.internal.result.PurchaseItem;
import dev.podplan.engine.internal.result.Question;
import dev.podplan.engine.internal.result.Reason;
import dev.podplan.engine.internal.units.Format;
import dev.podplan.engine.internal.units.Seconds;
import dev.podplan.engine.internal.units.Uncertain;
import dev.podplan.reports.internal.document.Block;
import dev.podplan.reports.internal.document.Rounding;
import dev.podplan.reports.internal.format.TextWidth;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.DoubleFunction;
import java.util.stream.Collectors;

/** The sentences about one result that the terminal and the page share. */
final class Wording {
    private static final int LONGEST_ID = 16;
    private static final int LONGEST_NAME = 30;

    private final PlanResult result;
    private final Figures best;
    private final Purchase purchase;
    private final Payer payer;

    Wording(PlanResult result) {
        this.result = result;
        this.best = result.chosen();
        this.purchase = best.purchase().parts();
        this.payer = new Payer(result);
    }

    /** The decision in a sentence or two. */
    Block.Lead lead() {
        String expect = "about " + payer.aboutInBoth(best.meanCost())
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
                    Format.capitalised(cluster()) + ", " + best.purchase().description() + ": " + expect + provisos()
                            + "." + (best.meetsLimits() ? "" : " It is " + misses() + "."),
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
        return new Block.Lead(new Decision(result, this).sentence() + provisos() + ". Expect " + expect + ".", true);
    }

    /** What the decision rests on that is in doubt, so that nobody reads the one without the other. */
    private String provisos() {
        return (best.needs(Condition.Code.NEEDS_ON_DEMAND) ? ", provided that on-demand nodes can be had" : "")
                + (best.needs(Condition.Code.NEEDS_SPOT) ? ", provided that spot nodes can be had" : "")
                + (best.needs(Condition.Code.NEEDS_PAYMENT) ? ", provided that the pending payment goes through" : "")
                + adopted()
                        .map(names -> ", provided that " + Format.list(names) + ", counted at no cost, "
                                + (names.size() > 1 ? "are" : "is") + " yours to use")
                        .orElse("")
                + (result.exceedsQuota() ? ", but only once the account's quotas are raised" : "")
                + undated();
    }

    /** An account's list also has the reservations of other teams, and one of those would make any run look nearly free. */
    Optional<List<String>> adopted() {
        List<String> names = best.purchase().parts().owned().stream()
                .flatMap(owned -> owned.offering().stream())
                .distinct()
                .toList();
        return names.isEmpty() ? Optional.empty() : Optional.of(names);
    }

    private String undated() {
        return result.undatedPrice()
                .map(kind -> ", at an undated " + Format.word(kind) + " price that must be checked first")
                .orElse("");
    }

    private String misses() {
        return result.misses().all().stream().map(Reason::full).collect(Collectors.joining("; and "));
    }

    /** {@code 16 × ml.p5.48xlarge in us-east-1}, after {@code up to} where the nodes in use change on the way. */
    String cluster() {
        PlanOutline plan = best.plan();
        int most = result.timeline().stream()
                .mapToInt(HeldPeriod::nodesInUse)
                .max()
                .orElse(0);
        return (sizeVaries() ? "up to " : "") + (result.programme().isPresent() && most > 0 ? most : plan.nodes())
                + " × " + plan.instance() + (plan.spares() > 0 ? " and " + Format.count(plan.spares(), "spare") : "")
                + " in " + plan.region();
    }

    boolean sizeVaries() {
        return HeldPeriod.sizes(result.timeline(), HeldPeriod::nodesInUse).size() > 1;
    }

    /** An extension is part of the reservation that it lengthens. */
    boolean severalReservations() {
        return PurchaseItem.plans(purchase.reservations()).size() > 1;
    }

    /** {@code reservation} or {@code reservations}. */
    String reservations() {
        return severalReservations() ? "reservations" : "reservation";
    }

    /** For a table. AWS's ids are long hashes, and names that people give differ most at their ends. */
    static String shortId(String id) {
        return TextWidth.shortened(id, LONGEST_ID);
    }

    /** A name from the scenario, for the sign-off, where room is short. */
    static String shortened(String name) {
        return TextWidth.shortened(name, LONGEST_NAME);
    }

    String cost() {
        Distribution<CostLine> cost = best.costUsd();
        String range = cost.stdError() <= 1e-9 * cost.mean()
                ? payer.about(cost.mean()) + " in every run"
                : payer.about(cost.mean()) + " mean; P10 " + payer.about(cost.p10()) + ", P50 "
                        + payer.about(cost.p50()) + ", P90 " + payer.about(cost.p90());
        return range + payer.rate().map(rate -> ", at " + rate).orElse("");
    }

    /** The time of day is given only where the runs end within a day or two of each other. */
    String finish() {
        Distribution<HourLine> hours = best.hours();
        double spread = hours.p90() - hours.p10();
        DoubleFunction<String> moment = after -> spread > 48 ? day(best.after(after)) : instant(after);
        String median = moment.apply(hours.p50()) + ", after " + Format.hours(hours.p50());
        return spread < 1 / 60.0 ? median : "P50 " + median + "; P90 " + moment.apply(hours.p90());
    }

    /** The chance of meeting each stated limit; empty without any. */
    Optional<String> limits() {
        List<String> parts = new ArrayList<>();
        result.limits()
                .deadline()
                .ifPresent(deadline -> parts.add(Format.percent(best.onTime()) + " done by "
                        + Format.instant(deadline, result.terms().timezone())
                        + withoutOnDemand().map(chance -> " (" + chance + ")").orElse("")));
        payer.budget().ifPresent(budget -> parts.add(Format.percent(best.withinBudget()) + " within " + budget));
        if (!purchase.reservations().isEmpty()
                && !best.onTimeWithoutOnDemand()
                        .filter(same -> withoutOnDemand().isPresent())
                        .equals(Optional.of(best.withinReservation()))) {
            boolean mixed = !purchase.onDemandSpans().isEmpty();
            parts.add(Format.percent(best.withinReservation())
                    + (!mixed
                            ? " inside the " + reservations()
                            : " by the " + (severalReservations() ? "last " : "") + "reservation's end"));
        }
        return parts.isEmpty() ? Optional.empty() : Optional.of(String.join("; ", parts));
    }

    /** The second chance of meeting the deadline, where on-demand nodes are scarce or something is reserved, and it differs. */
    Optional<String> withoutOnDemand() {
        return result.terms()
                .onTimeWithoutOnDemand(best)
                .filter(chance -> result.deployment().capacityScarce()
                        || !purchase.reservations().isEmpty())
                .filter(chance -> !Format.percent(chance).equals(Format.percent(best.onTime())))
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

    /** The lines of the mean bill in dollars, the largest first. They add up, and those that round to nothing are left out. */
    String bill() {
        String sum = Rounding.estimates(best.costUsd().lines()).entrySet().stream()
                .filter(line -> line.getValue() != 0)
                .sorted(Map.Entry.<CostLine, Double>comparingByValue().reversed())
                .map(line -> (line.getValue() < 0 ? " - " : " + ") + Format.dollars(Math.abs(line.getValue())) + " "
                        + line.getKey().key().replace("on_demand", "on-demand").replace('_', ' '))
                .collect(Collectors.joining());
        return sum.isEmpty() ? "less than $1" : sum.replaceFirst("^ \\+ ", "");
    }

    /** How each job runs. The copies of a job that have one size share a line. */
    List<Block.Fact> jobs() {
        Map<List<Object>, List<JobOutline>> alike = best.plan().jobs().stream()
                .collect(Collectors.groupingBy(
                        copy -> List.of(copy.job(), copy.nodes()), LinkedHashMap::new, Collectors.toList()));
        return alike.values().stream()
                .map(copies -> new Block.Fact(
                        copies.size() == 1
                                ? copies.get(0).name()
                                : copies.get(0).job() + " × " + copies.size(),
                        job(copies.get(0))))
                .toList();
    }

    private String job(JobOutline job) {
        String nodes = job.nodes() < best.plan().nodes()
                        || result.programme().isPresent()
                        || (sizeVaries() && job instanceof JobOutline.TrainingJob)
                ? " on " + Format.count(job.nodes(), "node")
                : "";
        if (job instanceof JobOutline.TimedJob timed) {
            double share = timed.allowance();
            double seconds = timed.durationSeconds();
            return (seconds > 0 || share == 0 ? Format.duration(seconds) : "")
                    + (seconds > 0 && share > 0 ? " and " : "")
                    + (share > 0 ? Format.percent(share) + " of the training time" : "") + nodes + ", not training";
        }
        Deployment.TrainingRun run = result.deployment().job(job);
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
        return Format.hours(best.meanHours()) + " on average, "
                + (result.programme().isPresent()
                        ? Format.percent(best.utilisation().orElseThrow()) + " utilisation, "
                        : Format.percent(best.goodput()) + " goodput, ")
                + interruptions(best.interruptions());
    }

    /** A mean of 0.25 is one interruption in 4 runs. */
    private static String interruptions(double mean) {
        if (mean < 0.01) {
            return mean == 0 ? "no interruptions" : "hardly ever an interruption";
        }
        return mean < 2 / 3.0
                ? "one interruption in " + Math.round(1 / mean) + " runs"
                : "about " + Format.count(Math.round(mean), "interruption");
    }

    String instant(double hours) {
        return Format.instant(best.after(hours), result.terms().timezone());
    }

    /** The day on which a period ends. A deadline that was given as a date is the first moment of the next day. */
    String lastDay(Instant end) {
        return day(end.minusSeconds(1));
    }

    /** The date in the scenario's time zone. */
    String day(Instant instant) {
        return LocalDate.ofInstant(instant, result.terms().timezone()).toString();
    }
}
