package dev.podplan.reports.internal.whatif;

import dev.podplan.engine.internal.result.SweepResult;
import dev.podplan.engine.internal.units.Format;
import dev.podplan.reports.internal.document.FigureColumn;
import dev.podplan.reports.internal.document.Sheet;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tech.tablesaw.aggregate.AggregateFunctions;
import tech.tablesaw.api.BooleanColumn;
import tech.tablesaw.api.DoubleColumn;
import tech.tablesaw.api.IntColumn;
import tech.tablesaw.api.StringColumn;
import tech.tablesaw.api.Table;
import tech.tablesaw.columns.Column;

/** A sweep as a Tablesaw table, from which every format takes its rows. */
final class SweepTable {
    private static final String POINT = "point";
    private static final String RUNS = "runs";
    private static final List<String> INDEXES = List.of("index 1", "index 2");

    private final SweepResult sweep;
    private final Table table;

    /** The columns that the user sees start here; those before serve sorting and the pivot. */
    private final int firstShown;

    SweepTable(SweepResult sweep, SweepOrder order) {
        this.sweep = sweep;
        List<SweepResult.Point> points = sweep.points();
        Table all = Table.create(
                "sweep",
                IntColumn.indexColumn(POINT, points.size(), 0),
                IntColumn.create(
                        RUNS, points.stream().mapToInt(point -> point.figures().isPresent() ? 1 : 0)));
        for (int key = 0; key < sweep.keys().size(); key++) {
            int at = key;
            all.addColumns(IntColumn.create(
                    INDEXES.get(key),
                    points.stream().mapToInt(point -> point.place().get(at))));
        }
        firstShown = all.columnCount();
        all.addColumns(
                StringColumn.create("status", points.stream().map(point -> Format.word(point.status()))),
                StringColumn.create(
                        "reason", points.stream().map(point -> point.reason().full())));
        FigureColumn.ofWhatIfs().stream().map(this::column).forEach(all::addColumns);
        table = switch (order) {
            case GIVEN -> all;
            case COST -> sorted(all, FigureColumn.MEAN_COST);
            case P90 -> sorted(all, FigureColumn.P90_COST);
            case HOURS -> sorted(all, FigureColumn.MEAN_HOURS);
        };
    }

    /** In the table's order. */
    List<SweepResult.Point> points() {
        return table.intColumn(POINT).asList().stream().map(sweep.points()::get).toList();
    }

    /** For two keys: a row for each value of the first, with a point for each value of the second. */
    List<List<SweepResult.Point>> pivot() {
        Table pivot = table.pivot(INDEXES.get(0), INDEXES.get(1), POINT, AggregateFunctions.max)
                .sortOn(INDEXES.get(0));
        return IntStream.range(0, pivot.rowCount())
                .mapToObj(row -> IntStream.range(0, sweep.keys().get(1).values().size())
                        .mapToObj(column -> sweep.points().get((int)
                                pivot.doubleColumn(Integer.toString(column)).getDouble(row)))
                        .toList())
                .toList();
    }

    Sheet sheet() {
        List<Column<?>> shown = table.columns().subList(firstShown, table.columnCount());
        List<SweepResult.Point> points = points();
        return new Sheet(
                "sweep",
                Stream.concat(
                                sweep.keys().stream().map(SweepResult.SweptKey::key),
                                shown.stream().map(Column::name))
                        .toList(),
                IntStream.range(0, table.rowCount())
                        .mapToObj(row -> Stream.<Object>concat(
                                        points.get(row).values().values().stream(),
                                        shown.stream()
                                                .<Object>map(column -> column.isMissing(row) ? "" : column.get(row)))
                                .toList())
                        .toList());
    }

    private static Table sorted(Table table, FigureColumn field) {
        return table.sortOn("-" + RUNS, field.inWhatIfs().orElseThrow(), POINT);
    }

    /** Of the field's own type, and missing where a point cannot run. */
    private Column<?> column(FigureColumn field) {
        List<Optional<Object>> cells = sweep.points().stream()
                .map(point -> point.figures().map(field::of))
                .toList();
        String name = field.inWhatIfs().orElseThrow();
        Object sample = cells.stream().flatMap(Optional::stream).findFirst().orElse("");
        Column<?> column = sample instanceof Number
                ? DoubleColumn.create(name)
                : sample instanceof Boolean ? BooleanColumn.create(name) : StringColumn.create(name);
        cells.forEach(cell -> cell.ifPresentOrElse(
                value -> column.appendObj(value instanceof Number number ? (Object) number.doubleValue() : value),
                column::appendMissing));
        return column;
    }
}
