package dev.podplan.serve.internal;

import dev.podplan.reports.internal.html.Html;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;

/** What the archive holds for the page. */
final class Assets {
    private static final String OWN = "/dev/podplan/serve/";
    private static final String SCRIPT = "text/javascript";

    /** The files of scenarios/examples, each with what it shows. */
    static final List<Example> EXAMPLES = List.of(
            new Example("llama-70b", "Llama 3.1 70B", "One run, with a deadline and a budget"),
            new Example("grant", "Six months of shared capacity", "A programme of 33 jobs"),
            new Example("approval", "A request for approval", "A budget in yen, with tax"),
            new Example("vendor", "A vendor's contract", "The same work, outside AWS"),
            new Example("whole-project", "The whole project", "A run with all the work around it"),
            new Example("tokyo-sft-dpo", "Pre-training, SFT and DPO", "Three jobs in Tokyo"),
            new Example("llama-405b", "Llama 3.1 405B", "15T tokens on a large cluster"),
            new Example("p5-or-oci", "p5 or OCI", "One job on two clouds"),
            new Example("replan", "A run under way", "What to buy from here on"),
            new Example("tokyo", "70B on 4 nodes", "A published HyperPod cluster"),
            new Example("manual-recovery", "Manual recovery", "The cost of no auto-resume"),
            new Example("batch-spot", "A g4dn job on Batch", "A small job on spot nodes"),
            new Example("by-hand", "Worked by hand", "The guide's sum from steps to dollars"));

    record Example(String name, String title, String about) {
        String text() {
            return read(OWN + "examples/" + name + ".yaml");
        }
    }

    record Asset(String path, String type, String text) {}

    private Assets() {}

    static List<Asset> all() {
        return List.of(
                new Asset("/htmx.js", SCRIPT, read("/META-INF/resources/webjars/htmx.org/2.0.4/dist/htmx.min.js")),
                new Asset("/page.js", SCRIPT, read(OWN + "page.js")),
                new Asset("/page.css", "text/css", Html.stylesheet() + read(OWN + "page.css")),
                new Asset("/icon.svg", "image/svg+xml", read(OWN + "icon.svg")));
    }

    private static String read(String resource) {
        try (InputStream in = Assets.class.getResourceAsStream(resource)) {
            return new String(Objects.requireNonNull(in, resource).readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
