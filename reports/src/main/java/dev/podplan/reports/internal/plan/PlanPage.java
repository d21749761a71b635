package dev.podplan.reports.internal.plan;

import dev.podplan.engine.internal.evidence.Warning;
import dev.podplan.engine.internal.result.Alternative;
import dev.podplan.engine.internal.result.Figures;
import dev.podplan.engine.internal.result.PageDetails;
import dev.podplan.engine.internal.result.PlanResult;
import dev.podplan.engine.internal.units.Format;
import dev.podplan.reports.internal.document.Block;
import dev.podplan.reports.internal.document.Chart;
import dev.podplan.reports.internal.document.Version;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;

/** The page of a result: the sign-off, then the evidence for it. */
final class PlanPage {

    private final PlanResult result;
    private final Figures best;

    PlanPage(PlanResult result) {
        this.result = result;
        this.best = result.chosen();
    }

    List<Block> blocks() {
        Sections page = new Sections();
        page.add(new SignOff(result).blocks());
        page.add(List.of(new Block.PageBreak()));
        if (!result.warnings().isEmpty()) {
            page.add(
                    "Warnings",
                    new Block.Bullets(
                            result.warnings().stream().map(Warning::message).toList()));
        }
        if (!result.verdicts().isEmpty()) {
            page.add("The offerings", PlanTables.verdicts(result.verdicts()));
        }
        if (result.givenUp()) {
            page.add("How it runs", new Block.Facts(config()));
            page.add("Where the hours go", new OutcomeBlocks(result).hours());
        } else {
            evidence(page, result.analyses().page().orElseThrow());
        }
        page.add("Left out of the search", ChoiceBlocks.excluded(result));
        page.add("Every assumption", assumptions());
        page.add(List.of(new Block.Footnote("podplan " + Version.NUMBER + " " + Format.word(result.question())
                + "; seed " + result.seed() + "; input hash " + result.inputHash()
                + ". To repeat these figures offline, run: podplan simulate plan.yaml")));
        return page.blocks();
    }

    private void evidence(Sections page, PageDetails details) {
        OutcomeBlocks outcome = new OutcomeBlocks(result);
        CurveBlocks curves = new CurveBlocks(result);
        page.add("The purchase", purchase());
        page.add("Check before paying", new Block.Bullets(new NextSteps(result).checks()));
        result.programme()
                .ifPresent(programme -> page.add("The schedule", new ProgrammeBlocks(result, programme).page()));
        page.add("The pieces in time", new HeldBlocks(result).page());
        page.add("How it runs", new Block.Facts(config()));
        if (result.programme().isEmpty()) {
            page.add(List.of(new DetailTables(result).jobs()));
        }
        page.add("Cost against time", ChoiceBlocks.frontier(result));
        page.add("How sure the figures are", outcome.spread(details));
        page.add("Where the dollars go", outcome.bill());
        if (result.payments().size() > 1) {
            page.add("Payments by month", new PaymentTables(result).byLine());
        }
        page.add("Where the hours go", outcome.hours());
        details.timeline()
                .ifPresent(timeline -> page.add("Simulated runs", new TimelineBlocks(result, timeline).blocks()));
        page.add("How long to reserve", curves.lengths());
        page.add("How often to save", curves.intervals());
        page.add("What moves the answer", new SensitivityBlocks(result).page());
        page.add("GPU memory", memory(details.memory()));
        page.add("Advice", PlanTables.advice(result.analyses().advice().orElseThrow()));
        if (result.alternatives().size() > 1) {
            page.add(
                    "All alternatives", ChoiceBlocks.alternatives(result, Alternative.distinct(result.alternatives())));
        }
    }

    private List<Block> purchase() {
        Wording words = new Wording(result);
        NextSteps next = new NextSteps(result);
        List<Block.Fact> facts = new ArrayList<>();
        facts.add(
                new Block.Fact("Nodes", words.cluster() + ", " + best.purchase().description()));
        new Fees(result).upfront().ifPresent(text -> facts.add(new Block.Fact("Up front", text)));
        new Fees(result).owned().ifPresent(text -> facts.add(new Block.Fact("Owned", text)));
        if (!result.notIncluded().isEmpty()) {
            facts.add(new Block.Fact("Not included", String.join(", ", result.notIncluded())));
        }
        facts.addAll(new MemoBlocks(result).facts());
        List<Block> blocks = new ArrayList<>(List.of(new Block.Facts(facts)));
        blocks.addAll(new Prerequisites(result).pilotBlocks());
        new Prerequisites(result).fallback().map(Block.Paragraph::new).ifPresent(blocks::add);
        blocks.addAll(next.order(Integer.MAX_VALUE));
        if (!next.commands().isEmpty()) {
            blocks.add(new Block.Paragraph(next.oneAtATime()
                    .map(text -> "podplan buys nothing. " + text)
                    .orElse(
                            best.purchase().quoted()
                                    ? "podplan buys nothing. To buy it, run this yourself; it cannot be undone."
                                    : "To get a quote, which commits you to nothing, run:")));
            blocks.addAll(next.commands());
        }
        return blocks;
    }

    List<Block.Fact> config() {
        Wording words = new Wording(result);
        List<Block.Fact> facts = new ArrayList<>();
        facts.add(new Block.Fact("Platform", result.deployment().platformLabel()));
        facts.add(new Block.Fact("Run", words.runs()));
        words.fieldFactor().ifPresent(text -> facts.add(new Block.Fact("Real run", text)));
        result.deployment().storage().ifPresent(storage -> facts.add(new Block.Fact("Storage", storage.describe())));
        facts.addAll(words.jobs());
        return facts;
    }

    private static List<Block> memory(List<PageDetails.PeakMemory> jobs) {
        if (jobs.isEmpty()) {
            return List.of();
        }
        List<Chart.Bar> bars = jobs.stream().map(PlanPage::memoryBar).toList();
        double usable = jobs.get(0).usable().gib();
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

    private static Chart.Bar memoryBar(PageDetails.PeakMemory job) {
        List<Chart.Span> spans = new ArrayList<>();
        double from = 0;
        for (PageDetails.MemoryPart part : job.parts()) {
            double gib = part.size().gib();
            spans.add(new Chart.Span(part.name(), from, from + gib, part.name() + ": " + Format.number(gib) + " GiB"));
            from += gib;
        }
        return new Chart.Bar(job.job(), spans, Format.number(job.peak().gib()) + " GiB");
    }

    private Block.Table assumptions() {
        return new Block.Table(
                List.of("Key", "Value", "Origin", "As of", "Source"),
                result.evidence().stream()
                        .map(setting -> List.of(
                                setting.key(),
                                setting.value(),
                                Format.word(setting.origin()),
                                Objects.toString(setting.asOf(), ""),
                                setting.source()))
                        .toList());
    }
}
