package dev.podplan.reports.internal.format;

import static org.assertj.core.api.Assertions.assertThat;

import dev.podplan.engine.internal.json.Json;
import dev.podplan.reports.internal.document.Block;
import dev.podplan.reports.internal.document.Header;
import dev.podplan.reports.internal.document.Report;
import dev.podplan.reports.internal.document.Sheet;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class FormatsTest {
    private static final List<String> NAMES = List.of("<script>", "=1+1", "a|b", "\u6771\u4eac");
    private static final Block TABLE = new Block.Table(
            List.of("Name", ">N"),
            NAMES.stream().map(name -> List.of(name, "1")).toList());

    private record Blocks(String title, List<Block> summary, Record json, List<Sheet> sheets) implements Report {}

    private static String markdown(Block block) {
        return Markdown.render(new Blocks("T", List.of(block), Header.of("test"), List.of()))
                .substring("# T\n\n".length());
    }

    @Test
    void namesStayTextInMarkdown() {
        assertThat(markdown(TABLE).lines())
                .containsExactly(
                        "| Name | N |",
                        "| --- | --: |",
                        "| &lt;script&gt; | 1 |",
                        "| =1+1 | 1 |",
                        "| a\\|b | 1 |",
                        "| \u6771\u4eac | 1 |");
        assertThat(markdown(new Block.Paragraph("1. *a* [b](c)\nsave_time")))
                .isEqualTo("1\\. \\*a\\* \\[b\\](c) save_time\n");
        assertThat(markdown(new Block.Code("```\u001b"))).isEqualTo("````\n``` \n````\n");
    }

    @Test
    void namesStayTextInCsvAndNumbersStayNumbers() {
        List<Object> row = new ArrayList<>(NAMES);
        row.addAll(List.of("x,\"y\"", -1.23456789e7, Double.NaN));

        assertThat(Csv.render(new Sheet("s", List.of("a", "A", "a", "@b", "c", "d", "e"), List.of(row)))
                        .lines())
                .containsExactly("a,A,a,'@b,c,d,e", "<script>,'=1+1,a|b,\u6771\u4eac,\"x,\"\"y\"\"\",-12345678.9,");
    }

    @Test
    void namesStayTextInJsonAndNumbersStayValid() {
        record Sample(List<String> names, List<Double> numbers) {}
        Sample object = new Sample(NAMES, List.of(0.1 + 0.2, 1_026_408_232_448.0, Double.POSITIVE_INFINITY));

        assertThat(Json.write(object).replaceAll("\\s", ""))
                .isEqualTo(
                        "{\"names\":[\"<script>\",\"=1+1\",\"a|b\",\"\u6771\u4eac\"],\"numbers\":[0.3,1026408232448,null]}");
    }

    @Test
    void namesStayTextAndAlignedInTheTerminal() {
        assertThat(new Terminal(false)
                        .render(List.of(TABLE, new Block.Paragraph("a\u001b[2Jb")))
                        .lines())
                .containsExactly(
                        "Name      N",
                        "<script>  1",
                        "=1+1      1",
                        "a|b       1",
                        "\u6771\u4eac      1",
                        "",
                        "a [2Jb");
    }

    @Test
    void anyTableFitsTheTerminalAndBreaksNoAmount() {
        SplittableRandom random = new SplittableRandom(5);
        List<String> cells =
                List.of("", "$12,345,678", "\u6771\u4eac".repeat(40), "some words ".repeat(20), "x".repeat(130));
        for (int trial = 0; trial < 200; trial++) {
            int columns = random.nextInt(1, 16);
            List<String> row =
                    random.ints(columns, 0, cells.size()).mapToObj(cells::get).toList();
            String text = new Terminal(false)
                    .render(List.of(new Block.Table(Collections.nCopies(columns, "Head"), List.of(row))));

            assertThat(text.lines()).allMatch(line -> TextWidth.of(line) <= Terminal.WIDTH);
            assertThat(text.split("\\$12,345,678", -1)).hasSize(1 + Collections.frequency(row, "$12,345,678"));
            assertThat(text.chars().filter(c -> c == 'x').count())
                    .isEqualTo(130L * Collections.frequency(row, cells.get(4)));
        }
    }
}
