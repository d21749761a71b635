package dev.podplan.reports.internal.plan;

import dev.podplan.engine.internal.result.HourLine;
import dev.podplan.engine.internal.result.PageDetails;
import dev.podplan.engine.internal.result.PlanResult;
import dev.podplan.engine.internal.result.Story;
import dev.podplan.engine.internal.units.Format;
import dev.podplan.engine.internal.units.Seconds;
import dev.podplan.reports.internal.document.Axes;
import dev.podplan.reports.internal.document.Block;
import dev.podplan.reports.internal.document.Chart;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import java.util.function.ToIntFunction;

/** A typical and an unlucky run, drawn against the nodes that are held. */
final class TimelineBlocks {
    /** More marks than these in one bar run together, and make the file large. */
    private static final int MOST_STRETCHES = 160;

    private static final int MOST_SAVES = 120;

    private final PlanResult result;
    private final List<PageDetails.Held> held;
    private final Map<String, Story> stories = new LinkedHashMap<>();

    /** In the order of the legend. */
    private enum Kind {
        TRAINING("Training"),
        SAVE("Save"),
        SETUP("Setup or start"),
        FAILURE("Failure and recovery"),
        LOST("Lost work"),
        OTHER("Job that does not train"),
        WAITING("Waiting"),
        AT_WORK("At work");

        private final String label;

        Kind(String label) {
            this.label = label;
        }

        static Kind of(HourLine line) {
            return switch (line) {
                case WAITING, IDLE -> WAITING;
                case SETUP, STARTING -> SETUP;
                case TRAINING, FIELD_FACTOR -> TRAINING;
                case SAVING -> SAVE;
                case LOST_WORK -> LOST;
                case RECOVERY -> FAILURE;
                case NOT_TRAINING -> OTHER;
            };
        }
    }

    /** In seconds from the start. */
    private record Piece(Kind kind, double from, double to) {}

    TimelineBlocks(PlanResult result, PageDetails.Timeline timeline) {
        this.result = result;
        this.held = timeline.held();
        stories.put("Typical (P50)", timeline.typical());
        timeline.unlucky().ifPresent(story -> stories.put("Unlucky (P90)", story));
    }

    List<Block> blocks() {
        List<Block> blocks = new ArrayList<>();
        blocks.add(new Block.Facts(stories.entrySet().stream()
                .map(run -> new Block.Fact(run.getKey(), describe(run.getValue())))
                .toList()));
        double end = stories.values().stream().mapToDouble(Story::seconds).max().orElseThrow();
        double lastReserved = held.stream()
                .filter(window -> window.reserved() > 0)
                .mapToDouble(PageDetails.Held::until)
                .max()
                .orElse(0);
        double clear = stories.values().stream()
                .filter(story -> story.stretches().size() > MOST_STRETCHES)
                .mapToDouble(story -> story.stretches().get(MOST_STRETCHES / 2).to())
                .min()
                .orElse(end);
        if (clear == end) {
            blocks.add(chart("From start to finish", Math.max(end, lastReserved), story -> pieces(story, end)));
        } else {
            blocks.add(chart("From start to finish", Math.max(end, lastReserved), TimelineBlocks::outline));
            blocks.add(
                    chart("The first " + Format.duration(clear) + " in detail", clear, story -> pieces(story, clear)));
        }
        return blocks;
    }

    private static String describe(Story story) {
        long saves = story.stretches().stream().mapToLong(Story.Stretch::saves).sum();
        double training = story.stretches().stream()
                .filter(stretch -> stretch.line() == HourLine.TRAINING)
                .mapToDouble(stretch -> stretch.to() - stretch.from())
                .sum();
        return Format.duration(story.seconds()) + " and "
                + Format.about(story.cost().usd()) + ": "
                + Format.duration(training) + " of steps at the speed that it drew, "
                + Format.count(story.interruptions().size(), "interruption") + " and " + Format.count(saves, "save");
    }

    private Block chart(String title, double until, Function<Story, List<Piece>> pieces) {
        Axes.Clock clock = Axes.Clock.covering(until / Seconds.HOUR);
        DoubleUnaryOperator at = seconds -> clock.at(Math.min(until, seconds) / Seconds.HOUR);
        List<Chart.Bar> bars = new ArrayList<>();
        stories.forEach((name, story) -> bars.add(new Chart.Bar(
                name,
                pieces.apply(story).stream()
                        .sorted(Comparator.comparing(Piece::kind))
                        .map(piece -> new Chart.Span(
                                piece.kind().label,
                                at.applyAsDouble(piece.from()),
                                at.applyAsDouble(piece.to()),
                                tip(piece)))
                        .toList(),
                "")));
        held("Reserved nodes", PageDetails.Held::reserved, until, at).ifPresent(bars::add);
        held("On-demand nodes", PageDetails.Held::onDemand, paidUntil(until), at)
                .ifPresent(bars::add);
        held("Spot nodes", PageDetails.Held::spot, paidUntil(until), at).ifPresent(bars::add);
        Optional<Chart.Rule> deadline = result.deadlineHours()
                .filter(hours -> hours > 0 && hours * Seconds.HOUR <= 1.5 * until)
                .map(hours -> new Chart.Rule("Deadline", true, clock.at(hours)));
        return new Block.Figure(new Chart.Bars(
                title,
                clock.axis("Time from " + Format.utc(result.chosen().start()), Chart.Scale.FROM_ZERO),
                bars,
                deadline.stream().toList()));
    }

    /** Nodes that are not reserved go when the longer run ends. */
    private double paidUntil(double until) {
        return Math.min(
                until,
                stories.values().stream().mapToDouble(Story::seconds).max().orElseThrow());
    }

    private Optional<Chart.Bar> held(
            String label, ToIntFunction<PageDetails.Held> nodes, double until, DoubleUnaryOperator at) {
        List<Chart.Span> spans = held.stream()
                .filter(window -> nodes.applyAsInt(window) > 0 && window.from() < until)
                .map(window -> new Chart.Span(
                        "Nodes held",
                        at.applyAsDouble(window.from()),
                        at.applyAsDouble(Math.min(until, window.until())),
                        Format.count(nodes.applyAsInt(window), "node") + " from " + instant(window.from())
                                + (Double.isFinite(window.until()) ? " to " + instant(window.until()) : "")))
                .toList();
        return spans.isEmpty() ? Optional.empty() : Optional.of(new Chart.Bar(label, spans, ""));
    }

    /** The simulator books a stretch's saves in one piece after it; they are drawn where they happen, if they are few enough. */
    private static List<Piece> pieces(Story story, double until) {
        List<Story.Stretch> stretches = story.stretches().stream()
                .filter(stretch -> stretch.from() < until)
                .toList();
        long every = 1 + stretches.stream().mapToLong(Story.Stretch::saves).sum() / MOST_SAVES;
        List<Piece> pieces = new ArrayList<>();
        long made = 0;
        for (Story.Stretch stretch : stretches) {
            Piece last = pieces.isEmpty() ? null : pieces.get(pieces.size() - 1);
            if (stretch.line() != HourLine.SAVING || last == null || last.kind() != Kind.TRAINING) {
                pieces.add(new Piece(Kind.of(stretch.line()), stretch.from(), stretch.to()));
                continue;
            }
            pieces.set(pieces.size() - 1, new Piece(Kind.TRAINING, last.from(), stretch.to()));
            int saves = Math.max(1, stretch.saves());
            for (long save = every - made % every; save <= saves; save += every) {
                double done = last.from() + (stretch.to() - last.from()) * (double) save / saves;
                pieces.add(new Piece(Kind.SAVE, done - (stretch.to() - stretch.from()) / saves, done));
            }
            made += saves;
        }
        return pieces.stream().filter(piece -> piece.from() < until).toList();
    }

    private static List<Piece> outline(Story story) {
        Story.Stretch first = story.stretches().get(0);
        return first.line() == HourLine.WAITING
                ? List.of(new Piece(Kind.WAITING, 0, first.to()), new Piece(Kind.AT_WORK, first.to(), story.seconds()))
                : List.of(new Piece(Kind.AT_WORK, 0, story.seconds()));
    }

    private String tip(Piece piece) {
        return piece.kind().label + ": " + Format.duration(piece.to() - piece.from()) + " from "
                + instant(piece.from());
    }

    private String instant(double seconds) {
        return Format.instant(
                Seconds.after(result.chosen().start(), seconds), result.terms().timezone());
    }
}
