package dev.podplan.scenarios.internal.scenario;

import dev.podplan.scenarios.internal.input.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** The names that jobs go by in keys and results. */
final class JobNames {
    private JobNames() {}

    /** Each job's own name, or else its objective, numbered where that is taken. */
    static List<String> of(List<Node> jobs) {
        List<String> names = new ArrayList<>();
        for (Node job : jobs) {
            String kind = text(job, "objective")
                    .map(word -> word.toLowerCase(Locale.ROOT))
                    .orElse(
                            text(job, "duration")
                                            .or(() -> text(job, "allowance"))
                                            .isPresent()
                                    ? "other"
                                    : "pretrain");
            names.add(text(job, "name").orElse(names.contains(kind) ? kind + "-" + (names.size() + 1) : kind));
        }
        return names;
    }

    private static Optional<String> text(Node job, String key) {
        return ScenarioTree.child(job, key) instanceof Node.Scalar scalar
                        && !scalar.text().isBlank()
                ? Optional.of(scalar.text().strip())
                : Optional.empty();
    }
}
