package dev.podplan.reports.internal.plan;

import dev.podplan.engine.internal.analysis.Advice;
import dev.podplan.engine.internal.analysis.Margins;
import dev.podplan.engine.internal.plan.Alternative;
import dev.podplan.engine.internal.plan.Evaluation;
import dev.podplan.engine.internal.plan.PlanResult;
import dev.podplan.engine.internal.plan.Question;
import dev.podplan.engine.internal.scenario.Exclusion;
import dev.podplan.engine.internal.units.Format;
import dev.podplan.reports.internal.document.Block;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** A result on one screen, the decision first. */
final class Summary {
    private static final int FRONTIER_ROWS = 5;

    private final PlanResult result;
    private final Evaluation best;
    private final Wording words;
    private final PlanTables tables;

    Summary(PlanResult result) {
        this.result = result;
        this.best = result.best();
        this.words = new Wording(result);
        this.tables = new PlanTables(result);
    }

    List<Block> blocks(Supplier<Margins> memo, Optional<List<Advice>> advice) {
        List<Block> blocks = new ArrayList<>(List.of(words.lead(), new Block.Facts(facts())));
        if (!result.verdicts().isEmpty()) {
            blocks.add(tables.verdicts());
        }
        if (result.alternatives().stream()
                        .filter(way -> way.role().isWayToBuy())
                        .count()
                > 1) {
            blocks.add(tables.waysToBuy());
        }
        if (result.alternative(Alternative.Role.OTHER_SITE).isPresent()) {
            blocks.add(tables.sites());
        }
        if (result.question() == Question.RESERVE) {
            blocks.addAll(memo(new MemoBlocks(result, memo.get())));
        } else if (result.frontier().size() > 1) {
            blocks.add(tables.frontier(result.scenario().sites().size() > 1 ? FRONTIER_ROWS - 2 : FRONTIER_ROWS));
        }
        advice.ifPresent(changes -> blocks.add(
                changes.isEmpty()
                        ? new Block.Paragraph("None of the changes tried would save money.")
                        : PlanTables.advice(changes)));
        blocks.add(new Block.Footnote(footnote()));
        return blocks;
    }

    private List<Block.Fact> facts() {
        List<Block.Fact> facts = new ArrayList<>();
        BiConsumer<String, String> add = (label, value) -> facts.add(new Block.Fact(label, value));
        add.accept("Cost", words.cost());
        add.accept(
                "Bill",
                words.bill().entrySet().stream()
                        .map(line -> words.money(line.getValue()) + " "
                                + line.getKey()
                                        .key()
                                        .replace("on_demand", "on-demand")
                                        .replace('_', ' '))
                        .collect(Collectors.joining(" + ")));
        words.upfront().ifPresent(text -> add.accept("Up front", text));
        words.owned().ifPresent(text -> add.accept("Owned", text));
        add.accept("Finish", words.finish());
        words.limits().ifPresent(text -> add.accept("Chances", text));
        add.accept("Run", best.plan().site().platform().label() + "; " + words.runs());
        best.config().storage().ifPresent(storage -> add.accept("Storage", storage.describe()));
        best.config().jobs().forEach(job -> add.accept(job.job().name(), words.job(job)));
        return facts;
    }

    private List<Block> memo(MemoBlocks memo) {
        List<Block> blocks = new ArrayList<>();
        if (!memo.facts().isEmpty()) {
            blocks.add(new Block.Facts(memo.facts()));
        }
        if (!memo.commands().isEmpty()) {
            blocks.add(new Block.Heading("Check before paying"));
            blocks.add(new Block.Bullets(memo.checks()));
            blocks.add(new Block.Heading(
                    best.purchase().quoted()
                            ? "To buy it, run this yourself (it cannot be undone)"
                            : "To get a quote, run"));
            blocks.add(new Block.Code(String.join("\n", memo.commands())));
        }
        return blocks;
    }

    private String footnote() {
        List<String> sentences = new ArrayList<>();
        Exclusion.lastForMemory(result.excluded())
                .filter(left -> result.scenario().sites().size() == 1)
                .ifPresent(left -> sentences.add(left.what() + " would lack the memory."));
        if (!words.notIncluded().isEmpty()) {
            sentences.add("Not included: " + String.join(", ", words.notIncluded()) + ".");
        }
        sentences.add(Format.count(best.outcome().runs(), "run") + ", seed "
                + result.scenario().seed() + ". --out DIR writes the full report.");
        return String.join(" ", sentences);
    }
}
