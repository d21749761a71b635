package dev.podplan.serve.internal;

import dev.podplan.engine.internal.result.Alternative;
import dev.podplan.engine.internal.result.PlanResult;
import dev.podplan.reports.internal.document.Block;
import dev.podplan.reports.internal.document.Chart;
import dev.podplan.reports.internal.plan.PlanBrief;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The report's frontier, taken apart so that each plan can be chosen.
 *
 * @param blocks all but the table
 * @param current the place of the plan that is on the screen
 */
record Frontier(List<Block> blocks, Block.Table table, List<Alternative> plans, int current) {
    static Optional<Frontier> of(Answers.Shown shown) {
        PlanResult result = shown.best().result();
        List<Block> blocks = new PlanBrief(result).frontier();
        int chosen =
                result.frontier().stream().map(Alternative::chosen).toList().indexOf(true);
        return blocks.stream()
                .filter(Block.Table.class::isInstance)
                .findFirst()
                .map(table -> new Frontier(
                        blocks.stream().filter(block -> !block.equals(table)).toList(),
                        (Block.Table) table,
                        result.frontier(),
                        shown.point().orElse(chosen)));
    }

    /** The tip of a plan's mark in the chart, by which the page's script finds that mark. No two plans cost the same. */
    String tip(int place) {
        return blocks.stream()
                .flatMap(block -> block instanceof Block.Figure figure && figure.chart() instanceof Chart.Plot plot
                        ? plot.series().stream()
                        : Stream.empty())
                .flatMap(series -> series.points().stream())
                .filter(point -> point.y() == plans.get(place).figures().meanCost())
                .map(Chart.Point::tip)
                .findFirst()
                .orElse("");
    }
}
