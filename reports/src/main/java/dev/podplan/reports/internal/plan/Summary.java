package dev.podplan.reports.internal.plan;

import dev.podplan.engine.internal.result.Alternative;
import dev.podplan.engine.internal.result.Analyses;
import dev.podplan.engine.internal.result.Analysis;
import dev.podplan.engine.internal.result.Figures;
import dev.podplan.engine.internal.result.LeftOut;
import dev.podplan.engine.internal.result.PlanResult;
import dev.podplan.engine.internal.result.Question;
import dev.podplan.engine.internal.units.Format;
import dev.podplan.reports.internal.document.Block;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;

/** A result on one screen, the decision first. */
final class Summary {
    /** The decision, and the facts that qualify it. */
    static final int HEADLINE = 2;

    private static final int FRONTIER_ROWS = 3;
    private static final int ORDER_ROWS = 8;

    private static final int MOST_VERDICTS = 40;

    private final PlanResult result;
    private final Figures best;
    private final Wording words;
    private final PlanTables tables;

    /** A programme's table of jobs takes the room of the tables of other plans. */
    private final boolean inBrief;

    Summary(PlanResult result) {
        this.result = result;
        this.best = result.chosen();
        this.words = new Wording(result);
        this.tables = new PlanTables(result);
        this.inBrief = result.programme().isPresent() && result.question() != Question.RESERVE;
    }

    List<Block> blocks() {
        List<Block> blocks = new ArrayList<>(List.of(words.lead()));
        blocks.add(new Block.Facts(terms()));
        blocks.add(new Block.Facts(engineering()));
        result.programme()
                .ifPresent(programme ->
                        blocks.add(new ProgrammeBlocks(result, programme).jobs(ProgrammeBlocks.SCREEN_ROWS)));
        blocks.addAll(new HeldBlocks(result).summary());
        if (!result.verdicts().isEmpty()) {
            blocks.addAll(tables.verdicts(MOST_VERDICTS));
        }
        if (!inBrief && tables.ways().size() > 1) {
            blocks.add(tables.waysToBuy());
        }
        if (result.alternative(Alternative.Role.OTHER_SITE).isPresent()) {
            blocks.add(tables.sites());
        }
        if (result.question() == Question.RESERVE) {
            List<Block.Fact> memo = new MemoBlocks(result).facts();
            if (!memo.isEmpty()) {
                blocks.add(new Block.Facts(memo));
            }
        } else if (!inBrief && result.frontier().size() > 1) {
            blocks.add(tables.frontier(FRONTIER_ROWS));
        }
        blocks.addAll(nextSteps());
        Analyses analyses = result.analyses();
        if (analyses.asked().contains(Analysis.PAYMENTS)) {
            blocks.addAll(new PaymentTables(result).byLine());
        }
        if (analyses.asked().contains(Analysis.ADVICE)) {
            blocks.add(PlanTables.advice(analyses.advice().orElseThrow()));
        }
        if (analyses.asked().contains(Analysis.SENSITIVITY)) {
            blocks.addAll(new SensitivityBlocks(result).summary());
        }
        blocks.add(new Block.Footnote(footnote()));
        return blocks;
    }

    private List<Block.Fact> terms() {
        List<Block.Fact> facts = new ArrayList<>();
        BiConsumer<String, Optional<String>> add =
                (label, value) -> value.ifPresent(text -> facts.add(new Block.Fact(label, text)));
        Prerequisites first = new Prerequisites(result);
        add.accept("Only if", words.conditions());
        add.accept("Chances", words.limits());
        add.accept("Cost", Optional.of(words.cost()));
        add.accept("Up front", new Fees(result).upfront());
        add.accept("Owned", new Fees(result).owned());
        add.accept("Finish", Optional.of(words.finish()));
        add.accept(
                "Pilot",
                first.pilot()
                        .map(text -> text + " Afterwards, plan the output of: "
                                + first.pilotCommand().orElseThrow()));
        return facts;
    }

    private List<Block.Fact> engineering() {
        List<Block.Fact> facts = new ArrayList<>();
        BiConsumer<String, String> add = (label, value) -> facts.add(new Block.Fact(label, value));
        add.accept("Bill", words.bill());
        add.accept("Run", result.deployment().platformLabel() + "; " + words.runs());
        words.fieldFactor().ifPresent(text -> add.accept("Real run", text));
        result.deployment().storage().ifPresent(storage -> add.accept("Storage", storage.describe()));
        facts.addAll(result.programme()
                .map(programme -> new ProgrammeBlocks(result, programme).facts())
                .orElseGet(words::jobs));
        if (inBrief) {
            facts.addAll(tables.othersInBrief(FRONTIER_ROWS));
        }
        return facts;
    }

    /** How to get a quote, and how to buy several things; and from {@code reserve}, what to check and how to buy one. */
    private List<Block> nextSteps() {
        NextSteps next = new NextSteps(result);
        boolean reserve = result.question() == Question.RESERVE;
        if (next.commands().isEmpty()
                || result.question() == Question.SIMULATE
                || (!reserve && best.purchase().quoted() && result.steps().size() == 1)) {
            return List.of();
        }
        if (inBrief && result.steps().size() > 1) {
            return List.of(new Block.Paragraph("podplan reserve gives the order of buying, and its commands."));
        }
        List<Block> blocks = new ArrayList<>();
        if (reserve) {
            blocks.add(new Block.Heading("Check before paying"));
            blocks.add(new Block.Bullets(next.checks()));
        }
        blocks.addAll(next.order(ORDER_ROWS));
        String fallback =
                new Prerequisites(result).fallback().map(text -> text + " ").orElse("");
        blocks.add(next.oneAtATime()
                .<Block>map(text -> new Block.Paragraph(fallback + text))
                .orElse(
                        best.purchase().quoted()
                                ? new Block.Heading("To buy it, run this yourself (it cannot be undone)")
                                : new Block.Paragraph(fallback + "To get a quote, run:")));
        blocks.addAll(next.commands());
        return blocks;
    }

    private String footnote() {
        List<String> sentences = new ArrayList<>();
        LeftOut.lastForMemory(result.leftOut())
                .filter(left -> result.sites() == 1)
                .ifPresent(left -> sentences.add(left.what() + " would lack the memory."));
        if (!result.notIncluded().isEmpty()) {
            sentences.add("Not included: " + String.join(", ", result.notIncluded()) + ".");
        }
        sentences.add(
                Format.count(result.runs(), "run") + ", seed " + result.seed() + ". --out DIR writes the full report.");
        return String.join(" ", sentences);
    }
}
