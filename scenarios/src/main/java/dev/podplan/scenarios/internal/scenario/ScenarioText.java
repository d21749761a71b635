package dev.podplan.scenarios.internal.scenario;

import dev.podplan.engine.internal.evidence.Warning;
import dev.podplan.scenarios.internal.draft.ScenarioEditor;
import dev.podplan.scenarios.internal.input.BadInputException;
import dev.podplan.scenarios.internal.input.Location;
import dev.podplan.scenarios.internal.input.Node;
import dev.podplan.scenarios.internal.input.Problem;
import dev.podplan.scenarios.internal.input.Problems;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A scenario as someone is editing it, comments and all.
 *
 * @param name what errors blame
 * @param directory what its paths are relative to
 */
public record ScenarioText(String text, String name, Path directory) {
    private static final String ONE_JOB = "jobs:\n  - name: pretrain\n";

    /** The new text, and what was taken out of it because it was about what has changed. */
    public record Changed(ScenarioText scenario, List<Warning> notes) {}

    public ScenarioSource source() {
        return ScenarioSource.of(text, name, directory);
    }

    public ScenarioText with(String other) {
        return new ScenarioText(other, name, directory);
    }

    /** Whether it has nothing but comments. */
    public boolean isBlank() {
        return text.lines().allMatch(line -> line.isBlank() || line.strip().startsWith("#"));
    }

    /** A blank scenario gets a job, so that there is something to change. */
    public ScenarioText begun() {
        return isBlank() ? with(text.isBlank() ? ONE_JOB : text.stripTrailing() + "\n" + ONE_JOB) : this;
    }

    /**
     * Writes a change into the text, so that the new text means what {@code --set} on the old one does. A change of
     * instance type, for one, also takes out the price that was stated for the old type, and marks a pilot as measured
     * on it.
     */
    public Changed changed(UnaryOperator<ScenarioSource> change, Predicate<Path> allowed) {
        ScenarioText begun = begun();
        ScenarioSource before = begun.source().confinedTo(allowed);
        ScenarioSource after = change.apply(before);
        // A plan.yaml lists its values as they were planned, from which the reader sees for itself what has changed.
        if (ScenarioTree.child(before.document(), "origins") != null) {
            return new Changed(begun.rewritten(before.document(), after.document()), List.of());
        }
        Problems earlier = new Problems();
        Problems now = new Problems();
        ScenarioSource unmoved = before.holding(rebound(before, earlier).document());
        Rebinding rebound = rebound(after, now);
        List<Problem> refusals = now.list().stream()
                .filter(problem -> !earlier.list().contains(problem))
                .toList();
        if (!refusals.isEmpty()) {
            throw new BadInputException(refusals);
        }
        // Rebinding also spells out where reservations are of use, which is clutter until the scenario moves.
        Revision then = Revision.of(before.document());
        boolean needed =
                !plain(rebound.document()).equals(plain(change.apply(unmoved).document()))
                        || !Stream.of(Subject.PLATFORM, Subject.INSTANCE, Subject.REGION)
                                .allMatch(subject -> subject.holds(then, Revision.of(after.document())));
        return new Changed(
                begun.rewritten(before.document(), needed ? rebound.document() : after.document()), rebound.notes());
    }

    private static Rebinding rebound(ScenarioSource source, Problems problems) {
        Origins origins = new Origins(source.document(), problems);
        Rebinding rebound = new Rebinding(new Revisions(source, origins), origins, source.document(), problems);
        rebound.dropStaleValues();
        CarriedMeasurements.mark(rebound, source);
        CarriedPurchase.carry(rebound);
        return rebound;
    }

    private ScenarioText rewritten(Node from, Node to) {
        Location whole = new Location(name, 0);
        try {
            ScenarioEditor editor = new ScenarioEditor(text, whole);
            write(editor, List.of(), plain(from), plain(to));
            ScenarioText edited = with(editor.text());
            if (plain(edited.source().document()).equals(plain(to))) {
                return edited;
            }
        } catch (BadInputException e) {
            // The editor's advice is for the command line.
        }
        throw new BadInputException(
                whole,
                "",
                "cannot be changed safely there, as where it uses anchors or aliases. Edit its text instead.");
    }

    /** Touches only the values that differ. */
    private static void write(ScenarioEditor editor, List<String> path, Object from, Object to) {
        if (from instanceof Map<?, ?> was && to instanceof Map<?, ?> is) {
            is.forEach((key, value) -> {
                Object old = was.get(key);
                if (old == null) {
                    editor.put(under(path, key), value);
                } else {
                    write(editor, under(path, key), old, value);
                }
            });
            was.keySet().stream().filter(key -> !is.containsKey(key)).forEach(key -> editor.remove(under(path, key)));
        } else if (from instanceof List<?> was
                && to instanceof List<?> is
                && was.size() == is.size()
                && Stream.concat(was.stream(), is.stream()).allMatch(Map.class::isInstance)) {
            IntStream.range(0, was.size()).forEach(i -> write(editor, under(path, i), was.get(i), is.get(i)));
        } else if (!from.equals(to)) {
            editor.put(path, to);
        }
    }

    private static List<String> under(List<String> path, Object step) {
        return Stream.concat(path.stream(), Stream.of(step.toString())).toList();
    }

    /** As text, lists and maps, without places and without the keys that hold nothing. */
    private static Object plain(Node node) {
        if (node instanceof Node.Sequence list) {
            return list.items().stream().map(ScenarioText::plain).toList();
        }
        if (node instanceof Node.Scalar scalar) {
            return scalar.text();
        }
        Map<String, Object> keys = new LinkedHashMap<>();
        if (node instanceof Node.Mapping mapping) {
            mapping.entries().forEach((key, value) -> keys.put(key, plain(value)));
        }
        keys.values().removeIf(Map.of()::equals);
        // One job may stand without a list around it.
        keys.computeIfPresent("jobs", (key, jobs) -> jobs instanceof Map ? List.of(jobs) : jobs);
        return keys;
    }
}
