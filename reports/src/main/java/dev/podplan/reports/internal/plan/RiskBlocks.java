package dev.podplan.reports.internal.plan;

import dev.podplan.engine.internal.analysis.Study;
import dev.podplan.engine.internal.billing.CostLine;
import dev.podplan.engine.internal.billing.Tariff;
import dev.podplan.engine.internal.evidence.Setting;
import dev.podplan.engine.internal.plan.Evaluation;
import dev.podplan.engine.internal.plan.PlanResult;
import dev.podplan.engine.internal.scenario.Scenario;
import dev.podplan.engine.internal.simulation.Assumption;
import dev.podplan.engine.internal.units.Format;
import dev.podplan.engine.internal.units.Money;
import dev.podplan.reports.internal.document.Block;
import dev.podplan.reports.internal.document.Rounding;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** What the sign-off says could go wrong, and the assumptions that it leans on most. */
final class RiskBlocks {
    private static final int SENSITIVE = 3;
    private static final int ASSUMPTIONS = 6;

    private final Study study;
    private final PlanResult result;
    private final Scenario scenario;
    private final Evaluation best;
    private final MemoBlocks memo;

    RiskBlocks(Study study, MemoBlocks memo) {
        this.study = study;
        this.result = study.result();
        this.scenario = result.scenario();
        this.best = result.best();
        this.memo = memo;
    }

    Block.Facts facts() {
        List<Block.Fact> facts = new ArrayList<>();
        if (!best.config().trainingJobs().isEmpty()) {
            facts.add(new Block.Fact(
                    "Break-even speed",
                    memo.slowest()
                            .map(text -> "The run " + text + ".")
                            .orElse(
                                    scenario.limits().anyStated()
                                            ? "No speed would meet the limits."
                                            : "None, since no limit is stated.")));
        }
        study.sensitivity()
                .foremost(SENSITIVE, best)
                .forEach(swing -> facts.add(new Block.Fact(swing.label(), SensitivityBlocks.sentence(swing))));
        facts.add(new Block.Fact("Without failures", new SensitivityBlocks(study).withoutFailures()));
        facts.add(new Block.Fact("If it overruns", overrun()));
        return new Block.Facts(facts);
    }

    private String overrun() {
        Tariff tariff = best.model().tariff();
        double day = 24
                * best.config().heldNodes()
                * (1 + tariff.taxShare())
                * tariff.hourly().getOrDefault(CostLine.ON_DEMAND, Money.ZERO).usd();
        String daily = "A day more of on-demand nodes costs " + Rounding.about(day) + ".";
        return memo.overrun()
                .map(text -> text + ". " + daily)
                .orElse((best.purchase().reservations().isEmpty() ? "" : "No simulated run outlasts the plan. ")
                        + daily);
    }

    /** Those that move the answer most, then the fee, the failure rate and the price of nodes. */
    Block.Table assumptions() {
        List<Setting> all = Evidence.of(result);
        Map<String, String> wanted = new LinkedHashMap<>();
        study.sensitivity().foremost(SENSITIVE, best).forEach(swing -> wanted.put(swing.key(), swing.label()));
        wanted.putIfAbsent(
                "purchase.upfront", "Reservation fee" + (scenario.accounting().taxShare() > 0 ? ", before tax" : ""));
        wanted.putIfAbsent("prices.on_demand", "On-demand price");
        wanted.putIfAbsent(Assumption.RATE.path(), "Failures per 1000 node-days");
        study.sensitivity().swings().forEach(swing -> wanted.putIfAbsent(swing.key(), swing.label()));
        List<List<String>> rows = wanted.entrySet().stream()
                .flatMap(entry -> all.stream()
                        // One of several measured points has its number in its key.
                        .filter(setting -> setting.key()
                                .replaceFirst("\\.measured\\.\\d+\\.", ".measured.")
                                .equals(entry.getKey()))
                        .filter(setting -> setting.key().equals(entry.getKey()) || isAtPlannedSize(setting, all))
                        .limit(1)
                        .map(setting -> List.of(
                                entry.getValue(),
                                readable(setting),
                                Format.word(setting.origin()),
                                Objects.toString(setting.asOf(), ""))))
                .limit(ASSUMPTIONS)
                .toList();
        return new Block.Table(List.of("Assumption", ">Value", "Origin", "As of"), rows);
    }

    private boolean isAtPlannedSize(Setting stepTime, List<Setting> all) {
        String key = stepTime.key().replaceFirst("step_time$", "nodes");
        return best.config().jobs().stream()
                .filter(job -> job.job().name().equals(stepTime.path().get(1)))
                .anyMatch(job -> all.stream()
                        .anyMatch(nodes ->
                                nodes.key().equals(key) && nodes.value().equals(Integer.toString(job.nodes()))));
    }

    private String readable(Setting setting) {
        if (setting.key().equals("purchase.upfront")) {
            double fee = best.purchase().upfront().usd();
            return best.purchase().quoted() ? Format.cents(fee) : Format.dollars(fee);
        }
        boolean hourly =
                setting.path().get(0).equals("prices") && !setting.key().equals("prices.storage");
        return setting.value().replace("..", " to ")
                + (hourly && !setting.value().contains("/") ? "/h" : "");
    }
}
