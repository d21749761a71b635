package dev.podplan.reports.internal.whatif;

import dev.podplan.engine.internal.purchase.Purchase;
import dev.podplan.engine.internal.search.Descriptions;
import dev.podplan.engine.internal.whatif.Figures;
import dev.podplan.reports.internal.document.JsonObject;
import dev.podplan.reports.internal.document.ResultJson;

/** A plan's figures under the names that they have in the result of {@code plan}. */
final class FiguresJson {
    private FiguresJson() {}

    static JsonObject of(Figures figures) {
        Figures.Cluster cluster = figures.cluster();
        Purchase purchase = figures.purchase();
        Figures.Summary hours = figures.hours();
        JsonObject lines = new JsonObject();
        figures.costLines().forEach((line, usd) -> lines.put(line.key(), usd));
        return new JsonObject()
                .put("start", figures.start())
                .put(
                        "plan",
                        new JsonObject()
                                .put("platform", cluster.platform())
                                .put("region", cluster.region())
                                .put("instance", cluster.instance())
                                .put("nodes", cluster.nodes())
                                .put("spares", cluster.spares())
                                .put(
                                        "purchase",
                                        new JsonObject()
                                                .put("description", Descriptions.purchase(purchase))
                                                .put("offerings", purchase.offerings())
                                                .put("quoted", purchase.quoted())
                                                .put("assured", figures.assured())
                                                .put("days", purchase.days())
                                                .put(
                                                        "upfront_usd",
                                                        purchase.upfront().usd())))
                .put("cost_usd", ResultJson.spread(figures.costUsd()).put("lines", lines))
                .put("hours", ResultJson.spread(hours))
                .put(
                        "finish",
                        new JsonObject()
                                .put("p10", figures.after(hours.p10()))
                                .put("p50", figures.after(hours.p50()))
                                .put("p90", figures.after(hours.p90())))
                .put("goodput", figures.goodput())
                .put("interruptions", figures.interruptions())
                .put("on_time", figures.onTime().orElse(1.0))
                .put("within_budget", figures.withinBudget().orElse(1.0))
                .put("within_reservation", figures.withinReservation())
                .put("meets_limits", figures.meetsLimits())
                .put("missed_limits", figures.missed());
    }
}
