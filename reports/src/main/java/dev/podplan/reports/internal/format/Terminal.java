package dev.podplan.reports.internal.format;

import dev.podplan.reports.internal.document.Block;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Plain text within 100 columns, in colour if asked. */
public final class Terminal {
    public static final int WIDTH = 100;

    private static final int GUTTER = 2;

    /** No word this short is ever broken, so that no amount or date is. */
    private static final int LONGEST_FIGURE = 20;

    private final boolean colour;

    public Terminal(boolean colour) {
        this.colour = colour;
    }

    public String render(List<Block> blocks) {
        StringBuilder text = new StringBuilder();
        boolean apart = false;
        for (Block block : blocks) {
            List<String> lines = lines(block);
            if (lines.isEmpty()) {
                continue;
            }
            text.append(apart ? "\n" : "");
            lines.forEach(line -> text.append(line.stripTrailing()).append('\n'));
            apart = !(block instanceof Block.Heading);
        }
        return text.toString();
    }

    /** A labelled note for stderr, wrapped under itself. */
    public String note(String label, String message) {
        List<String> lines = TextWidth.wrap(label + ": " + message, WIDTH - GUTTER);
        return styled("1;33", label) + String.join("\n  ", lines).substring(label.length());
    }

    private List<String> lines(Block block) {
        if (block instanceof Block.Heading heading) {
            return wrapped("1", heading.text());
        }
        if (block instanceof Block.Lead lead) {
            return wrapped(lead.good() ? "1;32" : "1;31", lead.text());
        }
        if (block instanceof Block.Paragraph paragraph) {
            return TextWidth.wrap(paragraph.text(), WIDTH);
        }
        if (block instanceof Block.Footnote footnote) {
            return wrapped("2", footnote.text());
        }
        if (block instanceof Block.Code code) {
            return code.text()
                    .lines()
                    .map(line -> "  " + TextWidth.printable(line))
                    .toList();
        }
        if (block instanceof Block.Bullets bullets) {
            return bullets.items().stream()
                    .flatMap(item -> ("- " + String.join("\n  ", TextWidth.wrap(item, WIDTH - GUTTER))).lines())
                    .toList();
        }
        if (block instanceof Block.Facts facts) {
            return grid(new Block.Table(
                    List.of("", ""),
                    facts.facts().stream()
                            .map(fact -> List.of(fact.label(), fact.value()))
                            .toList()));
        }
        return block instanceof Block.Table table ? grid(table) : List.of();
    }

    private List<String> grid(Block.Table table) {
        List<String> headers = IntStream.range(0, table.headers().size())
                .mapToObj(table::header)
                .toList();
        int[] widths = widths(headers, table.rows());
        List<String> lines = new ArrayList<>();
        if (excess(widths) > 0) {
            return records(headers, table.rows());
        }
        if (headers.stream().anyMatch(header -> !header.isEmpty())) {
            row(table, headers, widths).forEach(line -> lines.add(styled("1", line.stripTrailing())));
        }
        table.rows().forEach(cells -> lines.addAll(row(table, cells, widths)));
        return lines;
    }

    /** A table with too many columns for the screen, as labelled values for each row. */
    private List<String> records(List<String> headers, List<List<String>> rows) {
        List<String> lines = new ArrayList<>();
        for (List<String> cells : rows) {
            if (!lines.isEmpty()) {
                lines.add("");
            }
            lines.addAll(lines(new Block.Facts(IntStream.range(0, headers.size())
                    .mapToObj(column -> new Block.Fact(headers.get(column), cells.get(column)))
                    .toList())));
        }
        return lines;
    }

    /** Each column as wide as its content. The widest give way until the table fits, between words if that is enough. */
    private static int[] widths(List<String> headers, List<List<String>> rows) {
        int[] widths = new int[headers.size()];
        int[] words = new int[headers.size()];
        Stream.concat(Stream.of(headers), rows.stream()).forEach(cells -> {
            for (int column = 0; column < widths.length; column++) {
                String cell = TextWidth.printable(cells.get(column));
                widths[column] = Math.min(WIDTH, Math.max(widths[column], TextWidth.of(cell)));
                for (String word : cell.split(" ", -1)) {
                    words[column] = Math.max(words[column], TextWidth.of(word));
                }
            }
        });
        shrink(widths, column -> Math.min(words[column], WIDTH / 2));
        shrink(widths, column -> Math.min(words[column], LONGEST_FIGURE));
        return widths;
    }

    private static void shrink(int[] widths, IntUnaryOperator floor) {
        for (int excess = excess(widths); excess > 0; excess--) {
            IntStream.range(0, widths.length)
                    .filter(column -> widths[column] > floor.applyAsInt(column))
                    .boxed()
                    .max(Comparator.comparingInt(column -> widths[column]))
                    .ifPresent(widest -> widths[widest]--);
        }
    }

    private static int excess(int[] widths) {
        return Arrays.stream(widths).sum() + GUTTER * (widths.length - 1) - WIDTH;
    }

    private static List<String> row(Block.Table table, List<String> cells, int[] widths) {
        List<List<String>> wrapped = IntStream.range(0, widths.length)
                .mapToObj(column -> TextWidth.wrap(cells.get(column), widths[column]))
                .toList();
        List<String> lines = new ArrayList<>();
        for (int line = 0; line < wrapped.stream().mapToInt(List::size).max().orElse(0); line++) {
            StringBuilder text = new StringBuilder();
            for (int column = 0; column < widths.length; column++) {
                String piece =
                        line < wrapped.get(column).size() ? wrapped.get(column).get(line) : "";
                String padding = " ".repeat(Math.max(0, widths[column] - TextWidth.of(piece)));
                text.append(table.rightAligned(column) ? padding + piece : piece + padding)
                        .append(" ".repeat(GUTTER));
            }
            lines.add(text.toString());
        }
        return lines;
    }

    private List<String> wrapped(String style, String text) {
        return TextWidth.wrap(text, WIDTH).stream()
                .map(line -> styled(style, line))
                .toList();
    }

    private String styled(String style, String text) {
        return colour ? "\u001b[" + style + "m" + text + "\u001b[0m" : text;
    }
}
