package dev.podplan.reports.internal.plan;

import dev.podplan.engine.internal.result.Figures;
import dev.podplan.engine.internal.result.PageDetails;
import dev.podplan.engine.internal.result.PlanResult;
import dev.podplan.engine.internal.units.Format;
import dev.podplan.reports.internal.document.Block;
import dev.podplan.reports.internal.document.Rounding;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;

/** What the sign-off says could go wrong, and the assumptions that it leans on most. */
final class RiskBlocks {
    private static final int SENSITIVE = 3;

    private final PlanResult result;
    private final Figures best;
    private final MemoBlocks memo;

    RiskBlocks(PlanResult result) {
        this.result = result;
        this.best = result.chosen();
        this.memo = new MemoBlocks(result);
    }

    Block.Facts facts() {
        List<Block.Fact> facts = new ArrayList<>();
        if (!result.deployment().jobs().isEmpty()) {
            facts.add(new Block.Fact(
                    "Break-even speed",
                    memo.slowest()
                            .map(text -> "The run " + text + ".")
                            .orElse(
                                    result.limits().anyStated()
                                            ? "No speed would meet the limits."
                                            : "None, since no limit is stated.")));
        }
        result.analyses()
                .sensitivity()
                .orElseThrow()
                .foremost(SENSITIVE)
                .forEach(swing -> facts.add(new Block.Fact(swing.label(), SensitivityBlocks.sentence(swing))));
        facts.add(new Block.Fact("Without failures", new SensitivityBlocks(result).withoutFailures()));
        facts.add(new Block.Fact("If it overruns", overrun()));
        return new Block.Facts(facts);
    }

    private String overrun() {
        String daily = "A day more of on-demand nodes costs "
                + Rounding.about(result.reservation().extraDayUsd()) + ".";
        return memo.overrun()
                .map(text -> text + ". " + daily)
                .orElse((best.purchase().parts().reservations().isEmpty()
                                ? ""
                                : "No simulated run outlasts the " + new Wording(result).plans() + ". ")
                        + daily);
    }

    static Block.Table assumptions(List<PageDetails.KeyAssumption> assumptions) {
        return new Block.Table(
                List.of("Assumption", ">Value", "Origin", "As of"),
                assumptions.stream()
                        .map(one -> List.of(
                                one.label(),
                                one.value(),
                                Format.word(one.origin()),
                                one.asOf().map(LocalDate::toString).orElse("")))
                        .toList());
    }
}
