package dev.podplan.serve.internal;

import dev.podplan.api.internal.Call;
import dev.podplan.api.internal.PlanningService;
import dev.podplan.engine.internal.json.Json;
import dev.podplan.engine.internal.result.Analysis;
import dev.podplan.engine.internal.units.Format;
import dev.podplan.reports.internal.document.Report;
import dev.podplan.reports.internal.plan.AffordReport;
import dev.podplan.reports.internal.plan.PlanReport;
import dev.podplan.reports.internal.throughput.EstimateReport;
import dev.podplan.scenarios.internal.input.BadInputException;
import dev.podplan.scenarios.internal.input.Location;
import dev.podplan.scenarios.internal.input.TextFiles;
import dev.podplan.scenarios.internal.input.Words;
import dev.podplan.scenarios.internal.scenario.ScenarioSource;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** {@code POST /api/v1/COMMAND}: a scenario in, and what {@code podplan COMMAND --format json} prints out. */
record JsonApi(PlanningService service, Path folder, Gate gate, RequestLimits limits) {
    static final String PATH = "/api/v1/{command}";

    /** What errors call the scenario. */
    private static final String SOURCE = "request";

    /** Each does what the command line's option of that name does. */
    private static final List<String> PARAMETERS = List.of("set", "job", "advice", "sensitivity");

    /** The body of every refusal. */
    record Problems(List<Problem> problems) {}

    /** As on the command line, the key may be empty, and line 0 means the whole of the source. */
    record Problem(String source, String key, int line, String message) {}

    void answer(Context request) throws IOException {
        byte[] body = Bodies.read(request, limits.bodyBytes());
        Command command = Command.named(request.pathParam("command"))
                .orElseThrow(() -> new Refusal(
                        HttpStatus.NOT_FOUND,
                        "The API answers "
                                + Format.list(Stream.of(Command.values())
                                        .map(Command::word)
                                        .toList()) + "."));
        for (String name : request.queryParamMap().keySet()) {
            if (!PARAMETERS.contains(name)) {
                throw new BadInputException(
                        new Location("query", 0), name, "is not a known parameter. " + Words.advice(name, PARAMETERS));
            }
        }
        String text = TextFiles.read(new ByteArrayInputStream(body), SOURCE);
        send(
                request,
                gate.through(work -> report(command, source(text, request), request, new Call(analyses(request), work))
                        .json()));
    }

    static void refuse(Context request, Refusal refusal) {
        send(
                request,
                new Problems(refusal.problems().stream()
                        .map(problem -> new Problem(
                                problem.location().source(),
                                problem.key(),
                                problem.location().line(),
                                problem.message()))
                        .toList()));
    }

    private Report report(Command command, ScenarioSource source, Context request, Call call) {
        Optional<PlanningService.JobName> job = Optional.ofNullable(request.queryParam("job"))
                .map(name -> new PlanningService.JobName(name, new Location("job", 0)));
        return switch (command) {
            case PLAN -> new PlanReport(service.plan(source, call));
            case SIMULATE -> new PlanReport(service.simulate(source, call));
            case RESERVE -> new PlanReport(service.reserve(source, call));
            case AFFORD -> new AffordReport(service.afford(source, job, call));
            case ESTIMATE -> new EstimateReport(service.estimate(source, call));
        };
    }

    private ScenarioSource source(String text, Context request) {
        ScenarioSource source = ScenarioSource.of(text, SOURCE, folder);
        for (String assignment : request.queryParams("set")) {
            source = source.set(assignment, "set");
        }
        return source;
    }

    private static Set<Analysis> analyses(Context request) {
        return Stream.of(Analysis.ADVICE, Analysis.SENSITIVITY)
                .filter(analysis -> request.queryParamMap().containsKey(Format.word(analysis))
                        && !"false".equals(request.queryParam(Format.word(analysis))))
                .collect(Collectors.toSet());
    }

    private static void send(Context request, Record document) {
        request.contentType("application/json; charset=utf-8")
                .result(Json.write(document).getBytes(StandardCharsets.UTF_8));
    }
}
