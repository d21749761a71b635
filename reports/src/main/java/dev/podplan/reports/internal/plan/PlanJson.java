package dev.podplan.reports.internal.plan;

import dev.podplan.engine.internal.plan.Evaluation;
import dev.podplan.engine.internal.plan.JobPlan;
import dev.podplan.engine.internal.plan.PlanResult;
import dev.podplan.engine.internal.plan.Question;
import dev.podplan.engine.internal.plan.RunConfig;
import dev.podplan.engine.internal.purchase.Purchase;
import dev.podplan.engine.internal.purchase.Reservation;
import dev.podplan.engine.internal.purchase.Segment;
import dev.podplan.engine.internal.scenario.Scenario;
import dev.podplan.engine.internal.scenario.Site;
import dev.podplan.engine.internal.simulation.Outcome;
import dev.podplan.engine.internal.simulation.Saves;
import dev.podplan.engine.internal.simulation.Spread;
import dev.podplan.engine.internal.storage.FileSystem;
import dev.podplan.engine.internal.throughput.Layout;
import dev.podplan.engine.internal.units.DataSize;
import dev.podplan.engine.internal.units.Format;
import dev.podplan.engine.internal.units.Money;
import dev.podplan.engine.internal.whatif.Figures;
import dev.podplan.reports.internal.document.JsonObject;
import dev.podplan.reports.internal.document.ResultJson;
import java.util.Optional;
import java.util.OptionalDouble;

/** A result as the JSON that programs are written against. */
final class PlanJson {
    private PlanJson() {}

    static JsonObject of(PlanResult result) {
        Scenario scenario = result.scenario();
        Evaluation best = result.best();
        JsonObject json = ResultJson.header(Format.word(result.question()))
                .put("name", scenario.name())
                .put("seed", scenario.seed())
                .put("runs", scenario.runs())
                .put("start", scenario.start())
                .putAll(evaluation(scenario, best))
                .put(
                        "limits",
                        new JsonObject()
                                .put("deadline", scenario.limits().deadline())
                                .put("budget_usd", scenario.limits().budget().map(Money::usd))
                                .put("confidence", scenario.limits().confidence()));
        scenario.accounting()
                .currency()
                .ifPresent(currency -> json.put(
                        "currency",
                        new JsonObject().put("code", currency.code()).put("per_usd", currency.perDollar())));
        Wording words = new Wording(result);
        words.extendBy().ifPresent(cutoff -> json.put("extend_by", cutoff));
        json.put("warnings", JsonObject.of(result.warnings()))
                .put(
                        "assumptions",
                        Evidence.of(result).stream()
                                .map(setting -> new JsonObject()
                                        .put("key", setting.key())
                                        .put("value", setting.value())
                                        .put("origin", setting.origin())
                                        .put("as_of", setting.asOf())
                                        .put("source", setting.source()))
                                .toList())
                .put("not_included", words.notIncluded());
        if (result.question() != Question.SIMULATE) {
            json.put(
                            "frontier",
                            result.frontier().stream()
                                    .map(plan -> evaluation(scenario, plan))
                                    .toList())
                    .put(
                            "alternatives",
                            result.alternatives().stream()
                                    .map(other -> new JsonObject()
                                            .put("role", other.role())
                                            .put("chosen", other.reason().isNone())
                                            .put("reason", other.reason().full())
                                            .putAll(evaluation(scenario, other.evaluation())))
                                    .toList())
                    .put(
                            "excluded",
                            result.excluded().stream()
                                    .map(left -> new JsonObject()
                                            .put("what", left.what())
                                            .put("reason", left.reason()))
                                    .toList());
        }
        if (result.question() == Question.RESERVE) {
            json.put(
                    "offerings",
                    result.verdicts().stream()
                            .map(verdict -> new JsonObject()
                                    .put("id", verdict.offering().id())
                                    .put("verdict", verdict.kind())
                                    .put("reason", verdict.reason())
                                    .put("mean_cost_usd", verdict.evaluation().map(Evaluation::cost)))
                            .toList());
        }
        return json;
    }

    /** A plan with its cost, hours and chances. */
    static JsonObject evaluation(Scenario scenario, Evaluation evaluation) {
        Outcome outcome = evaluation.outcome();
        JsonObject costs = new JsonObject();
        outcome.costLines().forEach((line, usd) -> costs.put(line.key(), usd));
        JsonObject hours = new JsonObject();
        outcome.hourLines().forEach((line, spent) -> hours.put(line.key(), spent));
        Spread time = outcome.hours();
        return new JsonObject()
                .put("plan", plan(evaluation))
                .put(
                        "cost_usd",
                        ResultJson.spread(Figures.Summary.of(outcome.costUsd())).put("lines", costs))
                .put("hours", ResultJson.spread(Figures.Summary.of(time)).put("lines", hours))
                .put(
                        "finish",
                        new JsonObject()
                                .put("p10", scenario.afterHours(time.p10()))
                                .put("p50", scenario.afterHours(time.p50()))
                                .put("p90", scenario.afterHours(time.p90())))
                .put("goodput", outcome.goodput())
                .put("interruptions", outcome.interruptions())
                .put("on_time", outcome.onTime())
                .put("within_budget", outcome.withinBudget())
                .put("within_reservation", outcome.withinReservation())
                .put("meets_limits", evaluation.meetsLimits())
                .put("missed_limits", evaluation.missed());
    }

    private static JsonObject plan(Evaluation evaluation) {
        RunConfig config = evaluation.config();
        Site site = config.site();
        Purchase purchase = evaluation.purchase();
        return new JsonObject()
                .put("platform", site.platform().name())
                .put("region", site.region())
                .put("instance", site.instanceName())
                .put("nodes", config.nodes())
                .put("spares", config.spares())
                .put(
                        "purchase",
                        new JsonObject()
                                .put("offerings", purchase.offerings())
                                .put("quoted", purchase.quoted())
                                .put("assured", evaluation.assured())
                                .put("days", purchase.days())
                                .put("upfront_usd", purchase.upfront().usd())
                                .put(
                                        "segments",
                                        purchase.segments().stream()
                                                .map(PlanJson::segment)
                                                .toList()))
                .put(
                        "storage",
                        new JsonObject()
                                .put(
                                        "type",
                                        config.storage()
                                                .map(system ->
                                                        system.storage().type().name())
                                                .orElse("none"))
                                .put(
                                        "throughput",
                                        config.storage().map(FileSystem::tier).filter(tier -> tier > 0))
                                .put("capacity_gib", config.storage().map(FileSystem::capacityGib)))
                .put("jobs", config.jobs().stream().map(PlanJson::job).toList());
    }

    private static JsonObject segment(Segment segment) {
        Optional<Segment.Dated> dated =
                Optional.of(segment).filter(Segment.Dated.class::isInstance).map(Segment.Dated.class::cast);
        Optional<Reservation> reserved =
                dated.filter(Reservation.class::isInstance).map(Reservation.class::cast);
        return new JsonObject()
                .put("kind", segment.kind())
                .put("nodes", segment.nodes())
                .put("start", dated.map(Segment.Dated::start))
                .put("end", dated.map(Segment.Dated::end))
                .put("offering", reserved.flatMap(Reservation::offering))
                .put("zone", reserved.flatMap(Reservation::zone))
                .put(
                        "upfront_usd",
                        reserved.filter(held -> !held.owned())
                                .map(held -> held.upfront().usd())
                                .orElse(0.0))
                .put("owned", reserved.filter(Reservation::owned).isPresent())
                .put("extension", reserved.filter(Reservation::extension).isPresent());
    }

    private static JsonObject job(JobPlan job) {
        JsonObject json = new JsonObject().put("name", job.job().name()).put("nodes", job.nodes());
        if (job instanceof JobPlan.Timed timed) {
            return json.put("duration_seconds", timed.job().seconds().median())
                    .put("allowance", timed.job().shareOfTraining().median());
        }
        JobPlan.Train train = (JobPlan.Train) job;
        Saves saves = train.saves();
        OptionalDouble tokens = train.job().training().tokensPerStep();
        return json.put("steps", train.steps())
                .put("step_seconds", train.speed().stepSeconds().median())
                .put("tokens", tokens.isPresent() ? tokens.orElseThrow() * (double) train.steps() : null)
                .put("layout", train.speed().layout().map(Layout::settings))
                .put("peak_memory_gib", train.speed().peakMemory().map(DataSize::gib))
                .put(
                        "checkpoint",
                        new JsonObject()
                                .put("every_steps", saves.every())
                                .put("mode", saves.mode())
                                .put(
                                        "size_gb",
                                        train.job().checkpointBytes().map(bytes -> bytes.median() / DataSize.GB))
                                .put("save_seconds", saves.writeSeconds().median())
                                .put("load_seconds", saves.loadSeconds().median()));
    }
}
