package dev.podplan.reports.internal.html;

import dev.podplan.reports.internal.document.Report;
import gg.jte.ContentType;
import gg.jte.TemplateEngine;
import gg.jte.output.StringOutput;

/** A report as one self-contained page: no script and no request. */
public final class Html {
    /** The build compiles src/main/jte into this package, so templates see its package-private types. */
    private static final TemplateEngine TEMPLATES = TemplateEngine.createPrecompiled(
            null, ContentType.Html, Html.class.getClassLoader(), Html.class.getPackageName());

    private Html() {}

    public static String render(Report report) {
        return filled("page.jte", Page.of(report));
    }

    static String filled(String template, Object model) {
        StringOutput output = new StringOutput();
        TEMPLATES.render(template, model, output);
        return output.toString().strip() + "\n";
    }
}
