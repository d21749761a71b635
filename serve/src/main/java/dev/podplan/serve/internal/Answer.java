package dev.podplan.serve.internal;

import dev.podplan.api.internal.Call;
import dev.podplan.api.internal.PlanningService;
import dev.podplan.api.internal.Watcher;
import dev.podplan.engine.internal.result.AffordResult;
import dev.podplan.engine.internal.result.Analysis;
import dev.podplan.engine.internal.result.PlanResult;
import dev.podplan.engine.internal.result.Question;
import dev.podplan.engine.internal.search.SearchResult;
import dev.podplan.reports.internal.document.Report;
import dev.podplan.reports.internal.plan.AffordReport;
import dev.podplan.reports.internal.plan.PlanReport;
import dev.podplan.scenarios.internal.input.Location;
import dev.podplan.scenarios.internal.scenario.ScenarioSource;
import dev.podplan.scenarios.internal.scenario.ScenarioText;
import java.time.Instant;
import java.util.Optional;
import java.util.Set;

/** An answer on the page. It keeps its search, from which the full report and the differences are made when they are wanted. */
record Answer(Query query, SearchResult found, PlanResult result, Optional<AffordResult> afforded) {
    static Answer to(Query query, Optional<Instant> start, PlanningService service, Watcher watcher) {
        Call call = new Call(Set.of(Analysis.SPREAD), watcher);
        ScenarioSource source = query.source(start);
        if (query.command() == Command.AFFORD) {
            PlanningService.Afforded afforded = service.searchAffordable(
                    source, query.job().map(name -> new PlanningService.JobName(name, new Location("Job", 0))), call);
            PlanResult result = service.analyse(afforded.found(), call);
            return new Answer(query, afforded.found(), result, Optional.of(afforded.with(result)));
        }
        SearchResult found = service.search(Question.valueOf(query.command().name()), source, call);
        return new Answer(query, found, service.analyse(found, call), Optional.empty());
    }

    /** Another plan of the frontier: its plan.yaml, simulated. */
    Answer at(int place, PlanningService service, Watcher watcher) {
        ScenarioText plan = new ScenarioText(
                service.frontierPlan(found, place),
                PlanReport.PLAN_FILE,
                query.scenario().directory());
        return to(new Query(plan, Command.SIMULATE, Optional.empty()), Optional.empty(), service, watcher);
    }

    Instant start() {
        return result.chosen().start();
    }

    /** What {@code --out} would write. */
    Report report(PlanningService service, Watcher watcher) {
        PlanResult full = service.analyse(found, new Call(Set.of(Analysis.PAGE), watcher));
        return afforded.<Report>map(most -> new AffordReport(new AffordResult(most.job(), most.affordable(), full)))
                .orElse(new PlanReport(full));
    }
}
