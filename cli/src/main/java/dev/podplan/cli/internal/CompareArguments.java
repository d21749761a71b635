package dev.podplan.cli.internal;

import dev.podplan.engine.internal.whatif.Saved;
import dev.podplan.scenarios.internal.input.BadInputException;
import dev.podplan.scenarios.internal.input.Location;
import dev.podplan.scenarios.internal.scenario.ScenarioSource;
import dev.podplan.scenarios.internal.whatif.ResultFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** Turns the files and changes given to {@code compare} into named cases. */
record CompareArguments(List<Path> files, List<String> changes, ScenarioOptions options) {
    static final String CHANGE = "--change";
    private static final int MOST_CASES = 26;

    /** A scenario, or a saved result. */
    record Entry(String name, ScenarioSource source, Optional<ResultFile> result) {}

    List<Entry> entries() {
        Map<String, List<String>> named = namedChanges();
        int count = Math.max(1, files.size()) + named.size();
        if (count < 2 || count > MOST_CASES) {
            throw new BadInputException(
                    new Location("command line", 0),
                    "",
                    "compare takes from 2 to " + MOST_CASES
                            + " cases. Give several files, or one and --change KEY=VALUE; for many values, use sweep.");
        }
        List<Entry> given = new ArrayList<>();
        for (Path file : files) {
            ScenarioSource source = ScenarioSource.of(file);
            given.add(new Entry(name(file), source, ResultFile.in(source)));
        }
        if (files.isEmpty()) {
            given.add(new Entry("as given", options.source(null), Optional.empty()));
        }
        // Scenarios take the draws of a saved result, unless --seed or --runs says otherwise.
        Optional<Saved> saved = given.stream()
                .flatMap(entry -> entry.result().stream())
                .map(ResultFile::saved)
                .findFirst();
        UnaryOperator<ScenarioSource> prepared = source ->
                options.applied(saved.map(result -> source.set("seed", Long.toString(result.seed()), "the saved result")
                                .set("runs", Integer.toString(result.runs()), "the saved result"))
                        .orElse(source));
        List<Entry> entries = new ArrayList<>();
        given.forEach(entry -> add(
                entries,
                entry.name(),
                entry.result().isPresent() ? entry.source() : prepared.apply(entry.source()),
                entry.result()));
        named.forEach((name, assignments) -> {
            ScenarioSource source = prepared.apply(changeable(given.get(0)));
            for (String assignment : assignments) {
                source = source.set(assignment, CHANGE);
            }
            add(entries, name, source, Optional.empty());
        });
        return entries;
    }

    private Map<String, List<String>> namedChanges() {
        Map<String, List<String>> named = new LinkedHashMap<>();
        for (String change : changes) {
            int colon = change.indexOf(':');
            boolean hasName = colon > 0 && colon < change.indexOf('=');
            named.computeIfAbsent(hasName ? change.substring(0, colon).strip() : change, name -> new ArrayList<>())
                    .add(hasName ? change.substring(colon + 1) : change);
        }
        return named;
    }

    /** The file's name, with its folder where the name alone does not tell it apart. */
    private String name(Path file) {
        String own = String.valueOf(file.getFileName());
        boolean vague = own.equals("result.json")
                || own.equals("plan.yaml")
                || files.stream()
                        .anyMatch(other -> !other.equals(file) && own.equals(String.valueOf(other.getFileName())));
        return vague && file.getNameCount() > 1 ? file.getName(file.getNameCount() - 2) + "/" + own : own;
    }

    private static void add(List<Entry> entries, String name, ScenarioSource source, Optional<ResultFile> result) {
        boolean taken = entries.stream().anyMatch(entry -> entry.name().equals(name));
        entries.add(new Entry(taken ? name + " (" + (entries.size() + 1) + ")" : name, source, result));
    }

    private static ScenarioSource changeable(Entry first) {
        return first.result()
                .map(result -> result.plan()
                        .orElseThrow(() -> new BadInputException(
                                new Location(CHANGE, 0),
                                "",
                                first.name() + " has no plan_yaml to change. Give its scenario instead.")))
                .orElse(first.source());
    }
}
