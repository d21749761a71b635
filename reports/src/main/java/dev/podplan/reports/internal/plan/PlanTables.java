package dev.podplan.reports.internal.plan;

import dev.podplan.engine.internal.result.Advice;
import dev.podplan.engine.internal.result.Alternative;
import dev.podplan.engine.internal.result.Descriptions;
import dev.podplan.engine.internal.result.Figures;
import dev.podplan.engine.internal.result.PlanOutline;
import dev.podplan.engine.internal.result.PlanResult;
import dev.podplan.engine.internal.result.Verdict;
import dev.podplan.engine.internal.units.Format;
import dev.podplan.reports.internal.document.Block;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The tables of plans that the terminal and the page share. */
final class PlanTables {
    private final PlanResult result;
    private final boolean limited;

    PlanTables(PlanResult result) {
        this.result = result;
        this.limited = result.limits().deadline().isPresent();
    }

    List<Alternative> ways() {
        return result.alternatives().stream()
                .filter(way -> way.role().isWayToBuy())
                .toList();
    }

    Block.Table waysToBuy() {
        List<List<String>> rows = ways().stream()
                .map(way -> {
                    Figures plan = way.figures();
                    return List.of(
                            plan.purchase().brief() + ChoiceBlocks.twin(plan, ways()),
                            plan.purchase().upfrontInBrief(),
                            Format.about(plan.meanCost()),
                            Format.about(plan.costUsd().p90()),
                            plan.capacity(),
                            note(way));
                })
                .toList();
        return new Block.Table(List.of("Ways to buy", ">Up front", ">Mean", ">P90", "Capacity", ""), rows);
    }

    /** At most so many plans of the frontier, those nearest the chosen one. */
    Block.Table frontier(int most) {
        List<Alternative> shown = nearestOnFrontier(most);
        return plans("Cost against time", shown, sizeAmong(shown));
    }

    /** The other ways to buy and the other plans of the frontier in a line each, for a screen with no room for tables. */
    List<Block.Fact> othersInBrief(int most) {
        List<Alternative> sizes = nearestOnFrontier(most);
        return Stream.of(
                        new Block.Fact(
                                "Other ways",
                                inBrief(ways(), plan -> plan.purchase().brief())),
                        new Block.Fact(
                                "Other sizes", inBrief(sizes, sizeAmong(sizes).compose(Figures::plan))))
                .filter(fact -> !fact.value().isEmpty())
                .toList();
    }

    /** A plan that costs less than the chosen one, or misses a limit, comes with the reason why it lost. */
    private String inBrief(List<Alternative> plans, Function<Figures, String> name) {
        return plans.stream()
                .filter(other -> !other.chosen())
                .map(other -> {
                    Figures plan = other.figures();
                    boolean justDearer = plan.meetsLimits()
                            && plan.meanCost() > result.chosen().meanCost();
                    return name.apply(plan) + ", " + Format.about(plan.meanCost()) + " in "
                            + Format.hours(plan.meanHours()) + (justDearer ? "" : " (" + note(other) + ")");
                })
                .collect(Collectors.joining("; "));
    }

    private List<Alternative> nearestOnFrontier(int most) {
        List<Alternative> all = result.frontier();
        int chosen = all.stream().map(Alternative::chosen).toList().indexOf(true);
        int first = Math.max(0, Math.min(all.size() - most, chosen - most / 2));
        return all.stream().skip(first).limit(most).toList();
    }

    /** The site is named only where the plans differ in it. */
    private Function<PlanOutline, String> sizeAmong(List<Alternative> plans) {
        boolean oneSite = plans.stream()
                .allMatch(other -> other.figures()
                        .plan()
                        .site()
                        .equals(result.chosen().plan().site()));
        return plan -> Descriptions.size(oneSite ? Optional.empty() : plan.site(), plan.nodes());
    }

    /** The best plan of each site that was searched. */
    Block.Table sites() {
        List<Alternative> each = Stream.concat(
                        result.alternatives().stream().filter(Alternative::chosen),
                        result.alternatives().stream().filter(other -> other.role() == Alternative.Role.OTHER_SITE))
                .toList();
        return plans(
                "Best of each", each, plan -> plan.nodes() + " × " + plan.site().orElse(""));
    }

    private Block.Table plans(String title, List<Alternative> plans, Function<PlanOutline, String> name) {
        List<List<String>> rows = plans.stream()
                .map(one -> List.of(
                        name.apply(one.figures().plan()) + ", "
                                + one.figures().purchase().brief(),
                        Format.about(one.figures().meanCost()),
                        Format.hours(one.figures().meanHours()),
                        limited ? one.figures().onTimeInBrief() : "",
                        one.figures().briefConditions(),
                        note(one)))
                .toList();
        return new Block.Table(
                List.of(
                        title,
                        ">Mean",
                        ">Takes",
                        limited ? ">On time (reserved)" : "",
                        plans.stream()
                                        .allMatch(one ->
                                                one.figures().conditions().isEmpty())
                                ? ""
                                : "Needs",
                        ""),
                rows);
    }

    private static String note(Alternative plan) {
        return plan.chosen()
                ? (plan.figures().meetsLimits() ? "chosen" : "closest")
                : plan.reason().brief();
    }

    /** Where there are more offerings than the most, those to buy and the next best, and where to find the rest. */
    List<Block> verdicts(int most) {
        List<Verdict> all = result.verdicts();
        if (all.size() <= most) {
            return List.of(verdicts(all));
        }
        return List.of(
                verdicts(all.stream()
                        .sorted(Comparator.comparing(Verdict::verdict)
                                .thenComparing(verdict -> verdict.meanCostUsd().orElse(Double.POSITIVE_INFINITY)))
                        .limit(most)
                        .toList()),
                new Block.Paragraph("--out DIR and --format json give the verdicts on all "
                        + Format.count(all.size(), "offering") + "."));
    }

    static Block.Table verdicts(List<Verdict> verdicts) {
        return new Block.Table(
                List.of("Offering", ">Quote", ">Mean cost", "Verdict", "Why"),
                verdicts.stream()
                        .map(verdict -> List.of(
                                verdict.id(),
                                verdict.quote()
                                        .map(fee -> Format.dollars(fee.usd()))
                                        .orElse(""),
                                verdict.meanCostUsd().map(Format::about).orElse(""),
                                Format.word(verdict.verdict()),
                                verdict.reason().full()))
                        .toList());
    }

    static Block advice(List<Advice> advice) {
        if (advice.isEmpty()) {
            return new Block.Paragraph("None of the changes tried would save money.");
        }
        return new Block.Table(
                List.of("What would save money", ">Saves", "With --set"),
                advice.stream()
                        .map(one -> List.of(
                                one.change(),
                                Format.about(one.savesUsd()),
                                one.set().stream().map(Shell::word).collect(Collectors.joining(" "))))
                        .toList());
    }
}
