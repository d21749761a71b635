package dev.podplan.serve.internal;

import dev.podplan.api.internal.Intake;
import dev.podplan.api.internal.PlanningService;
import dev.podplan.engine.internal.evidence.Warning;
import dev.podplan.scenarios.internal.input.BadInputException;
import dev.podplan.scenarios.internal.logs.Hints;
import dev.podplan.scenarios.internal.scenario.ScenarioText;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The scenario on the page, and what the user does to it. It is kept here and not in the browser, so a reload loses nothing. */
final class Session {
    private static final String NEW_NAME = "scenario.yaml";
    private static final int MOST_UNDONE = 50;
    private static final int MOST_RECEIPTS = 20;

    private final PlanningService service;
    private final Folder folder;
    private final Answers answers;
    private final Deque<Draft> earlier = new ArrayDeque<>();

    private Draft draft;

    /** Changes to one field in a row are undone together. */
    private String lastField = "";

    /** Counts the views, so that the browser can tell one that arrives late. */
    private long views;

    /**
     * All that Undo brings back.
     *
     * @param inFile whether the scenario was opened from the file of its name, or saved to it
     * @param receipts for the files that were dropped, the latest first
     */
    record Draft(Query query, boolean inFile, List<Intake.Receipt> receipts) {
        ScenarioText scenario() {
            return query.scenario();
        }

        Draft with(Query other) {
            return new Draft(other, inFile, receipts);
        }

        Draft with(ScenarioText other) {
            return with(new Query(other, query.command(), query.job().filter(jobs(other)::contains)));
        }

        /** The job that the fields are about. */
        String job() {
            return query.job().or(() -> jobs(scenario()).stream().findFirst()).orElse("pretrain");
        }

        /** Those that train; none where the text cannot be read. */
        static List<String> jobs(ScenarioText scenario) {
            try {
                return scenario.source().trainingJobNames();
            } catch (BadInputException e) {
                return List.of();
            }
        }
    }

    /** A file as the browser sent it. */
    record Upload(String name, byte[] bytes) {}

    Session(PlanningService service, Folder folder, Answers answers) {
        this.service = service;
        this.folder = folder;
        this.answers = answers;
        this.draft = fresh(new ScenarioText("", NEW_NAME, folder.root()), false);
    }

    synchronized View view() {
        return new View(
                ++views, draft, draft.inFile() && folder.holds(draft.scenario()), !earlier.isEmpty(), answers.state());
    }

    synchronized void open(String path) {
        replace(fresh(folder.open(path), true), "");
        // Even where the text is the same, a file that it names may have changed.
        askAgain();
    }

    /** With nothing before it to go back to. */
    synchronized void openFirst(String path) {
        open(path);
        earlier.clear();
    }

    synchronized void open(Optional<Assets.Example> example) {
        replace(
                fresh(
                        new ScenarioText(
                                example.map(Assets.Example::text).orElse(""),
                                example.map(one -> one.name() + ".yaml").orElse(NEW_NAME),
                                folder.root()),
                        false),
                "");
    }

    synchronized void write(String text) {
        replace(draft.with(draft.scenario().with(text.replace("\r\n", "\n"))), "yaml");
    }

    /**
     * Returns what else had to go. Each of several changes to one field in a row starts from the text before the first,
     * so that trying another instance type and going back costs the scenario nothing.
     */
    synchronized List<Warning> set(Control control, String value) {
        String key = control.key(draft.job());
        ScenarioText.Changed changed = service.change(
                (key.equals(lastField) ? earlier.element() : draft).scenario(),
                source -> source.stated(key).equals(value) ? source : source.set(key, value, control.label));
        replace(draft.with(changed.scenario()), key);
        return changed.notes();
    }

    synchronized void ask(Command command) {
        replace(draft.with(new Query(draft.scenario(), command, draft.query().job())), "question");
    }

    synchronized void pickJob(String job) {
        Query query = new Query(draft.scenario(), draft.query().command(), Optional.of(job));
        replace(draft.with(query).with(draft.scenario()), "job");
    }

    synchronized void askAgain() {
        answers.ask(draft.query());
    }

    /** The frontier of an answer that is out of date has nothing to choose from. */
    synchronized void choose(Optional<Integer> place) {
        if (!view().stale()) {
            answers.choose(place);
        }
    }

    synchronized void undo() {
        if (!earlier.isEmpty()) {
            draft = earlier.pop();
            lastField = "";
            answers.ask(draft.query());
        }
    }

    /** Returns the file. */
    synchronized Path save(String name) {
        ScenarioText saved = folder.save(
                draft.scenario(),
                name,
                draft.inFile() && name.equals(draft.scenario().name()));
        draft = new Draft(draft.with(saved).query(), true, draft.receipts());
        lastField = "";
        return saved.directory().resolve(name);
    }

    synchronized void drop(List<Upload> uploads, Hints hints) {
        List<Folder.Kept> kept = uploads.stream()
                .map(upload -> folder.keep(draft.scenario().directory(), upload.name(), upload.bytes()))
                .toList();
        List<Path> configs = new ArrayList<>(files(draft.receipts(), Intake.Kind.CONFIG));
        configs.removeIf(file -> !Files.exists(file));
        Intake.Taken taken = service.take(
                new Intake.Files(kept.stream().map(Folder.Kept::file).distinct().toList(), configs, hints),
                draft.scenario(),
                draft.job());
        List<Path> unneeded = Stream.of(Intake.Kind.UNREAD, Intake.Kind.SCENARIO)
                .flatMap(kind -> files(taken.receipts(), kind).stream())
                .toList();
        kept.stream().filter(one -> unneeded.contains(one.file())).forEach(folder::discard);
        Query query = draft.with(taken.scenario()).query();
        boolean quoted = !files(taken.receipts(), Intake.Kind.OFFERINGS).isEmpty();
        replace(
                new Draft(
                        quoted ? new Query(query.scenario(), Command.RESERVE, query.job()) : query,
                        draft.inFile()
                                && files(taken.receipts(), Intake.Kind.SCENARIO).isEmpty(),
                        Stream.concat(
                                        taken.receipts().stream(),
                                        draft.receipts().stream().filter(old -> old.kind() != Intake.Kind.UNREAD))
                                .limit(MOST_RECEIPTS)
                                .toList()),
                "");
    }

    private void replace(Draft next, String field) {
        if (next.equals(draft)) {
            return;
        }
        if (field.isEmpty() || !field.equals(lastField)) {
            earlier.push(draft);
        }
        if (earlier.size() > MOST_UNDONE) {
            earlier.removeLast();
        }
        boolean asksAnew = !next.query().asksTheSameAs(draft.query());
        lastField = field;
        draft = next;
        if (asksAnew) {
            answers.ask(draft.query());
        }
    }

    private static Draft fresh(ScenarioText scenario, boolean inFile) {
        return new Draft(new Query(scenario, Command.PLAN, Optional.empty()), inFile, List.of());
    }

    private static List<Path> files(List<Intake.Receipt> receipts, Intake.Kind kind) {
        return receipts.stream()
                .filter(receipt -> receipt.kind() == kind)
                .flatMap(receipt -> receipt.files().stream())
                .toList();
    }
}
