package dev.podplan.reports.internal.plan;

import dev.podplan.engine.internal.billing.CostLine;
import dev.podplan.engine.internal.evidence.Origin;
import dev.podplan.engine.internal.plan.Evaluation;
import dev.podplan.engine.internal.plan.JobPlan;
import dev.podplan.engine.internal.plan.PlanResult;
import dev.podplan.engine.internal.plan.Question;
import dev.podplan.engine.internal.plan.RunConfig;
import dev.podplan.engine.internal.purchase.Purchase;
import dev.podplan.engine.internal.purchase.PurchaseKind;
import dev.podplan.engine.internal.purchase.Reservation;
import dev.podplan.engine.internal.purchase.Supply;
import dev.podplan.engine.internal.scenario.Scenario;
import dev.podplan.engine.internal.scenario.Site;
import dev.podplan.engine.internal.search.Descriptions;
import dev.podplan.engine.internal.simulation.Assumption;
import dev.podplan.engine.internal.simulation.Assumptions;
import dev.podplan.engine.internal.simulation.Outcome;
import dev.podplan.engine.internal.simulation.Spread;
import dev.podplan.engine.internal.units.Format;
import dev.podplan.engine.internal.units.Uncertain;
import dev.podplan.reports.internal.document.Block;
import dev.podplan.reports.internal.document.Rounding;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** The sentences about one result that the terminal and the page share. */
final class Wording {
    private final PlanResult result;
    private final Scenario scenario;
    private final Evaluation best;
    private final Outcome outcome;
    private final Purchase purchase;

    Wording(PlanResult result) {
        this.result = result;
        this.scenario = result.scenario();
        this.best = result.best();
        this.outcome = best.outcome();
        this.purchase = best.purchase();
    }

    /** The decision in a sentence or two. */
    Block.Lead lead() {
        String expect = "about " + Rounding.about(best.cost())
                + (scenario.progress().isPresent() ? " in all" : "") + ", done around "
                + day(scenario.afterHours(outcome.hours().p50()));
        if (best.givenUp()) {
            return new Block.Lead(
                    "This run does not finish: " + Format.percent(outcome.stopped()) + " of runs on " + cluster()
                            + " were given up.",
                    false);
        }
        if (result.question() == Question.SIMULATE) {
            return new Block.Lead(
                    cluster() + ", " + Descriptions.purchase(purchase) + ": " + expect + "."
                            + (best.meetsLimits() ? "" : " It is " + misses() + "."),
                    best.meetsLimits());
        }
        if (!best.meetsLimits()) {
            String none = result.question() == Question.RESERVE
                    ? "Do not buy: nothing meets the limits."
                    : scenario.progress().isPresent() ? "Not on track." : "No plan meets the limits.";
            return new Block.Lead(
                    none + " The closest, " + Descriptions.purchase(purchase) + " for " + cluster() + ", is " + misses()
                            + ".",
                    false);
        }
        return new Block.Lead(decision() + ". Expect " + expect + ".", true);
    }

    private String decision() {
        boolean tail = purchase.tailNodes() > 0;
        if (purchase.reservations().isEmpty()) {
            String opening = result.question() == Question.RESERVE
                    ? "Buy no reservation: run "
                    : scenario.progress().isPresent() ? "On track: go on " : "Run ";
            return opening + (purchase.uses(PurchaseKind.SPOT) ? "on spot" : "on-demand") + " on " + cluster();
        }
        String rest = !purchase.onDemandSpans().isEmpty()
                ? " (" + Descriptions.purchase(purchase) + ")"
                : tail ? ", and finish on-demand if it runs out" : "";
        if (purchase.toBuy().isEmpty()) {
            return (scenario.progress().isPresent() ? "On track. " : "") + "Buy nothing more: use the plan you own for "
                    + cluster() + rest;
        }
        Reservation first = purchase.toBuy().get(0);
        String days = Format.number(purchase.days());
        if (purchase.quoted()) {
            return "Buy " + String.join(" and ", purchase.offerings()) + ", " + days + " days, for " + cluster() + rest;
        }
        if (first.extension()) {
            return (scenario.progress().isPresent() ? "On track. " : "") + "Extend the plan by "
                    + Format.count(Math.round(purchase.days()), "day") + " for " + cluster() + rest;
        }
        return "Reserve " + Format.count(Math.round(purchase.days()), "day") + " of "
                + (first.kind() == PurchaseKind.TRAINING_PLAN ? "training plan" : "Capacity Block") + " for "
                + cluster() + rest;
    }

    private String misses() {
        return best.missed().stream()
                .map(limit -> Descriptions.missed(scenario, limit, outcome).full())
                .collect(Collectors.joining("; and "));
    }

    /** {@code 16 × ml.p5.48xlarge in us-east-1}. */
    String cluster() {
        RunConfig config = best.config();
        return config.nodes() + " × " + config.site().instanceName()
                + (config.spares() > 0 ? " and " + Format.count(config.spares(), "spare") : "") + " in "
                + config.site().region();
    }

    String cost() {
        Spread cost = outcome.costUsd();
        String range = money(cost.mean()) + " mean; P10 " + money(cost.p10()) + ", P50 " + money(cost.p50()) + ", P90 "
                + money(cost.p90());
        if (cost.stdError() < 1e-9 * cost.mean()) {
            range = money(cost.mean()) + " in every run";
        }
        return range
                + scenario.accounting()
                        .currency()
                        .map(currency -> "; " + currency.code() + " " + Format.count(cost.mean() * currency.perDollar())
                                + " at " + Format.exact(currency.perDollar()) + " to the dollar")
                        .orElse("");
    }

    String finish() {
        Spread hours = outcome.hours();
        String median = instant(hours.p50());
        return hours.p90() - hours.p10() < 1 / 60.0
                ? median + ", after " + Format.hours(hours.p50())
                : "P50 " + median + ", after " + Format.hours(hours.p50()) + "; P90 " + instant(hours.p90());
    }

    /** The chance of meeting each stated limit; empty without any. */
    Optional<String> limits() {
        List<String> parts = new ArrayList<>();
        scenario.limits()
                .deadline()
                .ifPresent(deadline -> parts.add(Format.percent(outcome.onTime()) + " done by "
                        + Format.instant(deadline, scenario.timezone())));
        scenario.limits()
                .budget()
                .ifPresent(budget ->
                        parts.add(Format.percent(outcome.withinBudget()) + " within " + Format.dollars(budget.usd())));
        if (!purchase.reservations().isEmpty()) {
            boolean mixed = !purchase.onDemandSpans().isEmpty();
            parts.add(
                    Format.percent(outcome.withinReservation()) + (mixed ? " by the plan's end" : " inside the plan"));
        }
        return parts.isEmpty() ? Optional.empty() : Optional.of(String.join("; ", parts));
    }

    /** What is paid before the run, and for which dates. */
    Optional<String> upfront() {
        if (purchase.toBuy().isEmpty()) {
            return Optional.empty();
        }
        String fee = purchase.quoted()
                ? Format.cents(purchase.upfront().usd()) + " as quoted"
                : Format.dollars(purchase.upfront().usd()) + " (estimate)";
        String dates = purchase.toBuy().stream()
                .map(segment -> Format.instant(segment.start(), scenario.timezone()) + " to "
                        + Format.instant(segment.end(), scenario.timezone())
                        + segment.zone().map(zone -> " in " + zone).orElse(""))
                .distinct()
                .collect(Collectors.joining(" and "));
        return Optional.of(fee + ", not refundable; " + dates);
    }

    /** When what the user already owns ends, and until when it can be extended. */
    Optional<String> owned() {
        return extendBy()
                .map(cutoff -> "its fee is sunk and not counted again; nodes go at "
                        + Format.instant(cutoff, scenario.timezone()) + ", so extend before then");
    }

    /** The cut-off of what is owned, which on HyperPod is also the last moment at which AWS takes a request to extend. */
    Optional<Instant> extendBy() {
        Duration early = Collections.max(
                List.of(Duration.ofHours(1), best.plan().site().platform().cutoff()));
        return purchase.owned().stream()
                .map(Reservation::end)
                .max(Comparator.naturalOrder())
                .map(end -> end.minus(early));
    }

    /** The lines of the bill, rounded as {@link #money} shows them, so that they add up to the mean. */
    Map<CostLine, Double> bill() {
        return Rounding.parts(outcome.costLines(), small() ? 0.01 : 1);
    }

    /** Whole dollars, unless the bill is so small that its lines would round to nothing. */
    String money(double usd) {
        return small() ? Format.cents(usd) : Format.dollars(usd);
    }

    private boolean small() {
        return best.cost() < 500;
    }

    String job(JobPlan job) {
        String nodes = job.nodes() < best.config().nodes() ? " on " + Format.count(job.nodes(), "node") : "";
        if (job instanceof JobPlan.Timed timed) {
            double share = timed.job().shareOfTraining().median();
            double seconds = timed.job().seconds().median();
            return (seconds > 0 || share == 0 ? Format.duration(seconds) : "")
                    + (seconds > 0 && share > 0 ? " and " : "")
                    + (share > 0 ? Format.percent(share) + " of the training time" : "") + nodes + ", not training";
        }
        JobPlan.Train train = (JobPlan.Train) job;
        return Format.count(train.steps(), "step") + " of " + step(train) + nodes
                + train.speed().layout().map(layout -> "; " + layout.describe()).orElse("") + "; " + saves(train);
    }

    String step(JobPlan.Train job) {
        Uncertain step = job.speed().stepSeconds();
        String range = step.isExact() ? "" : Format.number(step.p10()) + " to " + Format.number(step.p90()) + ", ";
        return Format.number(step.median()) + " s (" + range
                + (job.speed().origin() == Origin.MEASURED ? "measured" : "estimate") + ")";
    }

    String saves(JobPlan.Train job) {
        return Format.word(job.saves().mode()) + " save every "
                + Format.count(job.saves().every(), "step") + " (" + Format.duration(job.secondsBetweenSaves()) + ")";
    }

    String runs() {
        return Format.hours(best.hours()) + " on average, " + Format.percent(outcome.goodput()) + " goodput, "
                + Format.number(outcome.interruptions()) + " interruptions";
    }

    /** The costs and delays that are zero because the scenario does not state them. */
    List<String> notIncluded() {
        Site site = best.plan().site();
        Assumptions assumptions = best.config().assumptions();
        Map<String, Boolean> absent = new LinkedHashMap<>();
        absent.put(
                "waits for capacity", assumptions.get(Assumption.ON_DEMAND_WAIT).p90() == 0 && !best.assured());
        absent.put(
                "lead time",
                !purchase.toBuy().isEmpty()
                        && !purchase.quoted()
                        && site.purchaseOptions().leadTime().isZero()
                        && !(site.purchaseOptions().supply() instanceof Supply.Fixed));
        absent.put("idle time", assumptions.get(Assumption.IDLE_AFTER).p90() == 0);
        absent.put(
                "deep health checks", assumptions.get(Assumption.HEALTH_CHECK).p90() == 0);
        absent.put("EBS", site.cluster().volume().bytes() == 0);
        absent.put(
                "S3",
                site.storage()
                        .filter(storage -> !storage.archive().isZero()
                                || storage.type().name().equals("s3"))
                        .isEmpty());
        absent.put(
                "storage kept afterwards",
                site.storage().filter(storage -> !storage.keptAfter().isZero()).isEmpty());
        absent.put("data transfer", scenario.accounting().extras().isEmpty());
        absent.put("tax", scenario.accounting().taxShare() == 0);
        return absent.entrySet().stream()
                .filter(Map.Entry::getValue)
                .map(Map.Entry::getKey)
                .toList();
    }

    String instant(double hours) {
        return Format.instant(scenario.afterHours(hours), scenario.timezone());
    }

    /** The date in the scenario's time zone. */
    String day(Instant instant) {
        return LocalDate.ofInstant(instant, scenario.timezone()).toString();
    }
}
