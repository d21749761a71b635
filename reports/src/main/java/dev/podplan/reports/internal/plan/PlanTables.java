package dev.podplan.reports.internal.plan;

import dev.podplan.engine.internal.analysis.Advice;
import dev.podplan.engine.internal.plan.Alternative;
import dev.podplan.engine.internal.plan.Evaluation;
import dev.podplan.engine.internal.plan.PlanResult;
import dev.podplan.engine.internal.search.Descriptions;
import dev.podplan.engine.internal.units.Format;
import dev.podplan.reports.internal.document.Block;
import dev.podplan.reports.internal.document.Rounding;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The tables of plans that the terminal and the page share. */
final class PlanTables {
    private final PlanResult result;
    private final boolean limited;

    PlanTables(PlanResult result) {
        this.result = result;
        this.limited = result.scenario().limits().deadline().isPresent();
    }

    Block.Table waysToBuy() {
        List<List<String>> rows = result.alternatives().stream()
                .filter(way -> way.role().isWayToBuy())
                .map(way -> {
                    Evaluation plan = way.evaluation();
                    return List.of(
                            Descriptions.briefPurchase(plan.purchase()),
                            Format.dollars(plan.purchase().upfront().usd()),
                            Format.dollars(plan.cost()),
                            Format.dollars(plan.outcome().costUsd().p90()),
                            plan.assured() ? "assured" : "not assured",
                            way.reason().isNone()
                                    ? (plan.meetsLimits() ? "chosen" : "closest")
                                    : way.reason().brief());
                })
                .toList();
        return new Block.Table(List.of("Ways to buy", ">Up front", ">Mean", ">P90", "Capacity", ""), rows);
    }

    /** At most so many plans of the frontier, those nearest the chosen one. */
    Block.Table frontier(int most) {
        List<Evaluation> all = result.frontier();
        int first = Math.max(0, Math.min(all.size() - most, all.indexOf(result.best()) - most / 2));
        List<Evaluation> shown = all.stream().skip(first).limit(most).toList();
        boolean oneSite = shown.stream()
                .allMatch(plan -> plan.plan()
                        .site()
                        .label()
                        .equals(result.best().plan().site().label()));
        return plans(
                "Cost against time",
                shown,
                plan -> oneSite
                        ? Format.count(plan.config().nodes(), "node")
                        : Descriptions.size(plan.plan().site(), plan.config().nodes()));
    }

    /** The best plan of each site that was searched. */
    Block.Table sites() {
        Stream<Evaluation> others = result.alternatives().stream()
                .filter(other -> other.role() == Alternative.Role.OTHER_SITE)
                .map(Alternative::evaluation);
        return plans(
                "Best of each",
                Stream.concat(Stream.of(result.best()), others).toList(),
                plan -> plan.config().nodes() + " × " + plan.plan().site().label());
    }

    private Block.Table plans(String title, List<Evaluation> plans, Function<Evaluation, String> name) {
        List<List<String>> rows = plans.stream()
                .map(plan -> List.of(
                        name.apply(plan),
                        Descriptions.briefPurchase(plan.purchase()),
                        Format.dollars(plan.cost()),
                        Format.hours(plan.hours()),
                        limited ? Format.percent(plan.outcome().onTime()) : "",
                        plan.equals(result.best())
                                ? (plan.meetsLimits() ? "chosen" : "closest")
                                : Descriptions.whyLost(result.scenario(), plan, result.best())
                                        .brief()))
                .toList();
        return new Block.Table(List.of(title, "", ">Mean", ">Takes", limited ? ">On time" : "", ""), rows);
    }

    Block.Table verdicts() {
        return new Block.Table(
                List.of("Offering", ">Fee", ">Mean cost", "Verdict", "Why"),
                result.verdicts().stream()
                        .map(verdict -> List.of(
                                verdict.offering().id(),
                                verdict.offering()
                                        .fee()
                                        .filter(fee ->
                                                verdict.offering().currency().equalsIgnoreCase("USD"))
                                        .map(fee -> Format.cents(fee.usd()))
                                        .orElse(""),
                                verdict.evaluation()
                                        .map(plan -> Format.dollars(plan.cost()))
                                        .orElse(""),
                                Format.word(verdict.kind()),
                                verdict.reason()))
                        .toList());
    }

    static Block.Table advice(List<Advice> advice) {
        return new Block.Table(
                List.of("What would save money", ">Saves", "With --set"),
                advice.stream()
                        .map(one -> List.of(
                                one.change(),
                                Rounding.about(one.savesUsd()),
                                one.settings().stream().map(Shell::word).collect(Collectors.joining(" "))))
                        .toList());
    }
}
