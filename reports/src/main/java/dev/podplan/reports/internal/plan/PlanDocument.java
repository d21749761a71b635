package dev.podplan.reports.internal.plan;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonInclude.Include;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.podplan.engine.internal.billing.Accounting;
import dev.podplan.engine.internal.evidence.Origin;
import dev.podplan.engine.internal.evidence.Setting;
import dev.podplan.engine.internal.evidence.Warning;
import dev.podplan.engine.internal.result.Advice;
import dev.podplan.engine.internal.result.AffordResult;
import dev.podplan.engine.internal.result.Alternative;
import dev.podplan.engine.internal.result.Analyses;
import dev.podplan.engine.internal.result.Analysis;
import dev.podplan.engine.internal.result.Approval;
import dev.podplan.engine.internal.result.Curves;
import dev.podplan.engine.internal.result.Figures;
import dev.podplan.engine.internal.result.HeldPeriod;
import dev.podplan.engine.internal.result.LeftOut;
import dev.podplan.engine.internal.result.Margins;
import dev.podplan.engine.internal.result.Payment;
import dev.podplan.engine.internal.result.Pilot;
import dev.podplan.engine.internal.result.PlanResult;
import dev.podplan.engine.internal.result.ProgrammeOutline;
import dev.podplan.engine.internal.result.PurchaseStep;
import dev.podplan.engine.internal.result.Question;
import dev.podplan.engine.internal.result.QuoteRequest;
import dev.podplan.engine.internal.result.Sensitivity;
import dev.podplan.engine.internal.result.Terms;
import dev.podplan.engine.internal.result.Verdict;
import dev.podplan.engine.internal.units.Format;
import dev.podplan.engine.internal.units.Money;
import dev.podplan.reports.internal.document.Header;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * The result of plan, simulate, reserve or afford. Later releases may add fields.
 *
 * @param currency the payer's; all figures but sign_off.in_currency are in US dollars
 * @param extendBy the last moment to extend an owned plan
 * @param quoteRequest for the first estimated reservation that is no extension
 * @param quoteRequests one for each estimated reservation or extension, in the order of their starts
 * @param purchaseSteps what is to be bought, in the order in which to buy it
 * @param timeline the nodes that are held and in use, from the start
 * @param programme only where jobs may run side by side
 * @param notIncluded the costs and delays that are zero because they were not stated
 * @param frontier cheapest first, each plan sooner than the one before; not in simulate
 * @param alternatives not in simulate
 * @param excluded not in simulate
 * @param offerings only in reserve
 * @param memo only in reserve
 * @param advice with --advice, the largest saving first
 * @param sensitivity with --sensitivity, the largest in cost first
 * @param withoutFailures with --sensitivity
 * @param curves with --sensitivity
 * @param payments what falls due in each month
 * @param planYaml the scenario with everything fixed, on which simulate repeats the figures
 * @param affordable only in afford
 */
@JsonInclude(Include.NON_ABSENT)
public record PlanDocument(
        @JsonUnwrapped Header header,
        String name,
        long seed,
        int runs,
        @JsonUnwrapped Figures figures,
        Terms.StatedLimits limits,
        Optional<Accounting.Currency> currency,
        Optional<Instant> extendBy,
        Optional<PilotAdvice> pilot,
        Optional<QuoteAdvice> quoteRequest,
        List<QuoteAdvice> quoteRequests,
        List<StepAdvice> purchaseSteps,
        List<HeldPeriod> timeline,
        Optional<ProgrammeOutline> programme,
        List<Warning> warnings,
        List<Assumed> assumptions,
        List<String> notIncluded,
        Optional<List<Figures>> frontier,
        Optional<List<Alternative>> alternatives,
        Optional<List<LeftOut>> excluded,
        Optional<List<Verdict>> offerings,
        Optional<Memo> memo,
        Optional<List<Advice>> advice,
        Optional<List<Sensitivity.Swing>> sensitivity,
        Optional<Sensitivity.WithoutFailures> withoutFailures,
        Optional<Curves> curves,
        Signed signOff,
        List<Payment> payments,
        String planYaml,
        Optional<AffordResult.Amount> affordable) {

    /**
     * A pilot that is worth more than it costs.
     *
     * @param command what to run on its log afterwards
     */
    record PilotAdvice(@JsonUnwrapped Pilot pilot, String command) {}

    /**
     * What to ask AWS for, where the reservation is an estimate.
     *
     * @param command asks for quotes, and buys nothing
     */
    record QuoteAdvice(@JsonUnwrapped QuoteRequest request, String command) {}

    /**
     * One thing to buy, and what is at risk if it has gone when its turn comes.
     *
     * @param command buys the offering, or asks for a quote of an estimate; null where the plan misses its limits
     */
    record StepAdvice(@JsonUnwrapped PurchaseStep step, Optional<String> command) {}

    /** One value that the result rests on, as a scenario would write it. */
    record Assumed(String key, String value, Origin origin, Optional<LocalDate> asOf, String source) {
        static Assumed of(Setting setting) {
            return new Assumed(
                    setting.key(),
                    setting.value(),
                    setting.origin(),
                    Optional.ofNullable(setting.asOf()),
                    setting.source());
        }
    }

    /**
     * What an approver signs.
     *
     * @param inputHash of every setting in force, decisions and prices included
     */
    record Signed(@JsonUnwrapped Approval approval, String inputHash) {}

    /**
     * What to know, check and run before paying.
     *
     * @param buy whether the best plan buys a reservation and meets the limits
     * @param nonRefundableUsd the fee after any discount, with its tax
     * @param unusedHours usable reserved hours in which no job runs, on average
     * @param breakEvenUse the share of the usable hours at which the fee equals their on-demand price
     * @param reservationHoldsUpToStepFactor the slowest step, as a multiple of the median, that still ends inside the reservation
     * @param limitsHoldUpToStepFactor the same for the deadline and the budget
     * @param overrunUsd the mean cost of on-demand nodes after the reservation, in the runs that outlast it
     * @param doneAtCutoff the mean share of the training that those runs have done by then
     * @param pilotWorthUsd the most that knowing the step time before buying would save, on average
     * @param pilotCostUsd of setting the cluster up on demand and training for an hour
     * @param commands for the user to run, in the order of buying
     */
    record Memo(
            boolean buy,
            double nonRefundableUsd,
            double unusedHours,
            Optional<Double> breakEvenUse,
            Optional<Double> reservationHoldsUpToStepFactor,
            Optional<Double> limitsHoldUpToStepFactor,
            double overrunUsd,
            double doneAtCutoff,
            Money pilotWorthUsd,
            Money pilotCostUsd,
            List<String> checks,
            List<String> commands) {}

    static PlanDocument of(PlanResult result, Optional<AffordResult.Amount> affordable) {
        Optional<PlanResult> searched = Optional.of(result).filter(all -> all.question() != Question.SIMULATE);
        Optional<PlanResult> reserve = searched.filter(all -> all.question() == Question.RESERVE);
        Analyses analyses = result.analyses();
        boolean sensitive = analyses.asked().contains(Analysis.SENSITIVITY);
        Optional<Sensitivity> sensitivity = analyses.sensitivity().filter(found -> sensitive);
        AwsCommands commands = new AwsCommands(result);
        Function<QuoteRequest, QuoteAdvice> advice =
                request -> new QuoteAdvice(request, AwsCommands.onOneLine(commands.quote(request)));
        return new PlanDocument(
                Header.of(Format.word(result.question())),
                result.name(),
                result.seed(),
                result.runs(),
                result.chosen(),
                result.limits(),
                result.terms().currency(),
                result.reservation().extendBy(),
                result.pilot()
                        .map(pilot -> new PilotAdvice(
                                pilot, new Prerequisites(result).pilotCommand().orElseThrow())),
                result.quoteRequest().map(advice),
                result.quoteRequests().stream().map(advice).toList(),
                IntStream.range(0, result.steps().size())
                        .mapToObj(i -> new StepAdvice(
                                result.steps().get(i), commands.ofStep(i).map(AwsCommands::onOneLine)))
                        .toList(),
                result.timeline(),
                result.programme(),
                result.warnings(),
                result.evidence().stream().map(Assumed::of).toList(),
                result.notIncluded(),
                searched.map(
                        all -> all.frontier().stream().map(Alternative::figures).toList()),
                searched.map(PlanResult::alternatives),
                searched.map(PlanResult::leftOut),
                reserve.map(PlanResult::verdicts),
                reserve.map(PlanDocument::memo),
                analyses.advice().filter(found -> analyses.asked().contains(Analysis.ADVICE)),
                sensitivity.map(Sensitivity::swings),
                sensitivity.map(Sensitivity::withoutFailures),
                analyses.curves().filter(found -> sensitive),
                new Signed(result.approval(), result.inputHash()),
                result.payments(),
                PlanYaml.of(result.name(), result.toSave()),
                affordable);
    }

    private static Memo memo(PlanResult result) {
        Margins margins = result.analyses().margins().orElseThrow();

        return new Memo(
                result.chosen().meetsLimits()
                        && !result.chosen().purchase().parts().toBuy().isEmpty(),
                result.approval().nonRefundableUsd(),
                result.reservation().unusedHours(),
                margins.breakEvenUse(),
                margins.holdsUpTo(),
                margins.meetsLimitsUpTo(),
                result.reservation().overrunUsd(),
                result.reservation().doneAtCutoff(),
                margins.pilotWorth(),
                margins.pilotCost(),
                new NextSteps(result).checks(),
                new AwsCommands(result)
                        .all().stream().map(AwsCommands::onOneLine).toList());
    }
}
