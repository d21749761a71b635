package dev.podplan.reports.internal.plan;

import dev.podplan.engine.internal.billing.CostLine;
import dev.podplan.engine.internal.evidence.Setting;
import dev.podplan.engine.internal.purchase.Purchase;
import dev.podplan.engine.internal.result.Deployment;
import dev.podplan.engine.internal.result.Figures;
import dev.podplan.engine.internal.result.JobOutline;
import dev.podplan.engine.internal.result.Limit;
import dev.podplan.engine.internal.result.PlanResult;
import dev.podplan.engine.internal.units.Format;
import dev.podplan.reports.internal.document.Block;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** What the sign-off asks for: go or no-go, what for, the four figures to decide on, and who signs. */
final class SignOffRequest {
    private final PlanResult result;
    private final Figures best;
    private final Purchase purchase;
    private final Wording words;
    private final Payer payer;

    SignOffRequest(PlanResult result) {
        this.result = result;
        this.best = result.chosen();
        this.purchase = best.purchase().parts();
        this.words = new Wording(result);
        this.payer = new Payer(result);
    }

    Block.Lead lead() {
        if (result.givenUp()) {
            return new Block.Lead("No-go. " + words.lead().text(), false);
        }
        if (!best.meetsLimits()) {
            return new Block.Lead(
                    "No-go. Do not approve this. "
                            + best.missedLimits().stream().map(this::missed).collect(Collectors.joining(" ")),
                    false);
        }
        String ask = "up to " + payer.whole(payer.approve())
                + (result.underWay() ? " in all, with what is already spent" : "");
        if (purchase.needsQuote()) {
            return new Block.Lead(
                    "Go, subject to a quote. Please approve " + ask
                            + ". Nothing is to be paid until AWS confirms the fee and the dates, which are estimates.",
                    true);
        }
        return new Block.Lead(
                (SignOffRisks.conditions(result).isEmpty() ? "Go." : "Go, on the conditions below.")
                        + " Please approve " + ask
                        + (purchase.toBuy().isEmpty() ? ". Nothing is paid in advance." : "."),
                true);
    }

    private String missed(Limit limit) {
        String asked = ", where " + Format.percent(result.limits().confidence()) + " is required.";
        return switch (limit) {
            case DEADLINE ->
                result.terms()
                        .onTime(best)
                        .filter(chance -> chance < result.limits().confidence())
                        .map(chance -> "The chance of meeting the deadline is " + Format.percent(chance) + asked)
                        .orElse("A job is likely to miss its own deadline.");
            case BUDGET ->
                "The chance of keeping to the budget of " + payer.budget().orElseThrow() + " is "
                        + Format.percent(best.withinBudget()) + asked + " It is short by about "
                        + payer.about(-result.approval().headroomUsd().orElseThrow()) + ".";
            case RESERVATION ->
                "The chance of finishing within the reserved days is " + Format.percent(best.withinReservation())
                        + asked;
            case QUOTA -> "It needs more nodes than the account may hold.";
            case COMPLETION -> "It is too likely that the work cannot be finished at all.";
        };
    }

    Block.Facts purpose() {
        List<Block.Fact> facts = new ArrayList<>();
        facts.add(new Block.Fact("Purpose", stated("purpose").orElseGet(this::work)));
        stated("requester").ifPresent(name -> facts.add(new Block.Fact("Requested by", name)));
        return new Block.Facts(facts);
    }

    /** For want of a stated purpose: {@code To train llama-3.1-70b on 100B tokens.} */
    private String work() {
        List<String> models = result.deployment().jobs().stream()
                .map(Deployment.TrainingRun::modelName)
                .flatMap(Optional::stream)
                .distinct()
                .toList();
        double tokens = best.plan().jobs().stream()
                .mapToDouble(job -> job instanceof JobOutline.TrainingJob train
                        ? train.tokens().orElse(0.0)
                        : 0)
                .sum();
        int jobs = best.plan().jobs().size();
        return (result.underWay() ? "To finish training " : "To train ")
                + (models.size() == 1 ? models.get(0) : models.isEmpty() ? "a model" : models.size() + " models")
                + (tokens > 0 ? " on " + Format.compact(tokens) + " tokens" : "")
                + (jobs > 1 ? ", in " + Format.count(jobs, "job") : "") + ".";
    }

    Block.Highlights highlights() {
        return new Block.Highlights(List.of(amount(), notRefundable(), orderBy(), doneBy()));
    }

    private Block.Highlight amount() {
        return new Block.Highlight(
                best.meetsLimits() ? "Amount to approve" : "It would need",
                payer.whole(payer.approve()),
                (result.approval().taxShare() > 0 ? "with tax" : "without tax") + "; enough with a chance of "
                        + Format.percent(result.limits().confidence()) + " or more");
    }

    /** A quoted fee is exact only in the currency of its quote, which is the dollar. */
    private Block.Highlight notRefundable() {
        double usd = result.approval().nonRefundableUsd();
        if (purchase.toBuy().isEmpty()) {
            return new Block.Highlight("Not refundable", payer.whole(0), "nodes are paid for as they are used");
        }
        return new Block.Highlight(
                "Not refundable",
                purchase.quoted() && payer.currency().isEmpty() ? Format.dollars(usd) : payer.about(usd),
                (best.costUsd().line(CostLine.CREDITS) < 0 ? "before credits, " : "") + "due in full on ordering; "
                        + (purchase.quoted()
                                ? "as quoted"
                                : purchase.offerings().isEmpty() ? "not yet quoted" : "partly quoted"));
    }

    private Block.Highlight orderBy() {
        Optional<String> day =
                result.approval().orderBy().filter(date -> best.meetsLimits()).map(words::day);
        if (!purchase.toBuy().isEmpty()) {
            return new Block.Highlight(
                    "Order by",
                    day.orElse("Do not order"),
                    day.isEmpty()
                            ? "the limits are not met"
                            : purchase.quoted() ? "or sooner: another buyer can take it" : "to keep the dates below");
        }
        return day.map(date -> new Block.Highlight("Start by", date, "to meet the deadline"))
                .orElse(new Block.Highlight("Order by", "No order", "nothing is to be reserved"));
    }

    private Block.Highlight doneBy() {
        String likely = words.day(best.finish().p50());
        return result.givenUpShare() > 0.1
                ? new Block.Highlight("Done by", "Never", Format.percent(result.givenUpShare()) + " of runs fail")
                : new Block.Highlight(
                        "Done by",
                        words.day(best.finish().p90()),
                        "in 9 cases of 10"
                                + (likely.equals(words.day(best.finish().p90()))
                                        ? ""
                                        : "; most likely around " + likely));
    }

    Block.Signatures signatures() {
        return new Block.Signatures(List.of("Requester", "Approver"));
    }

    private Optional<String> stated(String key) {
        return result.settings().stream()
                .filter(setting -> setting.key().equals(key))
                .map(Setting::value)
                .findFirst();
    }
}
