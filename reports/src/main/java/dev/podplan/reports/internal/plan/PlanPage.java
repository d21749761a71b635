package dev.podplan.reports.internal.plan;

import dev.podplan.engine.internal.analysis.Study;
import dev.podplan.engine.internal.hardware.Instance;
import dev.podplan.engine.internal.plan.Evaluation;
import dev.podplan.engine.internal.plan.JobPlan;
import dev.podplan.engine.internal.plan.PlanResult;
import dev.podplan.engine.internal.search.Descriptions;
import dev.podplan.engine.internal.throughput.Machine;
import dev.podplan.engine.internal.throughput.Memory;
import dev.podplan.engine.internal.throughput.Prediction;
import dev.podplan.engine.internal.throughput.SpeedModel;
import dev.podplan.engine.internal.units.DataSize;
import dev.podplan.engine.internal.units.Format;
import dev.podplan.reports.internal.document.Block;
import dev.podplan.reports.internal.document.Chart;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/** The page of a result: the sign-off, then the evidence for it. */
final class PlanPage {
    private static final int MOST_MEMORY_BARS = 8;

    private final Study study;
    private final PlanResult result;
    private final Evaluation best;

    PlanPage(Study study) {
        this.study = study;
        this.result = study.result();
        this.best = result.best();
    }

    List<Block> blocks() {
        Approval approval = new Approval(result);
        SignOff signOff = new SignOff(study, approval);
        Sections page = new Sections();
        page.add(signOff.blocks());
        page.add(List.of(new Block.PageBreak()));
        if (!signOff.furtherWarnings().isEmpty()) {
            page.add("More warnings", new Block.Bullets(signOff.furtherWarnings()));
        }
        if (!result.verdicts().isEmpty()) {
            page.add("The offerings", new PlanTables(result).verdicts());
        }
        if (study.result().best().givenUp()) {
            page.add("How it runs", new Block.Facts(config()));
            page.add("Where the hours go", new OutcomeBlocks(result).hours());
        } else {
            evidence(page, approval);
        }
        page.add("Left out of the search", ChoiceBlocks.excluded(result));
        page.add("Every assumption", assumptions());
        return page.blocks();
    }

    private void evidence(Sections page, Approval approval) {
        OutcomeBlocks outcome = new OutcomeBlocks(result);
        CurveBlocks curves = new CurveBlocks(study);
        page.add("The purchase", purchase());
        page.add("How it runs", new Block.Facts(config()));
        if (best.config().jobs().size() > SignOffTables.JOBS) {
            page.add(List.of(new SignOffTables(result, approval).jobs(Integer.MAX_VALUE)));
        }
        page.add("Cost against time", ChoiceBlocks.frontier(result));
        page.add("How sure the figures are", outcome.spread());
        page.add("Where the dollars go", outcome.bill());
        page.add("Where the hours go", outcome.hours());
        page.add("Simulated runs", new TimelineBlocks(result).blocks());
        page.add("How long to reserve", curves.lengths());
        page.add("How often to save", curves.intervals());
        page.add("What moves the answer", new SensitivityBlocks(study).page());
        page.add("GPU memory", memory());
        page.add(
                "Advice",
                study.advice().isEmpty()
                        ? new Block.Paragraph("None of the changes tried would save money.")
                        : PlanTables.advice(study.advice()));
        if (result.alternatives().size() > 1) {
            page.add(
                    "All alternatives",
                    ChoiceBlocks.alternatives(result, ChoiceBlocks.distinct(result.alternatives().stream())));
        }
    }

    private List<Block> purchase() {
        Wording words = new Wording(result);
        MemoBlocks memo = new MemoBlocks(result, study.memo());
        List<Block.Fact> facts = new ArrayList<>();
        facts.add(new Block.Fact("Nodes", words.cluster() + ", " + Descriptions.purchase(best.purchase())));
        words.upfront().ifPresent(text -> facts.add(new Block.Fact("Up front", text)));
        words.owned().ifPresent(text -> facts.add(new Block.Fact("Owned", text)));
        facts.addAll(memo.facts());
        List<Block> blocks = new ArrayList<>(List.of(new Block.Facts(facts)));
        if (!memo.commands().isEmpty()) {
            blocks.add(new Block.Paragraph(
                    best.purchase().quoted()
                            ? "podplan buys nothing. To buy it, run this yourself; it cannot be undone."
                            : "To get a quote, which commits you to nothing, run:"));
            blocks.add(new Block.Code(String.join("\n", memo.commands())));
        }
        return blocks;
    }

    private List<Block.Fact> config() {
        Wording words = new Wording(result);
        List<Block.Fact> facts = new ArrayList<>();
        facts.add(new Block.Fact("Platform", best.plan().site().platform().label()));
        facts.add(new Block.Fact("Run", words.runs()));
        best.config().storage().ifPresent(storage -> facts.add(new Block.Fact("Storage", storage.describe())));
        best.config().jobs().forEach(job -> facts.add(new Block.Fact(job.job().name(), words.job(job))));
        return facts;
    }

    private List<Block> memory() {
        Instance instance = best.plan().site().instance();
        List<Chart.Bar> bars = best.config().trainingJobs().stream()
                .filter(job -> job.speed().peakMemory().isPresent())
                .limit(MOST_MEMORY_BARS)
                .map(job -> memoryBar(job, instance))
                .toList();
        if (bars.isEmpty()) {
            return List.of();
        }
        double usable = Machine.of(instance, 1).usableMemory().gib();
        return List.of(
                new Block.Paragraph("The fullest GPU at its peak, as estimated: "
                        + bars.stream()
                                .map(bar -> bar.label() + " " + bar.note())
                                .collect(Collectors.joining(", "))
                        + ". A job can fill " + Format.number(usable) + " GiB; the driver takes the rest."),
                new Block.Figure(new Chart.Bars(
                        "Peak memory of one GPU",
                        new Chart.Axis("GiB", Chart.Scale.FROM_ZERO, Format::number),
                        bars,
                        List.of(new Chart.Rule("Usable", true, usable)))));
    }

    private static Chart.Bar memoryBar(JobPlan.Train job, Instance instance) {
        DataSize peak = job.speed().peakMemory().orElseThrow();
        Map<String, Double> parts = SpeedModel.estimate(job.job().training(), instance, job.nodes(), 0)
                .prediction()
                .map(Prediction::memory)
                .filter(memory -> memory.peak().equals(peak))
                .map(Memory::parts)
                .orElse(Map.of("peak", peak.bytes()));
        List<Chart.Span> spans = new ArrayList<>();
        parts.forEach((name, bytes) -> {
            double from = spans.isEmpty() ? 0 : spans.get(spans.size() - 1).to();
            double gib = bytes / DataSize.GIB;
            if (gib > 0) {
                spans.add(new Chart.Span(name, from, from + gib, name + ": " + Format.number(gib) + " GiB"));
            }
        });
        return new Chart.Bar(job.job().name(), spans, Format.number(peak.gib()) + " GiB");
    }

    private Block.Table assumptions() {
        return new Block.Table(
                List.of("Key", "Value", "Origin", "As of", "Source"),
                Evidence.of(result).stream()
                        .map(setting -> List.of(
                                setting.key(),
                                setting.value(),
                                Format.word(setting.origin()),
                                Objects.toString(setting.asOf(), ""),
                                setting.source()))
                        .toList());
    }
}
