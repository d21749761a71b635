package dev.podplan.reports.internal.format;

import dev.podplan.reports.internal.document.Block;
import dev.podplan.reports.internal.document.Report;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** GitHub-flavoured Markdown that pastes into a ticket. */
public final class Markdown {
    /** An underscore inside a word is no markup, and stays readable unescaped. */
    private static final Pattern MARKUP = Pattern.compile(
            "[\\\\`*\\[\\]|~]|(?<![\\p{L}\\d])_|_(?![\\p{L}\\d])|^[#+=-](?=\\s|[#+=-])|(?<=^\\d{1,9})[.)](?=\\s)|(?<=\\s)#(?=#*$)");

    private Markdown() {}

    public static String render(Report report) {
        return Stream.concat(
                        Stream.of("# " + escaped(report.title())),
                        report.page().stream().map(Markdown::render))
                .filter(text -> !text.isEmpty())
                .collect(Collectors.joining("\n\n", "", "\n"));
    }

    private static String render(Block block) {
        if (block instanceof Block.Heading heading) {
            return "## " + escaped(heading.text());
        }
        if (block instanceof Block.Lead lead) {
            return "**" + escaped(lead.text()) + "**";
        }
        if (block instanceof Block.Paragraph paragraph) {
            return escaped(paragraph.text());
        }
        if (block instanceof Block.Footnote footnote) {
            return "*" + escaped(footnote.text()) + "*";
        }
        if (block instanceof Block.Bullets bullets) {
            return lines(bullets.items().stream().map(item -> "- " + escaped(item)));
        }
        if (block instanceof Block.Facts facts) {
            return lines(facts.facts().stream()
                    .map(fact -> "- **" + escaped(fact.label()) + "**: " + escaped(fact.value())));
        }
        if (block instanceof Block.Highlights highlights) {
            return lines(highlights.figures().stream()
                    .map(figure -> "- " + escaped(figure.label()) + ": **" + escaped(figure.value()) + "**, "
                            + escaped(figure.note())));
        }
        if (block instanceof Block.Code code) {
            String fence = "```";
            while (code.text().contains(fence)) {
                fence += "`";
            }
            return fence + "\n" + lines(code.text().stripTrailing().lines().map(TextWidth::printable)) + "\n" + fence;
        }
        if (block instanceof Block.Table table) {
            return table(table);
        }
        if (block instanceof Block.Signatures signatures) {
            return table(new Block.Table(
                    List.of("", "Name", "Date", "Signature"),
                    signatures.roles().stream()
                            .map(role -> List.of(role, "", "", ""))
                            .toList()));
        }
        return block instanceof Block.PageBreak ? "---" : "";
    }

    private static String table(Block.Table table) {
        int columns = table.headers().size();
        String header = row(IntStream.range(0, columns).mapToObj(column -> escaped(table.header(column))));
        String rule = row(IntStream.range(0, columns).mapToObj(column -> table.rightAligned(column) ? "--:" : "---"));
        return lines(Stream.concat(
                Stream.of(header, rule),
                table.rows().stream().map(cells -> row(cells.stream().map(Markdown::escaped)))));
    }

    private static String row(Stream<String> cells) {
        return cells.collect(Collectors.joining(" | ", "| ", " |"));
    }

    private static String lines(Stream<String> lines) {
        return lines.collect(Collectors.joining("\n"));
    }

    private static String escaped(String text) {
        return MARKUP.matcher(TextWidth.printable(text).strip())
                .replaceAll("\\\\$0")
                .replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;");
    }
}
