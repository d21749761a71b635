package dev.podplan.reports.internal.whatif;

import dev.podplan.engine.internal.evidence.Warning;
import dev.podplan.engine.internal.result.Figures;
import dev.podplan.engine.internal.result.SweepResult;
import dev.podplan.engine.internal.result.Terms;
import dev.podplan.engine.internal.units.Format;
import dev.podplan.reports.internal.document.Block;
import dev.podplan.reports.internal.document.Header;
import dev.podplan.reports.internal.document.Report;
import dev.podplan.reports.internal.document.Sheet;
import dev.podplan.reports.internal.document.Version;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The report of {@code sweep}. */
public final class SweepReport implements Report {
    /** A wider grid would not fit a terminal. */
    private static final int MOST_PIVOT_COLUMNS = 7;

    private final SweepResult sweep;
    private final SweepTable table;
    private final Optional<SweepResult.Point> cheapest;

    /** A column for reading. It is left out where it says the same of every point, unless it is always wanted. */
    private record Shown(String header, boolean always, BiFunction<Terms, Figures, String> text) {
        Shown(String header, boolean always, Function<Figures, String> text) {
            this(header, always, (terms, figures) -> text.apply(figures));
        }

        String cell(SweepResult.Point point) {
            return point.figures()
                    .map(figures -> text.apply(point.terms().orElseThrow(), figures))
                    .orElse("");
        }
    }

    public SweepReport(SweepResult sweep, SweepOrder order) {
        this.sweep = sweep;
        this.table = new SweepTable(sweep, order);
        this.cheapest = sweep.cheapestPoint();
    }

    @Override
    public String title() {
        return sweep.name() + ", by " + keys().collect(Collectors.joining(" and "));
    }

    @Override
    public List<Block> summary() {
        return blocks(List.of(), List.of());
    }

    @Override
    public List<Block> page() {
        return blocks(new SweepCharts(sweep).blocks(), warnings());
    }

    @Override
    public SweepDocument json() {
        return new SweepDocument(Header.of("sweep"), sweep.withPoints(table.points()));
    }

    @Override
    public List<Sheet> sheets() {
        return List.of(table.sheet());
    }

    @Override
    public List<Warning> warnings() {
        return sweep.warnings();
    }

    private List<Block> blocks(List<Block> charts, List<Warning> warnings) {
        List<Block> blocks = new ArrayList<>(List.of(lead()));
        blocks.addAll(charts);
        if (sweep.keys().size() == 2 && sweep.keys().get(1).values().size() <= MOST_PIVOT_COLUMNS) {
            blocks.add(new Block.Heading(
                    "Mean cost by " + sweep.keys().get(1).key() + " (in brackets where a limit is missed)"));
            blocks.add(pivot());
            blocks.add(new Block.Heading("Every point"));
        }
        blocks.add(rows());
        List<String> reasons = table.points().stream()
                .filter(point -> point.figures().isEmpty())
                .collect(Collectors.groupingBy(
                        point -> point.reason().full(),
                        LinkedHashMap::new,
                        Collectors.mapping(
                                point -> String.join(" and ", point.values().values()), Collectors.joining(", "))))
                .entrySet()
                .stream()
                .map(entry -> "At " + entry.getValue() + ": " + entry.getKey())
                .toList();
        if (!reasons.isEmpty()) {
            blocks.add(new Block.Heading("Why points cannot run"));
            blocks.add(new Block.Bullets(reasons));
        }
        if (!warnings.isEmpty()) {
            blocks.add(new Block.Heading("Warnings"));
            blocks.add(new Block.Bullets(warnings.stream().map(Warning::message).toList()));
        }
        blocks.add(new Block.Footnote((sweep.mode() == SweepResult.Mode.PLAN
                        ? "Each point is planned anew."
                        : "Each point is simulated as it is, on-demand unless the scenario says otherwise; --plan plans each anew.")
                + " " + Format.count(sweep.runs(), "run") + " each, seed " + sweep.seed() + ". podplan "
                + Version.NUMBER + "."));
        return blocks;
    }

    private Block.Lead lead() {
        return cheapest.map(point -> {
                    Figures figures = point.figures().orElseThrow();
                    boolean allFine = sweep.points().stream()
                            .noneMatch(other -> other.status() == SweepResult.Status.MISSES_LIMITS);
                    return new Block.Lead(
                            "Cheapest" + (allFine ? "" : " within the limits") + ": " + point.assignments() + ", about "
                                    + Format.about(figures.meanCost()) + " in "
                                    + Format.hours(figures.meanHours()) + " ("
                                    + Format.count(figures.plan().nodes(), "node") + ", "
                                    + figures.purchase().description() + ").",
                            true);
                })
                .orElseGet(() -> new Block.Lead(
                        sweep.points().stream()
                                        .anyMatch(point -> point.figures().isPresent())
                                ? "No point meets the limits."
                                : "No point can run.",
                        false));
    }

    private Block.Table rows() {
        List<SweepResult.Point> all = sweep.points().stream()
                .filter(point -> point.figures().isPresent())
                .toList();
        boolean nodesVaried = keys().anyMatch("cluster.nodes"::equalsIgnoreCase);
        boolean daysFixed =
                sweep.mode() == SweepResult.Mode.SIMULATE && keys().anyMatch("purchase.days"::equalsIgnoreCase);
        List<Shown> columns = Stream.of(
                        new Shown(
                                ">Nodes",
                                false,
                                figures -> nodesVaried
                                        ? ""
                                        : Integer.toString(figures.plan().nodes())),
                        new Shown(
                                "Purchase",
                                false,
                                figures -> daysFixed ? "" : figures.purchase().brief()),
                        new Shown(">Mean", true, figures -> Format.about(figures.meanCost())),
                        new Shown(
                                ">P90",
                                true,
                                figures -> Format.about(figures.costUsd().p90())),
                        new Shown(">Takes", true, figures -> Format.hours(figures.meanHours())),
                        new Shown(
                                ">In plan",
                                false,
                                figures -> figures.purchase()
                                                .parts()
                                                .reservations()
                                                .isEmpty()
                                        ? ""
                                        : Format.percent(figures.withinReservation())),
                        new Shown(
                                ">On time (reserved)",
                                false,
                                (terms, figures) -> terms.onTime(figures)
                                        .map(chance -> figures.onTimeInBrief())
                                        .orElse("")),
                        new Shown(
                                ">In budget",
                                false,
                                (terms, figures) -> terms.withinBudget(figures)
                                        .map(Format::percent)
                                        .orElse("")),
                        new Shown(
                                "Needs",
                                all.stream()
                                        .anyMatch(point -> !point.figures()
                                                .orElseThrow()
                                                .conditions()
                                                .isEmpty()),
                                Figures::briefConditions))
                .filter(column -> column.always()
                        || all.stream().map(column::cell).distinct().count() > 1)
                .toList();
        return new Block.Table(
                Stream.of(keys(), columns.stream().map(Shown::header), Stream.of(""))
                        .flatMap(cells -> cells)
                        .toList(),
                table.points().stream()
                        .map(point -> Stream.of(
                                        point.values().values().stream(),
                                        columns.stream().map(column -> column.cell(point)),
                                        Stream.of(note(point)))
                                .flatMap(cells -> cells)
                                .toList())
                        .toList());
    }

    private String note(SweepResult.Point point) {
        return cheapest.filter(point::equals).isPresent()
                ? "cheapest"
                : point.reason().brief();
    }

    private Block.Table pivot() {
        return new Block.Table(
                Stream.concat(
                                keys().limit(1),
                                sweep.keys().get(1).values().stream().map(value -> ">" + value))
                        .toList(),
                table.pivot().stream()
                        .map(row -> Stream.concat(
                                        row.get(0).values().values().stream().limit(1),
                                        row.stream().map(SweepReport::cell))
                                .toList())
                        .toList());
    }

    private static String cell(SweepResult.Point point) {
        return point.figures()
                .map(figures -> figures.meetsLimits()
                        ? Format.about(figures.meanCost())
                        : "(" + Format.about(figures.meanCost()) + ")")
                .orElse("cannot run");
    }

    private Stream<String> keys() {
        return sweep.keys().stream().map(SweepResult.SweptKey::key);
    }
}
