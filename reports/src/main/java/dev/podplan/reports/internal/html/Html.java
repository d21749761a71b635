package dev.podplan.reports.internal.html;

import dev.podplan.reports.internal.document.Block;
import dev.podplan.reports.internal.document.Report;
import gg.jte.ContentType;
import gg.jte.TemplateEngine;
import gg.jte.output.StringOutput;
import java.util.List;
import java.util.Map;

/** A report as one self-contained page: no script and no request. */
public final class Html {
    /** The build compiles src/main/jte into this package, so templates see its package-private types. */
    private static final TemplateEngine TEMPLATES = TemplateEngine.createPrecompiled(
            null, ContentType.Html, Html.class.getClassLoader(), Html.class.getPackageName());

    private Html() {}

    public static String render(Report report) {
        return filled("page.jte", Page.of(report));
    }

    /** Some blocks, for a page of another's making. Its charts are numbered from {@code first}, which keeps their ids apart. */
    public static String part(List<Block> blocks, int first) {
        return filled("part.jte", new Page.Part(first, blocks));
    }

    /** The style that a {@link #part} needs, as a file of its own. */
    public static String stylesheet() {
        return filled("style.jte", Map.of()).replaceAll("</?style>", "");
    }

    static String filled(String template, Object model) {
        StringOutput output = new StringOutput();
        TEMPLATES.render(template, model, output);
        return output.toString().strip() + "\n";
    }
}
