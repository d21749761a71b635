package dev.podplan.reports.internal.html;

import dev.podplan.reports.internal.document.Report;
import dev.podplan.reports.internal.format.Terminal;

/** A report as one self-contained page. */
public final class Html {
    private Html() {}

    public static String render(Report report) {
        String text =
                new Terminal(false).render(report.page()).replace("&", "&amp;").replace("<", "&lt;");
        return "<!doctype html>\n<meta charset=\"utf-8\">\n<title>podplan</title>\n<pre>" + text + "</pre>\n";
    }
}
