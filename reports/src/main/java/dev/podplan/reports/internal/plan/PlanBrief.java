package dev.podplan.reports.internal.plan;

import dev.podplan.engine.internal.evidence.Warning;
import dev.podplan.engine.internal.result.AffordResult;
import dev.podplan.engine.internal.result.Analysis;
import dev.podplan.engine.internal.result.PlanResult;
import dev.podplan.reports.internal.document.Block;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The parts of the report that a meeting looks at. They need a result with {@link Analysis#SPREAD}, and no costlier analysis. */
public record PlanBrief(PlanResult result) {
    private static final int MOST_VERDICTS = 20;

    /** How much fits, which comes before the plan for that much. */
    public static List<Block> affordable(AffordResult result) {
        return new AffordReport(result).leads().toList();
    }

    /** What the terminal opens with, and after its first sentence the sign-off's figures to decide on. */
    public List<Block> decision() {
        List<Block> blocks = new ArrayList<>(new Summary(result).blocks().subList(0, Summary.HEADLINE));
        if (!result.givenUp()) {
            blocks.add(1, new SignOffRequest(result).highlights());
        }
        return blocks;
    }

    public List<Block> purchases() {
        PlanTables tables = new PlanTables(result);
        Sections page = new Sections();
        if (!tables.ways().isEmpty() && !result.givenUp()) {
            // The heading takes over the table's title.
            Block.Table ways = tables.waysToBuy();
            page.add(
                    ways.header(0),
                    new Block.Table(
                            Stream.concat(Stream.of(""), ways.headers().stream().skip(1))
                                    .toList(),
                            ways.rows()));
        }
        if (!result.verdicts().isEmpty()) {
            page.add("The offerings", tables.verdicts(MOST_VERDICTS));
        }
        return page.blocks();
    }

    /** Its table has a row for each plan of the frontier, in order. Empty where there is no choice. */
    public List<Block> frontier() {
        return result.givenUp() ? List.of() : ChoiceBlocks.frontier(result);
    }

    /** Empty but for a programme. */
    public List<Block> schedule() {
        Sections page = new Sections();
        result.programme()
                .filter(programme -> !result.givenUp())
                .ifPresent(programme -> page.add("The schedule", new ProgrammeBlocks(result, programme).page()));
        return page.blocks();
    }

    /** The charts of cost and finish, whose figures the decision has given. */
    public List<Block> spread() {
        Sections page = new Sections();
        result.analyses()
                .page()
                .ifPresent(details -> page.add(
                        "How sure the figures are",
                        new OutcomeBlocks(result)
                                .spread(details).stream()
                                        .filter(Block.Figure.class::isInstance)
                                        .toList()));
        return page.blocks();
    }

    public List<Block> config() {
        return List.of(new Block.Heading("How it runs"), new Block.Facts(new PlanPage(result).config()));
    }

    public List<Block> warnings() {
        return List.of(new Block.Bullets(
                result.warnings().stream().map(Warning::message).toList()));
    }
}
