package dev.podplan.reports.internal.tracking;

import dev.podplan.engine.internal.billing.CostLine;
import dev.podplan.engine.internal.evidence.Warning;
import dev.podplan.engine.internal.result.TrackAnswer;
import dev.podplan.engine.internal.result.TrackResult;
import dev.podplan.engine.internal.units.Format;
import dev.podplan.reports.internal.document.Block;
import dev.podplan.reports.internal.document.Header;
import dev.podplan.reports.internal.document.Report;
import dev.podplan.reports.internal.document.Rounding;
import dev.podplan.reports.internal.document.Sheet;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** The report of {@code track}. */
public final class TrackReport implements Report {
    public static final String SCENARIO_FILE = "updated.yaml";

    /** Of the charges that are left out: on the terminal, and on the page. The JSON and the CSV have all. */
    private static final int FEW = 5;

    private static final int MANY = 25;

    private final TrackAnswer answer;
    private final TrackResult result;
    private final TrackWording words;

    public TrackReport(TrackAnswer answer) {
        this.answer = answer;
        this.result = answer.result();
        this.words = new TrackWording(result);
    }

    @Override
    public String title() {
        return result.name() + ", as of " + words.day(result.asOf());
    }

    @Override
    public List<Block> summary() {
        List<Block> blocks = new ArrayList<>(List.of(lead(), facts(), why(), lines()));
        leftOut(FEW).ifPresent(blocks::add);
        blocks.addAll(scenario());
        return blocks;
    }

    @Override
    public List<Block> page() {
        TrackCharts charts = new TrackCharts(result);
        List<Block> blocks = new ArrayList<>(List.of(
                lead(),
                facts(),
                new Block.Heading("Progress"),
                new Block.Figure(charts.burnDown()),
                why(),
                new Block.Heading("Spending"),
                new Block.Figure(charts.spending()),
                lines()));
        leftOut(MANY).ifPresent(blocks::add);
        if (!result.warnings().isEmpty()) {
            blocks.add(new Block.Heading("Warnings"));
            blocks.add(new Block.Bullets(
                    result.warnings().stream().map(Warning::message).toList()));
        }
        if (!scenario().isEmpty()) {
            blocks.add(new Block.Heading(result.finished() ? "For the next plan" : "The updated scenario"));
            blocks.addAll(scenario());
        }
        return blocks;
    }

    @Override
    public TrackDocument json() {
        return new TrackDocument(Header.of("track"), result, answer.scenario());
    }

    @Override
    public List<Sheet> sheets() {
        return List.of(
                Sheet.of(
                        "lines",
                        List.of("line", "planned_usd", "actual_usd", "unbilled_usd"),
                        result.lines(),
                        line -> List.of(line.line().key(), line.plannedUsd(), line.actualUsd(), line.unbilledUsd())),
                new Sheet(
                        "status",
                        List.of(
                                "as_of",
                                "status",
                                "days_behind",
                                "spent_usd",
                                "forecast_usd",
                                "forecast_p90_usd",
                                "over_usd",
                                "finish_p50",
                                "meets_limits"),
                        List.of(List.of(
                                result.asOf(),
                                result.status(),
                                result.daysBehind(),
                                result.spentUsd(),
                                result.forecastUsd().mean(),
                                result.forecastUsd().p90(),
                                result.overUsd(),
                                result.finish().p50(),
                                result.meetsLimits()))),
                Sheet.of(
                        "why",
                        List.of("cause", "days", "usd"),
                        result.why(),
                        part -> List.of(part.cause(), part.days(), part.usd())),
                Sheet.of(
                        "left-out",
                        List.of("service", "usage_type", "reason", "usd"),
                        result.leftOut(),
                        other -> List.of(other.service(), other.usageType(), other.reason(), other.usd())));
    }

    @Override
    public List<Warning> warnings() {
        return result.warnings();
    }

    @Override
    public Map<String, String> files() {
        return answer.scenario().map(text -> Map.of(SCENARIO_FILE, text)).orElse(Map.of());
    }

    private Block lead() {
        return new Block.Lead(words.lead(), words.isGoodNews());
    }

    private Block facts() {
        List<Block.Fact> facts = new ArrayList<>();
        result.decisions()
                .forEach(decision ->
                        facts.add(new Block.Fact(facts.isEmpty() ? "Next" : "Then", words.decision(decision))));
        facts.add(new Block.Fact("As of", words.moment(result.asOf())));
        result.jobs().stream()
                .limit(FEW)
                .forEach(job -> facts.add(new Block.Fact(
                        job.name(),
                        "step " + Format.count((double) job.stepsDone()) + " of " + Format.count((double) job.steps())
                                + "; the plan had " + Format.count((double) job.plannedSteps()) + " by now")));
        facts.add(new Block.Fact("Spent", spent()));
        TrackResult.Approved approved = result.approved();
        if (!result.finished()) {
            TrackResult.Range cost = result.forecastUsd();
            facts.add(new Block.Fact(
                    "Forecast",
                    words.money(cost.mean()) + " in all; P10 " + Format.about(cost.p10()) + ", P90 "
                            + Format.about(cost.p90())));
            facts.add(new Block.Fact(
                    "Finish",
                    "P50 " + words.moment(result.finish().p50()) + "; P90 "
                            + words.day(result.finish().p90())));
        }
        facts.add(new Block.Fact(
                "Approved",
                "up to " + words.money(approved.approveUsd()) + "; expected "
                        + Format.about(approved.costUsd().mean()) + ", done around "
                        + words.day(approved.finish().p50())));
        List<String> chances = Stream.concat(
                        result.onTime().stream()
                                .map(chance -> Format.percent(chance) + " done by "
                                        + words.moment(
                                                approved.limits().deadline().orElseThrow())),
                        result.withinBudget().stream()
                                .map(chance -> Format.percent(chance) + " within "
                                        + Format.dollars(
                                                approved.limits().budgetUsd().orElseThrow())))
                .toList();
        if (!chances.isEmpty() && !result.finished()) {
            facts.add(new Block.Fact("Chances", String.join("; ", chances)));
        }
        result.conditions().forEach(condition -> facts.add(new Block.Fact("Only if", condition.message())));
        measured().ifPresent(text -> facts.add(new Block.Fact("Measured", text)));
        return new Block.Facts(facts);
    }

    private String spent() {
        String planned = "; the plan had " + Format.about(result.plannedUsd()) + " by now";
        if (!result.billed()) {
            return "about " + Format.about(result.spentUsd()) + " at the approved prices, since no bill was given"
                    + planned;
        }
        return Format.dollars(result.spentUsd()) + " billed"
                + (Math.abs(result.unbilledUsd()) < 0.5
                        ? ""
                        : ", and about " + Format.about(result.unbilledUsd()) + " that is on no bill")
                + planned;
    }

    private Optional<String> measured() {
        TrackResult.Measured measured = result.measured();
        return Stream.of(
                        measured.stepSeconds().map(seconds -> Format.duration(seconds) + " a step"),
                        measured.fieldFactor().map(factor -> "field factor " + Format.fixed(factor, 2)),
                        measured.failureRate()
                                .map(rate -> Format.count(
                                                measured.nodeFailures().orElseThrow(), "node failure") + " in "
                                        + Format.number(measured.nodeDays().orElseThrow()) + " node-days, or "
                                        + Format.significant(rate, 2) + " per 1000"))
                .flatMap(Optional::stream)
                .reduce((one, other) -> one + "; " + other);
    }

    private Block why() {

        Map<TrackResult.Cause, Double> usd =
                Rounding.estimates(column(result.why(), TrackResult.Part::cause, TrackResult.Part::usd));
        Map<TrackResult.Cause, Double> days =
                Rounding.parts(column(result.why(), TrackResult.Part::cause, TrackResult.Part::days), 0.01);
        List<List<String>> rows = new ArrayList<>();
        usd.forEach((cause, amount) -> rows.add(List.of(
                TrackWording.cause(cause),
                cause.compareTo(TrackResult.Cause.PRICE) < 0 ? days(days.getOrDefault(cause, 0.0)) : "",
                Format.dollars(amount))));
        rows.add(List.of("Total", days(sum(days)), Format.dollars(sum(usd))));
        return new Block.Table(List.of("Why", ">Days behind", ">Over, at the end"), rows);
    }

    private String days(double days) {
        return result.daysBehind().isPresent() ? Format.fixed(days, 2) : "";
    }

    private Block lines() {
        List<String> headers =
                new ArrayList<>(List.of("To date", ">Planned", result.billed() ? ">Billed" : ">Estimated"));
        List<ToDoubleFunction<TrackResult.Line>> amounts =
                new ArrayList<>(List.of(TrackResult.Line::plannedUsd, TrackResult.Line::actualUsd));
        if (result.lines().stream().anyMatch(line -> Math.abs(line.unbilledUsd()) >= 0.5)) {
            headers.add(">On no bill");
            amounts.add(TrackResult.Line::unbilledUsd);
        }
        List<Map<CostLine, Double>> columns = amounts.stream()
                .map(amount -> Rounding.parts(column(result.lines(), TrackResult.Line::line, amount), 1))
                .toList();
        List<List<String>> rows = new ArrayList<>();
        result.lines()
                .forEach(line ->
                        rows.add(row(line.line().label(), columns, usd -> usd.getOrDefault(line.line(), 0.0))));
        rows.add(row("Total", columns, TrackReport::sum));
        return new Block.Table(headers, rows);
    }

    private static List<String> row(
            String label, List<Map<CostLine, Double>> columns, ToDoubleFunction<Map<CostLine, Double>> cell) {
        return Stream.concat(
                        Stream.of(label), columns.stream().mapToDouble(cell).mapToObj(Format::dollars))
                .toList();
    }

    private Optional<Block> leftOut(int most) {
        List<TrackResult.OtherCharge> all = result.leftOut();
        List<List<String>> rows = new ArrayList<>();
        all.stream()
                .limit(all.size() > most + 1 ? most : all.size())
                .forEach(other -> rows.add(List.of(
                        other.usageType().isEmpty()
                                ? (other.service().isEmpty() ? "The account" : other.service())
                                : other.usageType(),
                        Format.dollars(other.usd()),
                        TrackWording.reason(other.reason()))));
        if (rows.size() < all.size()) {
            rows.add(List.of(
                    Format.count((double) (all.size() - most)) + " more",
                    Format.dollars(all.stream()
                            .skip(most)
                            .mapToDouble(TrackResult.OtherCharge::usd)
                            .sum()),
                    "listed in the JSON and in left-out.csv"));
        }
        return Optional.<Block>of(new Block.Table(List.of("Left out", ">Billed", "Why"), rows))
                .filter(table -> !rows.isEmpty());
    }

    private List<Block> scenario() {
        if (answer.changes().isPresent()) {
            return List.of(
                    new Block.Paragraph(
                            "The forecast is the approved plan.yaml with these lines. --print-scenario prints"
                                    + " all of it, and --out DIR writes it as " + SCENARIO_FILE + "."),
                    new Block.Code(answer.changes().get()));
        }
        TrackResult.Measured measured = result.measured();
        String lines = measured.fieldFactor()
                        .map(factor -> "jobs:\n  - field_factor: " + Format.significant(factor, 3) + "\n")
                        .orElse("")
                + measured.failureRateRange()
                        .map(rate -> "failures:\n  rate: " + rate + "\n")
                        .orElse("");
        return lines.isEmpty()
                ? List.of()
                : List.of(
                        new Block.Paragraph("For the next plan of such a job on such a cluster:"),
                        new Block.Code(lines));
    }

    private static <T, K> Map<K, Double> column(List<T> rows, Function<T, K> key, ToDoubleFunction<T> value) {
        Map<K, Double> column = new LinkedHashMap<>();
        rows.forEach(row -> column.put(key.apply(row), value.applyAsDouble(row)));
        return column;
    }

    private static double sum(Map<?, Double> column) {
        return column.values().stream().mapToDouble(Double::doubleValue).sum();
    }
}
