package dev.podplan.reports.internal.plan;

import dev.podplan.engine.internal.result.Figures;
import dev.podplan.engine.internal.result.HeldPeriod;
import dev.podplan.engine.internal.result.PlanResult;
import dev.podplan.engine.internal.result.PurchaseOutline;
import dev.podplan.engine.internal.units.Format;
import dev.podplan.engine.internal.units.Seconds;
import dev.podplan.reports.internal.document.Axes;
import dev.podplan.reports.internal.document.Block;
import dev.podplan.reports.internal.document.Chart;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;

/** The pieces of a purchase in time, with the nodes that work on them. */
final class HeldBlocks {
    private static final int SCREEN_ROWS = 10;
    private static final int MOST_IN_A_CELL = 3;

    /** A chart with a bar for each of more pieces would be longer than its table. */
    private static final int MOST_BARS = 24;

    private final PlanResult result;
    private final List<HeldPeriod> timeline;
    private final List<PurchaseOutline.Piece> pieces;
    private final Wording words;

    private record Column(String header, Function<HeldPeriod, String> cell) {}

    HeldBlocks(PlanResult result) {
        this.result = result;
        this.timeline = result.timeline();
        this.pieces = result.chosen().purchase().segments();
        this.words = new Wording(result);
    }

    /** Where the table is too long for a screen, the short periods at each cut-off go first, and then the last ones. */
    List<Block> summary() {
        if (!needed()) {
            return List.of();
        }
        if (timeline.size() <= SCREEN_ROWS) {
            return List.of(table(timeline));
        }
        List<HeldPeriod> longer =
                timeline.stream().filter(period -> !brief(period)).toList();
        List<HeldPeriod> shown = longer.subList(0, Math.min(SCREEN_ROWS, longer.size()));
        List<String> left = new ArrayList<>();
        if (longer.size() < timeline.size()) {
            left.add(Format.count(timeline.size() - longer.size(), "period") + " of an hour or less");
        }
        if (shown.size() < longer.size()) {
            left.add(Format.count(longer.size() - shown.size(), "later period"));
        }
        return List.of(table(shown), new Block.Footnote("The full report also has " + Format.list(left) + "."));
    }

    List<Block> page() {
        if (!needed()) {
            return List.of();
        }
        List<Block> blocks = new ArrayList<>(List.of(new Block.Paragraph(
                "A reservation's nodes go at the cut-off, a little before it ends. A run stops where it is done, so the"
                        + " last column gives the share of runs that get as far as each row.")));
        if (pieces.size() <= MOST_BARS && result.programme().isEmpty()) {
            blocks.add(new Block.Figure(chart()));
        }
        blocks.add(table(timeline));
        return blocks;
    }

    /** One reservation, with a tail of its size or none, is told in full by its dates. */
    private boolean needed() {
        return result.chosen().purchase().parts().dated().size() > 1 || words.sizeVaries();
    }

    private Block.Table table(List<HeldPeriod> periods) {
        ZoneId zone = result.terms().timezone();
        List<Column> columns = new ArrayList<>();
        columns.add(new Column("From (" + DetailTables.name(zone) + ")", period -> Format.local(period.from(), zone)));
        columns.add(new Column(
                "Until",
                period -> period.until().map(end -> Format.local(end, zone)).orElse("done")));
        if (timeline.stream().anyMatch(period -> period.ownedNodes() > 0)) {
            columns.add(new Column(">Owned", period -> reserved(period, true)));
        }
        if (timeline.stream().anyMatch(period -> period.boughtNodes() > 0)) {
            columns.add(new Column(">To buy", period -> reserved(period, false)));
        }
        if (timeline.stream().anyMatch(period -> period.onDemandNodes() > 0)) {
            columns.add(new Column(
                    ">On-demand", period -> period.onDemandNodes() > 0 ? Format.count(period.onDemandNodes()) : ""));
        }
        columns.add(new Column(result.programme().isPresent() ? ">Usable" : ">In use", this::inUse));
        columns.add(new Column(">Runs going", period -> Format.percent(period.reached())));
        return new Block.Table(
                columns.stream().map(Column::header).toList(),
                periods.stream()
                        .map(period -> columns.stream()
                                .map(column -> column.cell().apply(period))
                                .toList())
                        .toList());
    }

    /** {@code 16 + 8}, one number for each reservation, or {@code 2,050 in 33 reservations} where they are many. */
    private String reserved(HeldPeriod period, boolean owned) {
        List<String> each = period.segments().stream()
                .map(pieces::get)
                .filter(piece -> piece.owned() == owned)
                .map(piece -> Format.count(piece.nodes()) + offering(piece))
                .toList();
        return each.size() <= MOST_IN_A_CELL
                ? String.join(" + ", each)
                : Format.count(owned ? period.ownedNodes() : period.boughtNodes()) + " in " + each.size()
                        + " reservations";
    }

    /** The offering that a piece belongs to, where there are several to tell apart. */
    private String offering(PurchaseOutline.Piece piece) {
        return piece.offering()
                .filter(id -> !piece.owned() && result.steps().size() > 1)
                .map(id -> " (" + Wording.shortId(id) + ")")
                .orElse("");
    }

    private String inUse(HeldPeriod period) {
        if (period.nodesInUse() > 0) {
            return Format.count(period.nodesInUse());
        }
        return period.heldNodes() > 0 ? "too few" : period.equals(timeline.get(0)) ? "wait" : "gap";
    }

    private static boolean brief(HeldPeriod period) {
        return period.until()
                .filter(end -> Seconds.between(period.from(), end) <= Seconds.HOUR)
                .isPresent();
    }

    private Chart chart() {
        Figures best = result.chosen();
        // Nodes that are held until the work is done are drawn to the P90 of the finish, or else just enough to be
        // seen.
        HeldPeriod last = timeline.get(timeline.size() - 1);
        double end = Math.max(best.hours().p90(), last.until().map(this::hours).orElse(1.05 * hours(last.from())));
        Axes.Clock clock = Axes.Clock.covering(end);
        List<Chart.Bar> bars = new ArrayList<>();
        for (int i = 0; i < pieces.size(); i++) {
            PurchaseOutline.Piece piece = pieces.get(i);
            int place = i;
            if (piece.kind().isReservation()) {
                String kind = piece.owned() ? "Owned" : "To buy";
                bars.add(bar(
                        Format.count(piece.nodes(), "node") + offering(piece),
                        kind,
                        period -> period.segments().contains(place),
                        clock,
                        end));
            }
        }
        for (int nodes : HeldPeriod.sizes(timeline, HeldPeriod::onDemandNodes)) {
            bars.add(bar(nodes + " on-demand", "On-demand", period -> period.onDemandNodes() == nodes, clock, end));
        }
        for (int nodes : HeldPeriod.sizes(timeline, HeldPeriod::nodesInUse)) {
            bars.add(bar(nodes + " in use", "In use", period -> period.nodesInUse() == nodes, clock, end));
        }
        bars.removeIf(bar -> bar.spans().isEmpty());
        List<Chart.Rule> rules = new ArrayList<>(List.of(
                new Chart.Rule("Finish, P50", true, clock.at(best.hours().p50()))));
        result.deadlineHours()
                .filter(hours -> hours > 0 && hours <= 1.5 * end)
                .ifPresent(hours -> rules.add(new Chart.Rule("Deadline", true, clock.at(hours))));
        return new Chart.Bars(
                "The nodes that are held, and those in use",
                clock.axis("Time from " + Format.utc(best.start()), Chart.Scale.FROM_ZERO),
                bars,
                rules);
    }

    /** One span for each unbroken row of periods that pass the test. */
    private Chart.Bar bar(String label, String kind, Predicate<HeldPeriod> holds, Axes.Clock clock, double end) {
        List<Chart.Span> spans = new ArrayList<>();
        int first = 0;
        for (int i = 0; i < timeline.size(); i++) {
            if (!holds.test(timeline.get(i))) {
                first = i + 1;
            } else if (i + 1 == timeline.size() || !holds.test(timeline.get(i + 1))) {
                Instant from = timeline.get(first).from();
                Optional<Double> until = timeline.get(i).until().map(this::hours);
                spans.add(new Chart.Span(
                        kind,
                        clock.at(hours(from)),
                        clock.at(until.orElse(end)),
                        label + " from " + words.instant(hours(from))
                                + until.map(hours -> " to " + words.instant(hours))
                                        .orElse(" until the work is done")));
            }
        }
        return new Chart.Bar(label, spans, "");
    }

    private double hours(Instant moment) {
        return Seconds.between(result.chosen().start(), moment) / Seconds.HOUR;
    }
}
