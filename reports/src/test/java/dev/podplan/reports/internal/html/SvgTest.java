package dev.podplan.reports.internal.html;

import static org.assertj.core.api.Assertions.assertThat;

import dev.podplan.engine.internal.units.Format;
import dev.podplan.reports.internal.document.Chart;
import java.io.StringReader;
import java.util.List;
import java.util.SplittableRandom;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.w3c.dom.Document;
import org.xml.sax.InputSource;

class SvgTest {
    private static Ruler ruler(String label, Chart.Scale scale, double... values) {
        return Ruler.of(new Chart.Axis(label, scale, Format::number), values, ruler -> ruler.spacing() >= 0.12);
    }

    @Test
    void ticksAreRoundInTheirUnit() {
        assertThat(ruler("Days", Chart.Scale.FROM_ZERO, 3.5, 19).ticks()).containsExactly(0.0, 5.0, 10.0, 15.0, 20.0);
        assertThat(ruler("Hours", Chart.Scale.FROM_ZERO, 95).ticks())
                .startsWith(0.0, 12.0, 24.0)
                .endsWith(96.0);
        assertThat(ruler("Share", Chart.Scale.LINEAR, 0.1, 0.7).ticks()).contains(0.3, 0.7);
        assertThat(ruler("Nodes", Chart.Scale.LOG, 4, 32).ticks()).containsExactly(4.0, 8.0, 16.0, 32.0);
        assertThat(ruler("Minutes", Chart.Scale.LOG, 1, 1000).ticks()).contains(1.0, 10.0, 100.0, 1000.0);
    }

    @Test
    void aRulerHoldsAnyValuesAndNoTwoTicksReadAlike() {
        SplittableRandom random = new SplittableRandom(6);
        for (int trial = 0; trial < 1000; trial++) {
            double low = (random.nextInt(4) - 1) * Math.pow(10, random.nextDouble(-6, 12));
            double high = low + random.nextInt(3) * Math.pow(10, random.nextDouble(-9, 12));
            Ruler ruler = ruler("x", Chart.Scale.values()[trial % 3], low, high);

            assertThat(List.of(ruler.share(low), ruler.share(high)))
                    .as("%s to %s", low, high)
                    .allMatch(share -> share > -1e-5 && share < 1 + 1e-5);
            assertThat(ruler.ticks())
                    .as("%s to %s", low, high)
                    .isNotEmpty()
                    .isSorted()
                    .map(Format::number)
                    .doesNotHaveDuplicates();
        }
    }

    @Test
    void aChartIsAWellFormedFileWithItsTitleAndTips() throws Exception {
        Chart.Axis axis = new Chart.Axis("x", Chart.Scale.LINEAR, Format::number);
        Chart.Series series = new Chart.Series("s", Chart.Mark.DOTS, List.of(new Chart.Point(1, 2, "a & \"b\"\u0001")));
        String svg = Svg.render(new Chart.Plot("<script> \u6771\u4eac", axis, axis, List.of(series), List.of()));

        Document file =
                DocumentBuilderFactory.newInstance().newDocumentBuilder().parse(new InputSource(new StringReader(svg)));

        assertThat(file.getElementsByTagName("text").item(0).getTextContent()).isEqualTo("<script> \u6771\u4eac");
        assertThat(file.getElementsByTagName("title").item(0).getTextContent()).isEqualTo("a & \"b\" ");
    }
}
