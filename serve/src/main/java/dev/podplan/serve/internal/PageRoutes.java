package dev.podplan.serve.internal;

import dev.podplan.api.internal.PlanningService;
import dev.podplan.engine.internal.evidence.Warning;
import dev.podplan.reports.internal.files.OutputFolder;
import dev.podplan.reports.internal.html.Html;
import dev.podplan.scenarios.internal.input.BadInputException;
import dev.podplan.scenarios.internal.input.Location;
import dev.podplan.scenarios.internal.input.Problem;
import dev.podplan.scenarios.internal.input.Quantities;
import dev.podplan.scenarios.internal.input.Words;
import dev.podplan.scenarios.internal.logs.Hints;
import gg.jte.ContentType;
import gg.jte.TemplateEngine;
import gg.jte.output.StringOutput;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.Handler;
import io.javalin.http.HttpStatus;
import io.javalin.http.UploadedFile;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.InvalidPathException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/**
 * The page's requests. The page itself is an empty frame. Each action is answered with all its regions, of which htmx
 * swaps in those that differ.
 */
record PageRoutes(
        PlanningService service, Folder folder, Session session, Answers answers, Gate gate, RequestLimits limits) {
    /** The frame's address once the token has left the address bar. */
    static final String FRAME = "/page";

    /** The build compiles src/main/jte into this package. */
    private static final TemplateEngine TEMPLATES = TemplateEngine.createPrecompiled(
            null, ContentType.Html, PageRoutes.class.getClassLoader(), PageRoutes.class.getPackageName());

    /** How often the progress of long work is shown anew. */
    private static final Duration TICK = Duration.ofSeconds(1);

    /** What came of an action, beyond what the page shows anyway. */
    record Notice(boolean good, List<String> lines) {
        static final Notice NONE = new Notice(true, List.of());
    }

    private interface Action {
        Notice run(Context request) throws IOException;
    }

    void addTo(RoutesConfig routes) {
        Handler frame = request -> send(request, "frame.jte", Map.of());
        routes.get("/", frame);
        routes.get(FRAME, frame);
        routes.get("/page/view", request -> show(request, Optional.empty()));
        routes.get("/page/progress", request -> {
            answers.await(TICK);
            show(request, Optional.empty());
        });
        routes.get("/page/scenarios", request -> send(request, "scenarios.jte", Map.of("folder", folder)));
        routes.get("/page/report.html", request -> download(request, false));
        routes.get("/page/deploy.zip", request -> download(request, true));

        post(routes, "set", this::set);
        post(routes, "drop", this::drop);
        post(
                routes,
                "save",
                request -> new Notice(
                        true, List.of("Saved as " + session.save(value(request).strip()) + ".")));
        quietly(routes, "open", request -> session.open(value(request)));
        quietly(
                routes,
                "example",
                request -> session.open(Assets.EXAMPLES.stream()
                        .filter(example -> example.name().equals(value(request)))
                        .findFirst()));
        quietly(routes, "point", request -> session.choose(count("point", value(request), 0)));
        quietly(routes, "pin", request -> answers.pin(true));
        quietly(routes, "unpin", request -> answers.pin(false));
        quietly(routes, "undo", request -> session.undo());
        quietly(routes, "stop", request -> answers.stop());
        quietly(routes, "again", request -> session.askAgain());
    }

    private Notice set(Context request) {
        String field = Objects.toString(request.formParam("field"), "");
        String value = value(request);
        switch (field) {
            case "yaml" -> session.write(value);
            case "job" -> session.pickJob(value);
            case "question" ->
                Command.named(value)
                        .filter(command -> command != Command.ESTIMATE)
                        .ifPresent(session::ask);
            default -> {
                Control control = Control.withId(field)
                        .orElseThrow(() -> new Refusal(HttpStatus.BAD_REQUEST, "The page has no such field."));
                return new Notice(
                        true,
                        session.set(control, value).stream()
                                .map(Warning::message)
                                .toList());
            }
        }
        return Notice.NONE;
    }

    private Notice drop(Context request) throws IOException {
        if (request.req().getContentLengthLong() < 0) {
            throw new Refusal(HttpStatus.LENGTH_REQUIRED, "Files must come with their length.");
        }
        List<Session.Upload> uploads = new ArrayList<>();
        for (UploadedFile file : request.uploadedFiles("files")) {
            try (InputStream content = file.content()) {
                uploads.add(new Session.Upload(file.filename(), content.readAllBytes()));
            }
        }
        Optional<Integer> nodes = count("Nodes of the pilot", Objects.toString(request.formParam("nodes"), ""), 1);
        session.drop(
                uploads, new Hints(nodes, Hints.NONE.gpusPerNode(), Optional.empty(), Optional.empty(), List.of()));
        return Notice.NONE;
    }

    /** The report alone, or all that {@code --out} writes. */
    private void download(Context request, boolean all) throws IOException {
        Answer answer = answers.state()
                .shown()
                .orElseThrow(() -> new Refusal(HttpStatus.NOT_FOUND, "There is no answer yet."))
                .answer();
        request.header("Content-Disposition", "attachment");
        if (!all) {
            request.contentType("text/html; charset=utf-8")
                    .result(gate.through(work -> Html.render(answer.report(service, work)))
                            .getBytes(StandardCharsets.UTF_8));
            return;
        }
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            for (Map.Entry<String, String> file : gate.through(work -> OutputFolder.files(answer.report(service, work)))
                    .entrySet()) {
                zip.putNextEntry(new ZipEntry(file.getKey()));
                zip.write(file.getValue().getBytes(StandardCharsets.UTF_8));
            }
        }
        request.contentType("application/zip").result(bytes.toByteArray());
    }

    private void quietly(RoutesConfig routes, String name, Consumer<Context> action) {
        post(routes, name, request -> {
            action.accept(request);
            return Notice.NONE;
        });
    }

    /** Bad input is part of using the page, so it is shown there and is no failed request. */
    private void post(RoutesConfig routes, String name, Action action) {
        routes.post("/page/" + name, request -> {
            Bodies.checkLength(request, name.equals("drop") ? limits.dropBytes() : limits.bodyBytes());
            Notice notice;
            try {
                notice = action.run(request);
            } catch (BadInputException e) {
                notice = new Notice(
                        false, e.problems().stream().map(Problem::toString).toList());
            } catch (InvalidPathException e) {
                notice = new Notice(false, List.of(Words.quoted(e.getInput()) + " cannot be a path here."));
            }
            show(request, Optional.of(notice));
        });
    }

    /** Without a notice, the one on the screen stays. */
    private void show(Context request, Optional<Notice> notice) {
        View view = session.view();
        request.header("Podplan-View", Long.toString(view.number()));
        send(request, "regions.jte", Map.of("view", view, "notice", notice));
    }

    private static void send(Context request, String template, Map<String, Object> values) {
        StringOutput html = new StringOutput();
        TEMPLATES.render(template, values, html);
        request.contentType("text/html; charset=utf-8").result(html.toString().getBytes(StandardCharsets.UTF_8));
    }

    private static String value(Context request) {
        return Objects.toString(request.formParam("value"), "");
    }

    /** Empty where the text is. */
    private static Optional<Integer> count(String label, String text, int least) {
        return text.isBlank()
                ? Optional.empty()
                : Optional.of(Quantities.integer(least, 100_000).parseAt(new Location(label, 0), "", text));
    }
}
