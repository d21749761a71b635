package dev.podplan.reports.internal.html;

import dev.podplan.reports.internal.document.Chart;
import dev.podplan.reports.internal.document.Chart.Bar;
import dev.podplan.reports.internal.document.Chart.Span;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** Lays out horizontal bars. Labels and notes stand beside them, or above them on a phone. */
final class BarsLayout {
    private static final double THICKNESS = 18;
    private static final double GAP = 8;

    /** A moment in a timeline of weeks must still show. */
    private static final double THINNEST = 1.2;

    /** Close spans overlap by this much, or their smoothed edges show as stripes. */
    private static final double SEAM = 0.8;

    private final Canvas canvas;
    private final Chart.Bars chart;
    private final List<String> kinds;
    private final boolean beside;
    private final double labelWidth;
    private final double noteWidth;

    BarsLayout(Canvas canvas, Chart.Bars chart) {
        this.canvas = canvas;
        this.chart = chart;
        this.kinds = spans().map(Span::kind).distinct().toList();
        this.beside = canvas.medium != Medium.PHONE;
        this.labelWidth = Math.min(250, widest(Bar::label));
        this.noteWidth = Math.min(beside ? 160 : 170, widest(Bar::note));
    }

    double draw(double start) {
        if (kinds.isEmpty()) {
            return canvas.nothing(start);
        }
        HorizontalAxis x = new HorizontalAxis(
                canvas,
                chart.x(),
                spans().flatMapToDouble(span -> DoubleStream.of(span.from(), span.to())),
                chart.rules(),
                canvas.left + (beside ? labelWidth + 10 : 4),
                canvas.right - (beside ? noteWidth + 12 : 8));
        double top = legend(start) + x.headroom();
        double bottom = top + chart.bars().stream().mapToDouble(this::height).sum() + GAP;
        if (beside) {
            x.drawGrid(top, bottom);
        }
        double y = top + GAP;
        for (Bar bar : chart.bars()) {
            double textHeight = textHeight(bar);
            drawSpans(bar, x, beside ? y + (Math.max(textHeight, THICKNESS) - THICKNESS) / 2 : y + textHeight + 1);
            y += height(bar);
        }
        x.drawRules(top, bottom);
        y = top + GAP;
        for (Bar bar : chart.bars()) {
            drawText(bar, y + (beside ? 1 : 0));
            y += height(bar);
        }
        return x.drawScale(bottom);
    }

    /** None where the bars' own labels already name the kinds. */
    private double legend(double top) {
        boolean named = chart.bars().stream()
                .allMatch(
                        bar -> bar.spans().stream().allMatch(span -> span.kind().equalsIgnoreCase(bar.label())));
        if (named || kinds.size() == 1) {
            return top;
        }
        return canvas.legend(
                kinds.stream()
                        .map(kind -> new Canvas.Key(kind, (x, y) -> canvas.box(x - 8, y - 6, 16, 12, fill(kind), "")))
                        .toList(),
                top);
    }

    /** The kind that takes the most room goes first, so that it hides no rarer one. */
    private void drawSpans(Bar bar, HorizontalAxis x, double top) {
        Map<String, List<Span>> byKind = bar.spans().stream()
                .filter(BarsLayout::finite)
                .collect(Collectors.groupingBy(Span::kind, LinkedHashMap::new, Collectors.toList()));
        List<List<Span>> layers = byKind.values().stream()
                .sorted(Comparator.comparingDouble(spans ->
                        -spans.stream().mapToDouble(span -> width(span, x)).sum()))
                .toList();
        for (List<Span> layer : layers) {
            // Hundreds of saves, each widened to show, would paint over all else: they become marks along the foot.
            boolean marks = layer.size() > 50
                    && !layer.equals(layers.get(0))
                    && layer.stream().allMatch(span -> width(span, x) < THINNEST);
            double height = marks ? THICKNESS / 4 : THICKNESS;
            for (Span span : layer) {
                double width = Math.max(THINNEST, width(span, x) + (bar.spans().size() > 50 ? SEAM : 0));
                canvas.box(
                        x.at(Math.min(span.from(), span.to())),
                        top + THICKNESS - height,
                        width,
                        height,
                        fill(span.kind()),
                        span.tip());
            }
        }
    }

    private static double width(Span span, HorizontalAxis x) {
        return Math.abs(x.at(span.to()) - x.at(span.from()));
    }

    private void drawText(Bar bar, double top) {
        if (beside) {
            canvas.paragraph(bar.label(), canvas.left + labelWidth, top, labelWidth, "end", Ink.TEXT);
        } else {
            canvas.paragraph(bar.label(), canvas.left + 4, top, labelRoom(bar), "start", Ink.TEXT);
        }
        canvas.paragraph(bar.note(), canvas.right, top, noteWidth, "end", Ink.MUTED);
    }

    private double height(Bar bar) {
        return GAP + (beside ? Math.max(THICKNESS, textHeight(bar)) : THICKNESS + textHeight(bar));
    }

    private double textHeight(Bar bar) {
        return Canvas.LINE
                * Math.max(
                        Canvas.wrapped(bar.label(), labelRoom(bar)).size(),
                        Canvas.wrapped(bar.note(), noteWidth).size());
    }

    private double labelRoom(Bar bar) {
        return beside ? labelWidth : canvas.right - canvas.left - Math.min(noteWidth, Canvas.width(bar.note())) - 14;
    }

    private String fill(String kind) {
        return canvas.fill(new Ink(kinds.indexOf(kind)));
    }

    private double widest(Function<Bar, String> text) {
        return chart.bars().stream().map(text).mapToDouble(Canvas::width).max().orElse(0);
    }

    private Stream<Span> spans() {
        return chart.bars().stream().flatMap(bar -> bar.spans().stream()).filter(BarsLayout::finite);
    }

    private static boolean finite(Span span) {
        return Double.isFinite(span.from()) && Double.isFinite(span.to());
    }
}
