package dev.podplan.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.podplan.engine.internal.units.Format;
import dev.podplan.reports.internal.document.Block;
import dev.podplan.reports.internal.document.Chart;
import dev.podplan.reports.internal.document.Report;
import dev.podplan.reports.internal.html.Html;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PageTest {
    @TempDir
    Path folder;

    @Test
    void degenerateChartsAreSound() throws IOException {
        Browser page = open(MadeUpReport.degenerate()).assertSound();

        assertThat((String) page.evaluate("document.body.innerHTML"))
                .contains("Nothing to show")
                .doesNotContain("NaN", "Infinity");
    }

    @Test
    void namesStayText() throws IOException {
        String name = "<script>alert(1)</script> \"><img src=x> =1+1 a|b \u6771\u4eac";
        Chart.Axis axis = new Chart.Axis(name, Chart.Scale.LINEAR, Format::number);
        Chart chart = new Chart.Bars(
                name, axis, List.of(new Chart.Bar(name, List.of(new Chart.Span(name, 0, 1, name)), name)), List.of());
        Browser page = open(new MadeUpReport(
                name,
                List.of(
                        new Block.Code(name),
                        new Block.Table(List.of(name), List.of(List.of(name))),
                        new Block.Figure(chart))));

        assertThat(page.evaluate("document.querySelectorAll('script, img').length"))
                .isEqualTo(0L);
        for (String selector : List.of("h1", "pre", "th", "td", "figcaption", "svg path title")) {
            assertThat(page.evaluate("document.querySelector('" + selector + "').textContent"))
                    .as(selector)
                    .isEqualTo(name);
        }
    }

    private Browser open(Report report) throws IOException {
        return Browser.open(Files.writeString(folder.resolve("report.html"), Html.render(report)));
    }
}
