package dev.podplan.reports.internal.html;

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
    /** The characters that fit across a phone. */
    private static final int PHONE_CHARACTERS = 46;

    private static final String DATE = "\\d{4}-\\d{2}-\\d{2}";

    /** A heading and what stands under it. The number tells the page's charts apart. */
    record Part(int firstNumber, List<Block> blocks) {
        /** Whether it needs both columns of the printed sign-off. */
        boolean wide() {
            return blocks.stream()
                    .anyMatch(block -> block instanceof Block.Lead
                            || block instanceof Block.Highlights
                            || block instanceof Block.Footnote
                            || block instanceof Block.Code
                            || block instanceof Block.Facts
                            || block instanceof Block.Signatures
                            || (block instanceof Block.Table table
                                    && (table.headers().size() > 3)));
        }
    }

    static Page of(Report report) {
        List<Block> blocks = report.page();
        int end = blocks.indexOf(new Block.PageBreak());
        return new Page(report.title(), parts(blocks, 0, end), parts(blocks, end + 1, blocks.size()));
    }

    /** The text cut before and after each date, so that no line breaks inside one. */
    static List<String> pieces(String text) {
        return List.of(text.split("(?=" + DATE + ")|(?<=" + DATE + ")", -1));
    }

    static boolean isDate(String piece) {
        return piece.matches(DATE);
    }

    /** Whether the row sums up the rows above it. */
    static boolean isTotal(List<String> row) {
        return row.get(0).matches("Total|Expected cost|Amount (to approve|it would need)");
    }

    /** Whether a phone shows each row as a card of labelled values. */
    static boolean stacks(Block.Table table) {
        // A label with two amounts stays a table: the label wraps.
        boolean amounts = table.headers().size() == 3 && table.rightAligned(1) && table.rightAligned(2);
        return table.headers().size() > 2 && !amounts && characters(table) > PHONE_CHARACTERS;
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
                    || blocks.get(at) instanceof Block.Signatures
                    || blocks.get(at) instanceof Block.Footnote
                    || blocks.get(at - 1) instanceof Block.Lead) {
                parts.add(new Part(start, blocks.subList(start, at)));
                start = at;
            }
        }
        return parts;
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
