package dev.podplan.reports.internal.html;

import dev.podplan.engine.internal.units.Format;
import dev.podplan.reports.internal.document.Block;
import dev.podplan.reports.internal.document.Report;
import dev.podplan.reports.internal.format.TextWidth;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A report's blocks, grouped as the page shows them. The sign-off is empty where the report has no page break. */
record Page(String title, List<Part> signOff, List<Part> details) {
    /** The characters that fit across a phone, and across one of the printed sign-off's two columns. */
    private static final int PHONE_CHARACTERS = 46;

    private static final int COLUMN_CHARACTERS = 72;

    /** A heading and what stands under it. The number tells the page's charts apart. */
    record Part(int firstNumber, List<Block> blocks) {
        /** Whether it needs both columns of the printed sign-off. */
        boolean wide() {
            return blocks.stream()
                    .anyMatch(block -> block instanceof Block.Lead
                            || block instanceof Block.Highlights
 || block instanceof Block.Footnote
                            || block instanceof Block.Code
                            || (block instanceof Block.Table table
                                    && table.headers().size() > 3
                                    && characters(table) > COLUMN_CHARACTERS));
        }
    }

    static Page of(Report report) {
        List<Block> blocks = report.page();
        int end = blocks.indexOf(new Block.PageBreak());
        return new Page(report.title(), parts(blocks, 0, end), parts(blocks, end + 1, blocks.size()));
    }

    /** The printed sign-off's type size in points: smaller as it holds more, so that it stays on one sheet. */
    String signOffPoints() {
        double lines = signOff.stream()
                .mapToDouble(part -> part.blocks().stream()
                        .mapToDouble(block -> lines(block, part.wide() ? 2 : 1))
                        .sum())
                .sum();
        // A Letter sheet holds about 118 such lines at 8.5 points, and type twice the size needs up to four times the
        // room.
        return Format.fixed(Math.max(6, Math.min(9.5, 8.5 * Math.pow(118 / (lines + 1), 0.75))), 1);
    }

    /** Whether a phone shows each row as a card of labelled values. */
    static boolean stacks(Block.Table table) {
        return table.headers().size() > 2 && characters(table) > PHONE_CHARACTERS;
    }

    /** Figures and keys stay on one line; a sentence takes a card's whole width. */
    static String cellClass(Block.Table table, int column, String text) {
        boolean whole = TextWidth.of(text) <= (text.contains(" ") ? 22 : 38);
        return (table.rightAligned(column) ? "number " : "") + (whole ? "short" : "long");
    }

    private static List<Part> parts(List<Block> blocks, int from, int to) {
        List<Part> parts = new ArrayList<>();
        int start = from;
        for (int at = from + 1; at <= to; at++) {
            if (at == to
                    || blocks.get(at) instanceof Block.Heading
                    || blocks.get(at) instanceof Block.Footnote
                    || blocks.get(at - 1) instanceof Block.Lead) {
                parts.add(new Part(start, blocks.subList(start, at)));
                start = at;
            }
        }
        return parts;
    }

    /** Roughly how many lines of one printed column the block takes, when it is that many columns wide. */
    private static double lines(Block block, int columns) {
        double width = COLUMN_CHARACTERS * columns;
        if (block instanceof Block.Table table) {
            return columns
                    * (table.rows().stream()
                                    .mapToDouble(row -> lines(String.join("      ", row), width) + 0.3)
                                    .sum()
                            + 2);
        }
        if (block instanceof Block.Facts facts) {
            return columns
                    * facts.facts().stream()
                            .mapToDouble(fact -> lines(fact.value(), width * 0.65) + 0.3)
                            .sum();
        }
        if (block instanceof Block.Bullets bullets) {
            return columns
                    * bullets.items().stream()
                            .mapToDouble(item -> lines(item, width - 4) + 0.2)
                            .sum();
        }
        if (block instanceof Block.Paragraph paragraph) {
            return columns * (lines(paragraph.text(), width) + 0.5);
        }
        if (block instanceof Block.Code code) {
            return columns * (code.text().lines().count() + 2.0);
        }
        return columns * (block instanceof Block.Figure ? 14 : block instanceof Block.Heading ? 2 : 3.5);
    }

    private static double lines(String text, double width) {
        return Math.ceil((TextWidth.of(text) + 1) / width);
    }

    private static int characters(Block.Table table) {
        return IntStream.range(0, table.headers().size())
                .map(column -> 2
                        + Stream.concat(
                                        Arrays.stream(table.header(column).split(" ", -1)),
                                        table.rows().stream().map(row -> row.get(column)))
                                .mapToInt(TextWidth::of)
                                .max()
                                .orElse(0))
                .sum();
    }
}
