package dev.podplan.reports.internal.document;

import java.util.List;

/** A piece of a report. All text in it is plain; each format escapes it. */
public sealed interface Block {
    record Heading(String text) implements Block {}

    /** The answer in one sentence, and whether it is good news. */
    record Lead(String text, boolean good) implements Block {}

    /** The few figures that a page opens with, side by side. The terminal leaves them out. */
    record Highlights(List<Highlight> figures) implements Block {}

    record Highlight(String label, String value, String note) {}

    record Paragraph(String text) implements Block {}

    record Bullets(List<String> items) implements Block {}

    /** Labelled values, one a line. */
    record Facts(List<Fact> facts) implements Block {}

    record Fact(String label, String value) {}

    /** A header that starts with {@code >} makes its column right-aligned. */
    record Table(List<String> headers, List<List<String>> rows) implements Block {
        public boolean rightAligned(int column) {
            return headers.get(column).startsWith(">");
        }

        public String header(int column) {
            return headers.get(column).substring(rightAligned(column) ? 1 : 0);
        }
    }

    /** Lines to copy as they are: a command or part of a scenario. */
    record Code(String text) implements Block {}

    /** For each role, lines on which to write a name, a date and a signature. The terminal leaves them out. */
    record Signatures(List<String> roles) implements Block {}

    /** Small print. */
    record Footnote(String text) implements Block {}

    /** Ends the sign-off page. */
    record PageBreak() implements Block {}

    /** Drawn in HTML; other formats leave it out. */
    record Figure(Chart chart) implements Block {}
}
