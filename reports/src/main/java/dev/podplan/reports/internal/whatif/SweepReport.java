package dev.podplan.reports.internal.whatif;

import dev.podplan.engine.internal.evidence.Warning;
import dev.podplan.engine.internal.search.Descriptions;
import dev.podplan.engine.internal.units.Format;
import dev.podplan.engine.internal.whatif.Figures;
import dev.podplan.engine.internal.whatif.Sweep;
import dev.podplan.reports.internal.document.Block;
import dev.podplan.reports.internal.document.JsonObject;
import dev.podplan.reports.internal.document.Report;
import dev.podplan.reports.internal.document.ResultJson;
import dev.podplan.reports.internal.document.Rounding;
import dev.podplan.reports.internal.document.Sheet;
import dev.podplan.reports.internal.document.Version;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The report of {@code sweep}. */
public final class SweepReport implements Report {
    /** A wider grid would not fit a terminal. */
    private static final int MOST_PIVOT_COLUMNS = 7;

    private final Sweep sweep;
    private final SweepTable table;
    private final Optional<Sweep.Point> cheapest;

    /** A column for reading. It is left out where it says the same of every point, unless it is always wanted. */
    private record Shown(String header, boolean always, Function<Figures, String> cell) {}

    public SweepReport(Sweep sweep, SweepOrder order) {
        this.sweep = sweep;
        this.table = new SweepTable(sweep, order);
        this.cheapest = sweep.cheapest();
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
    public JsonObject json() {
        return ResultJson.header("sweep")
                .put("name", sweep.name())
                .put("mode", sweep.planned() ? "plan" : "simulate")
                .put("seed", sweep.seed())
                .put("runs", sweep.runs())
                .put("keys", keys().toList())
                .put("cheapest", cheapest.map(this::values))
                .put(
                        "points",
                        table.points().stream()
                                .map(point -> new JsonObject()
                                        .put("values", values(point))
                                        .put("status", point.status())
                                        .put("reason", point.reason().full())
                                        .putAll(point.figures()
                                                .map(FiguresJson::of)
                                                .orElseGet(JsonObject::new)))
                                .toList())
                .put("warnings", JsonObject.of(warnings()));
    }

    @Override
    public List<Sheet> sheets() {
        return List.of(table.sheet());
    }

    /** The warnings of the cheapest point, and any that runs were given up, which makes a point look cheaper than it is. */
    @Override
    public List<Warning> warnings() {
        Map<String, Warning> byCode = new LinkedHashMap<>();
        for (Sweep.Point point :
                Stream.concat(cheapest.stream(), sweep.points().stream()).toList()) {
            point.warnings().stream()
                    .filter(warning -> cheapest.map(point::equals).orElse(true)
                            || warning.code().equals("runs-stopped"))
                    .forEach(warning -> byCode.putIfAbsent(
                            warning.code(),
                            new Warning(warning.code(), "At " + assignments(point) + ": " + warning.message())));
        }
        long infeasible = sweep.points().stream()
                .filter(point -> point.figures().isEmpty())
                .count();
        if (infeasible > 0) {
            byCode.put(
                    "points-infeasible",
                    new Warning(
                            "points-infeasible",
                            infeasible + " of " + Format.count(sweep.points().size(), "point")
                                    + " cannot run. The table says why."));
        }
        return List.copyOf(byCode.values());
    }

    private List<Block> blocks(List<Block> charts, List<Warning> warnings) {
        List<Block> blocks = new ArrayList<>(List.of(lead()));
        blocks.addAll(charts);
        if (sweep.variations().size() == 2 && sweep.variations().get(1).values().size() <= MOST_PIVOT_COLUMNS) {
            blocks.add(new Block.Heading(
                    "Mean cost by " + sweep.variations().get(1).key() + " (in brackets where a limit is missed)"));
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
                                point -> String.join(" and ", sweep.values(point)), Collectors.joining(", "))))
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
        blocks.add(new Block.Footnote((sweep.planned()
                        ? "Each point is planned anew."
                        : "Each point is simulated as it is, on-demand unless the scenario says otherwise; --plan plans each anew.")
                + " " + Format.count(sweep.runs(), "run") + " each, seed " + sweep.seed() + ". podplan "
                + Version.NUMBER + "."));
        return blocks;
    }

    private Block.Lead lead() {
        return cheapest.map(point -> {
                    Figures figures = point.figures().orElseThrow();
                    boolean allFine =
                            sweep.points().stream().noneMatch(other -> other.status() == Sweep.Status.MISSES_LIMITS);
                    return new Block.Lead(
                            "Cheapest" + (allFine ? "" : " within the limits") + ": " + assignments(point) + ", about "
                                    + Rounding.about(figures.costUsd().mean()) + " in "
                                    + Format.hours(figures.hours().mean()) + " ("
                                    + Format.count(figures.cluster().nodes(), "node") + ", "
                                    + Descriptions.purchase(figures.purchase()) + ").",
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
        List<Figures> all = sweep.points().stream()
                .flatMap(point -> point.figures().stream())
                .toList();
        boolean nodesVaried = keys().anyMatch("cluster.nodes"::equalsIgnoreCase);
        boolean daysFixed = !sweep.planned() && keys().anyMatch("purchase.days"::equalsIgnoreCase);
        List<Shown> columns = Stream.of(
                        new Shown(
                                ">Nodes",
                                false,
                                figures -> nodesVaried
                                        ? ""
                                        : Integer.toString(figures.cluster().nodes())),
                        new Shown(
                                "Purchase",
                                false,
                                figures -> daysFixed ? "" : Descriptions.briefPurchase(figures.purchase())),
                        new Shown(
                                ">Mean",
                                true,
                                figures -> Format.dollars(figures.costUsd().mean())),
                        new Shown(
                                ">P90",
                                true,
                                figures -> Format.dollars(figures.costUsd().p90())),
                        new Shown(
                                ">Takes",
                                true,
                                figures -> Format.hours(figures.hours().mean())),
                        new Shown(
                                ">In plan",
                                false,
                                figures -> figures.purchase().reservations().isEmpty()
                                        ? ""
                                        : Format.percent(figures.withinReservation())),
                        new Shown(
                                ">On time",
                                false,
                                figures -> figures.onTime().map(Format::percent).orElse("")),
                        new Shown(
                                ">In budget",
                                false,
                                figures -> figures.withinBudget()
                                        .map(Format::percent)
                                        .orElse("")))
                .filter(column -> column.always()
                        || all.stream().map(column.cell()).distinct().count() > 1)
                .toList();
        return new Block.Table(
                Stream.of(keys(), columns.stream().map(Shown::header), Stream.of(""))
                        .flatMap(cells -> cells)
                        .toList(),
                table.points().stream()
                        .map(point -> Stream.of(
                                        sweep.values(point).stream(),
                                        columns.stream()
                                                .map(column -> point.figures()
                                                        .map(column.cell())
                                                        .orElse("")),
                                        Stream.of(note(point)))
                                .flatMap(cells -> cells)
                                .toList())
                        .toList());
    }

    private String note(Sweep.Point point) {
        return cheapest.filter(point::equals).isPresent()
                ? "cheapest"
                : point.reason().brief();
    }

    private Block.Table pivot() {
        return new Block.Table(
                Stream.concat(
                                keys().limit(1),
                                sweep.variations().get(1).values().stream().map(value -> ">" + value))
                        .toList(),
                table.pivot().stream()
                        .map(row -> Stream.concat(
                                        Stream.of(sweep.values(row.get(0)).get(0)),
                                        row.stream().map(SweepReport::cell))
                                .toList())
                        .toList());
    }

    private static String cell(Sweep.Point point) {
        return point.figures()
                .map(figures -> figures.meetsLimits()
                        ? Format.dollars(figures.costUsd().mean())
                        : "(" + Format.dollars(figures.costUsd().mean()) + ")")
                .orElse("cannot run");
    }

    private Stream<String> keys() {
        return sweep.variations().stream().map(Sweep.Variation::key);
    }

    private JsonObject values(Sweep.Point point) {
        JsonObject values = new JsonObject();
        Iterator<String> each = sweep.values(point).iterator();
        keys().forEachOrdered(key -> values.put(key, each.next()));
        return values;
    }

    private String assignments(Sweep.Point point) {
        return values(point).fields().entrySet().stream()
                .map(entry -> entry.getKey() + "=" + entry.getValue())
                .collect(Collectors.joining(", "));
    }
}
