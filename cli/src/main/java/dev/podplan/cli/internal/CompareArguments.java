package dev.podplan.cli.internal;

import dev.podplan.api.internal.Cases;
import dev.podplan.api.internal.PlanningService;
import dev.podplan.scenarios.internal.input.BadInputException;
import dev.podplan.scenarios.internal.input.Location;
import dev.podplan.scenarios.internal.scenario.ScenarioSource;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** Turns the files and changes given to {@code compare} into named cases. */
record CompareArguments(List<Path> files, List<String> changes, ScenarioOptions options) {
    static final String CHANGE = "--change";

    Cases cases(PlanningService service, Surroundings surroundings) {
        Map<String, List<String>> named = namedChanges();
        int count = Math.max(1, files.size()) + named.size();
        if (count < 2 || count > Cases.MOST) {
            throw new BadInputException(
                    new Location("command line", 0),
                    "",
                    "compare takes from 2 to " + Cases.MOST
                            + " cases. Give several files, or one and --change KEY=VALUE; for many values, use sweep.");
        }
        List<Cases.Named> given = files.isEmpty()
                ? List.of(new Cases.Named("as given", options.source(null, service, surroundings)))
                : files.stream()
                        .map(file -> new Cases.Named(name(file), ScenarioOptions.open(file, service, surroundings)))
                        .toList();
        Map<String, UnaryOperator<ScenarioSource>> changed = new LinkedHashMap<>();
        named.forEach((name, assignments) -> changed.put(name, source -> applied(assignments, source)));
        return new Cases(given, options::applied, changed);
    }

    private static ScenarioSource applied(List<String> assignments, ScenarioSource first) {
        ScenarioSource source = first;
        for (String assignment : assignments) {
            source = source.set(assignment, CHANGE);
        }
        return source;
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
        String own = ScenarioOptions.isStdin(file) ? "stdin" : String.valueOf(file.getFileName());
        boolean vague = own.equals("result.json")
                || own.equals("plan.yaml")
                || files.stream()
                        .anyMatch(other -> !other.equals(file) && own.equals(String.valueOf(other.getFileName())));
        return vague && file.getNameCount() > 1 ? file.getName(file.getNameCount() - 2) + "/" + own : own;
    }
}
