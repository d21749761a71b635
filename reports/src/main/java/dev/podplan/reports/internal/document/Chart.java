package dev.podplan.reports.internal.document;

import java.util.List;
import java.util.function.DoubleFunction;

/** The data of a chart. Every mark has a tip, shown on hover. */
public sealed interface Chart {
    String title();

    /** Points and lines on two axes, with rules across them for limits. */
    record Plot(String title, Axis x, Axis y, List<Series> series, List<Rule> rules) implements Chart {}

    /** Horizontal bars, each of one or more spans: a breakdown, a sensitivity chart or a timeline. */
    record Bars(String title, Axis x, List<Bar> bars, List<Rule> rules) implements Chart {}

    /** Jobs as boxes over the nodes that are held, with time across and nodes upwards. */
    record Gantt(String title, Axis x, List<Box> held, List<Box> jobs, List<Rule> rules) implements Chart {}

    /** So many nodes over a span of time, stacked on {@code below} others. Its label is drawn where there is room. */
    record Box(Span span, int below, int nodes, String label) {}

    /** The label names the unit. */
    record Axis(String label, Scale scale, DoubleFunction<String> tick) {}

    enum Scale {
        LINEAR,
        FROM_ZERO,
        LOG
    }

    record Series(String name, Mark mark, List<Point> points) {}

    enum Mark {
        DOTS,
        LINE,
        COLUMNS,
        /** An area, whose points go round its edge. */
        BAND,
        /** The chosen point. */
        HIGHLIGHT
    }

    record Point(double x, double y, String tip) {}

    /** A labelled line at a value of the x axis, or else of the y axis. */
    record Rule(String label, boolean onX, double value) {}

    /** The note stands beside the bar, and may be empty. */
    record Bar(String label, List<Span> spans, String note) {}

    /** Spans of one kind share a colour and an entry in the legend. */
    record Span(String kind, double from, double to, String tip) {}
}
