package dev.podplan.reports.internal.html;

import dev.podplan.reports.internal.document.Block;
import dev.podplan.reports.internal.format.TextWidth;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Estimates how much room a sign-off takes in print, since a page without scripts cannot measure itself. Heights are in
 * lines of the type, and follow the print rules in style.jte.
 */
record PrintedSheet(double points) {
    /** Inside the margins, in points: Letter is the shorter paper, and A4 the narrower. */
    private static final double HEIGHT = 724;

    private static final double COLUMN_WIDTH = 254;

    /** As a share of the type size, for DejaVu Sans, the widest of the usual system fonts. */
    private static final double CHARACTER_WIDTH = 0.54;

    private static final double LINE_HEIGHT = 1.25;
    private static final double TITLE_LINE_POINTS = 18;
    private static final int TITLE_CHARACTERS = 55;

    /** The sheet with the largest type, from 9.5 points down to 5.5, that holds it all. */
    static PrintedSheet holding(String title, List<Page.Part> parts) {
        double room = HEIGHT - TITLE_LINE_POINTS * (0.5 + lines(title, TITLE_CHARACTERS));
        return IntStream.iterate(95, tenths -> tenths > 55, tenths -> tenths - 1)
                .mapToObj(tenths -> new PrintedSheet(tenths / 10.0))
                .filter(sheet -> sheet.height(parts) * LINE_HEIGHT * sheet.points() <= room)
                .findFirst()
                .orElse(new PrintedSheet(5.5));
    }

    private double height(List<Page.Part> parts) {
        double height = 0;
        List<Double> narrow = new ArrayList<>();
        for (Page.Part part : parts) {
            double characters = COLUMN_WIDTH * (part.wide() ? 2.07 : 1) / (CHARACTER_WIDTH * points);
            double own = part.blocks().stream()
                    .mapToDouble(block -> lines(block, characters))
                    .sum();
            if (part.wide()) {
                height += inTwoColumns(narrow) + own;
                narrow.clear();
            } else {
                narrow.add(own);
            }
        }
        return height + inTwoColumns(narrow);
    }

    /** The taller column, where the break falls best between two parts. */
    private static double inTwoColumns(List<Double> heights) {
        double total = heights.stream().mapToDouble(height -> height).sum();
        double first = 0;
        double least = total;
        for (double height : heights) {
            first += height;
            least = Math.min(least, Math.max(first, total - first));
        }
        return least;
    }

    private static double lines(Block block, double width) {
        if (block instanceof Block.Table table) {
            // Once a table is too wide, its longest cells take the lines that it lacks.
            double spare = width - Page.characters(table);
            int widest = table.rows().stream()
                    .flatMap(List::stream)
                    .mapToInt(TextWidth::of)
                    .max()
                    .orElse(0);
            double cell = Math.max(14, widest + spare + 1);
            return 1.7
                    + table.rows().stream()
                            .mapToDouble(row -> 0.33
                                    + 0.93
                                            * row.stream()
                                                    .mapToDouble(text -> lines(text, cell))
                                                    .max()
                                                    .orElse(1))
                            .sum();
        }
        if (block instanceof Block.Facts facts) {
            return 0.3
                    + facts.facts().stream()
                            .mapToDouble(fact -> 0.33
                                    + Math.max(lines(fact.label(), width * 0.27), lines(fact.value(), width * 0.66)))
                            .sum();
        }
        if (block instanceof Block.Bullets bullets) {
            return 0.3
                    + bullets.items().stream()
                            .mapToDouble(item -> 0.12 + lines(item, width - 4))
                            .sum();
        }
        if (block instanceof Block.Paragraph paragraph) {
            return 0.2 + lines(paragraph.text(), width);
        }
        if (block instanceof Block.Lead lead) {
            return 1.4 + 1.3 * lines(lead.text(), width * 0.74);
        }
        if (block instanceof Block.Footnote footnote) {
            return 0.8 + 0.85 * lines(footnote.text(), width / 0.85);
        }
        if (block instanceof Block.Code code) {
            return (double) code.text().lines().count() + 2;
        }
        return block instanceof Block.Figure ? 14 : block instanceof Block.Heading ? 2.15 : 5;
    }

    private static double lines(String text, double width) {
        return Math.ceil((TextWidth.of(text) + 1) / width);
    }
}
