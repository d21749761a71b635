package dev.podplan.reports.internal.plan;

import dev.podplan.engine.internal.analysis.Study;
import dev.podplan.engine.internal.billing.Accounting;
import dev.podplan.engine.internal.evidence.Warning;
import dev.podplan.engine.internal.plan.Alternative;
import dev.podplan.engine.internal.plan.Evaluation;
import dev.podplan.engine.internal.plan.PlanResult;
import dev.podplan.engine.internal.plan.Reason;
import dev.podplan.engine.internal.plan.Verdict;
import dev.podplan.engine.internal.scenario.Scenario;
import dev.podplan.engine.internal.search.Descriptions;
import dev.podplan.engine.internal.units.Format;
import dev.podplan.reports.internal.document.Block;
import dev.podplan.reports.internal.document.Rounding;
import dev.podplan.reports.internal.document.Version;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The first page: all that whoever approves the money needs, short enough for one sheet. */
final class SignOff {
    private static final int ALTERNATIVES = 4;

    /** The warnings that do not fit in so many characters follow on the next page. */
    private static final int WARNING_CHARACTERS = 750;

    private static final List<Alternative.Role> TELLING = List.of(
            Alternative.Role.ON_DEMAND,
            Alternative.Role.DAY_SHORTER,
            Alternative.Role.WHOLE_PLAN,
            Alternative.Role.LEAN_PLAN,
            Alternative.Role.SPOT,
            Alternative.Role.OTHER_SITE,
            Alternative.Role.OTHER_SIZE,
            Alternative.Role.DAY_LONGER);

    private final Study study;
    private final PlanResult result;
    private final Scenario scenario;
    private final Evaluation best;
    private final Wording words;
    private final Approval approval;
    private final SignOffRequest request;

    SignOff(Study study, Approval approval) {
        this.study = study;
        this.result = study.result();
        this.scenario = result.scenario();
        this.best = result.best();
        this.words = new Wording(result);
        this.approval = approval;
        this.request = new SignOffRequest(result, approval);
    }

    List<Block> blocks() {
        Sections page = new Sections(request.lead());
        if (!result.best().givenUp()) {
            figures(page, new MemoBlocks(result, study.memo()));
        }
        if (!result.warnings().isEmpty()) {
            page.add("Warnings", new Block.Bullets(warnings()));
        }
        page.add(List.of(new Block.Footnote(footer())));
        return page.blocks();
    }

    private void figures(Sections page, MemoBlocks memo) {
        SignOffTables tables = new SignOffTables(result, approval);
        page.add(List.of(request.highlights()));
        page.add("Money", tables.money(), new Block.Paragraph(terms()));
        page.add("Dates", tables.dates());
        page.add("Where the mean cost goes", tables.uses());
        if (!words.notIncluded().isEmpty()) {
            page.add(List.of(new Block.Paragraph("Not included: " + String.join(", ", words.notIncluded()) + ".")));
        }
        page.add("Check before paying", new Block.Bullets(memo.checks()));
        page.add("Jobs", tables.jobs(SignOffTables.JOBS));
        List<Alternative> alternatives = alternatives();
        if (!alternatives.isEmpty()) {
            page.add("Alternatives", ChoiceBlocks.alternatives(result, alternatives));
            page.add(safer().stream().toList());
        }
        RiskBlocks risks = new RiskBlocks(study, memo);
        page.add("What could go wrong", risks.facts());
        page.add("Key assumptions", risks.assumptions());
    }

    /** The warnings that the sheet has no room for. */
    List<String> furtherWarnings() {
        return result.warnings().stream()
                .skip(warningsShown())
                .map(Warning::message)
                .toList();
    }

    private String terms() {
        Accounting accounting = scenario.accounting();
        return (accounting.taxShare() > 0
                        ? "Tax of " + Format.significant(100 * accounting.taxShare(), 6) + "% is included."
                        : "Tax is not included.")
                + accounting
                        .currency()
                        .map(currency -> " The bill is in US dollars; " + currency.code() + " is shown at "
                                + Format.exact(currency.perDollar()) + " to the dollar.")
                        .orElse("")
                + " Half of the simulated runs stay within P50, and nine in ten within P90.";
    }

    private List<Alternative> alternatives() {
        Stream<Alternative> listed =
                result.alternatives().stream().filter(other -> other.role() != Alternative.Role.DAY_SHORTER);
        Stream<Alternative> runnerUp = result.verdicts().stream()
                .filter(verdict -> verdict.kind() == Verdict.Kind.POSSIBLE)
                .flatMap(verdict -> verdict.evaluation().stream()
                        .map(plan -> new Alternative(
                                plan.assured() ? Alternative.Role.WHOLE_PLAN : Alternative.Role.LEAN_PLAN,
                                plan,
                                Reason.of(verdict.reason()))))
                .min(Comparator.comparingDouble(other -> other.evaluation().cost()))
                .stream();
        return ChoiceBlocks.distinct(Stream.of(runnerUp, listed, study.dayShorter().stream())
                        .flatMap(others -> others)
                        .sorted(Comparator.comparingInt(other -> TELLING.indexOf(other.role()))))
                .stream()
                .filter(other -> !other.reason().isNone())
                .limit(ALTERNATIVES)
                .toList();
    }

    /** The choice is by mean cost, but an approver may well prefer a plan that is surer and needs no more set aside. */
    private Optional<Block.Paragraph> safer() {
        return result.alternative(Alternative.Role.WHOLE_PLAN)
                .map(Alternative::evaluation)
                .filter(whole -> !best.assured() && whole.assured() && whole.meetsLimits())
                .filter(whole -> whole.outcome().costUsd().at(scenario.limits().confidence()) <= approval.amountUsd())
                .map(whole -> new Block.Paragraph("Worth a look: the " + Descriptions.purchase(whole.purchase())
                        + " assures the capacity and fits the same amount, with "
                        + Rounding.about(approval.feeUsd(whole)) + " paid up front."));
    }

    private int warningsShown() {
        int shown = 0;
        int characters = 0;
        for (Warning warning : result.warnings()) {
            characters += warning.message().length();
            if (characters > WARNING_CHARACTERS) {
                break;
            }
            shown++;
        }
        return shown;
    }

    private List<String> warnings() {
        List<String> shown = new ArrayList<>();
        result.warnings().stream().limit(warningsShown()).forEach(warning -> shown.add(warning.message()));
        if (!furtherWarnings().isEmpty()) {
            shown.add("Read " + Format.count(furtherWarnings().size(), "more warning") + " on the next page.");
        }
        return shown;
    }

    private String footer() {
        return "podplan " + Version.NUMBER + " " + Format.word(result.question()) + "; "
                + approval.pricesAsOf()
                        .map(date -> "prices of " + date + " or later")
                        .orElse("prices as stated") + "; "
                + Format.count(best.outcome().runs(), "run") + ", seed " + scenario.seed() + "; input hash "
                + approval.inputHash() + ". To repeat these figures offline, run: podplan simulate plan.yaml";
    }
}
