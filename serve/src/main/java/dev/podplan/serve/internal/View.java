package dev.podplan.serve.internal;

import dev.podplan.api.internal.Intake;
import dev.podplan.api.internal.Watcher;
import dev.podplan.engine.internal.evidence.Origin;
import dev.podplan.engine.internal.evidence.Setting;
import dev.podplan.engine.internal.result.ComparisonResult;
import dev.podplan.engine.internal.units.Format;
import dev.podplan.scenarios.internal.input.BadInputException;
import dev.podplan.scenarios.internal.input.Problem;
import dev.podplan.scenarios.internal.scenario.ScenarioSource;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The page at one moment, in the terms that its templates ask for.
 *
 * @param number higher for a later view
 * @param saved whether the scenario's file holds just this text
 */
record View(long number, Session.Draft draft, boolean saved, boolean canUndo, Answers.State answers) {
    private static final int MOST_PROBLEMS = 25;
    private static final int MOST_CHANGES = 4;

    /** What the bar above the answer says. */
    enum Status {
        EMPTY,
        WORKING,
        BAD_INPUT,
        STOPPED,
        CURRENT
    }

    /** None while the scenario is blank, so that the page then offers a start. */
    Optional<Answers.Shown> shown() {
        return answers.shown().filter(shown -> !draft.scenario().isBlank());
    }

    /** Whether the answer on the screen is to an earlier question. */
    boolean stale() {
        return answers.shown()
                .filter(shown -> !shown.best().query().asksTheSameAs(draft.query())
                        || !answers.problems().isEmpty())
                .isPresent();
    }

    Status status() {
        if (answers.work().isPresent()) {
            return Status.WORKING;
        }
        if (!answers.problems().isEmpty()) {
            return Status.BAD_INPUT;
        }
        if (draft.scenario().isBlank()) {
            return Status.EMPTY;
        }
        return shown().isEmpty() || stale() ? Status.STOPPED : Status.CURRENT;
    }

    String statusText() {
        return switch (status()) {
            case EMPTY -> "No scenario yet";
            case WORKING ->
                answers.work().orElseThrow().step() == Watcher.Step.SEARCH
                        ? "Step 1 of 2: simulating plans"
                        : "Step 2 of 2: weighing the risks";
            case BAD_INPUT -> Format.count(answers.problems().size(), "problem") + " to fix";
            case STOPPED -> "Stopped";
            case CURRENT -> "Up to date";
        };
    }

    /** The value of each field by its id. While the text cannot be read, the controls keep what they show. */
    Map<String, String> fields() {
        Map<String, String> fields = new LinkedHashMap<>();
        fields.put("yaml", draft.scenario().text());
        fields.put("name", draft.scenario().name());
        fields.put("question", draft.query().command().word());
        try {
            ScenarioSource source = draft.scenario().begun().source();
            for (Control control : Control.values()) {
                fields.put(control.id(), source.stated(control.key(draft.job())));
            }
        } catch (BadInputException e) {
            // The answer's problems say why.
        }
        return fields;
    }

    /** What a field shows while its key is left out: the default that the answer rests on, where there is one. */
    String unstated(String field) {
        return Control.withId(field)
                .map(control -> shown().stream()
                        .flatMap(shown -> shown.best().result().evidence().stream())
                        .filter(setting -> control.showsDefault()
                                && setting.origin() == Origin.DEFAULT
                                && setting.key().equals(control.key(draft.job())))
                        .map(Setting::value)
                        .findFirst()
                        .orElse(control.unstated))
                .orElse("");
    }

    /** The first few fields that differ from the baseline's. */
    static List<String> changes(ComparisonResult difference) {
        return difference.changes().stream()
                .filter(change -> !change.chosen())
                .filter(change -> Stream.of(Control.values())
                        .anyMatch(control -> change.key()
                                .replaceFirst("^jobs\\.[^.]+", "jobs.")
                                .equals(control.key(""))))
                .limit(MOST_CHANGES)
                .map(change -> change.key().replaceFirst(".*\\.", "") + " "
                        + change.values().stream()
                                .map(value -> value.isEmpty() ? "none" : value)
                                .collect(Collectors.joining(" \u2192 ")))
                .toList();
    }

    List<String> jobs() {
        return Session.Draft.jobs(draft.scenario());
    }

    List<Problem> problems() {
        return answers.problems().stream().limit(MOST_PROBLEMS).toList();
    }

    /** Empty where the field is in order. */
    String problemOf(Control control) {
        return problems().stream()
                .filter(problem -> problem.key().equalsIgnoreCase(control.key(draft.job())))
                .map(problem -> control.label + " " + problem.message())
                .findFirst()
                .orElse("");
    }

    /** In the scenario's own text; 0 where it is elsewhere. */
    int line(Problem problem) {
        return problem.location().source().equals(draft.scenario().name())
                ? problem.location().line()
                : 0;
    }

    /** Without the scenario's name and line, which stand beside it. */
    String describe(Problem problem) {
        String source = problem.location().source();
        return (source.isEmpty() || source.equals(draft.scenario().name()) ? "" : problem.location() + ": ")
                + (problem.key().isEmpty() ? "" : problem.key() + ": ")
                + problem.message();
    }

    String commandLine(Answer answer) {
        boolean inFile = saved && answer.query().asksTheSameAs(draft.query());
        return answer.query()
                .commandLine(
                        answer.start(), Optional.of(draft.scenario().name()).filter(name -> inFile));
    }

    static String names(Intake.Receipt receipt) {
        return receipt.files().stream()
                .map(file -> String.valueOf(file.getFileName()))
                .collect(Collectors.joining(", "));
    }
}
