package dev.podplan.reports.internal.document;

import dev.podplan.engine.internal.whatif.Figures;

/** The parts of JSON that plans, comparisons and sweeps spell alike, so that one program reads them all. */
public final class ResultJson {
    private ResultJson() {}

    public static JsonObject header(String command) {
        return new JsonObject()
                .put("version", Version.FORMAT)
                .put("podplan", Version.NUMBER)
                .put("command", command);
    }

    public static JsonObject spread(Figures.Summary summary) {
        return new JsonObject()
                .put("mean", summary.mean())
                .put("std_error", summary.stdError())
                .put("p10", summary.p10())
                .put("p50", summary.p50())
                .put("p90", summary.p90());
    }
}
