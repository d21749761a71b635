package dev.podplan.api.internal;

import dev.podplan.engine.internal.result.Question;
import dev.podplan.engine.internal.scenario.Scenario;
import java.util.stream.Stream;

/** Whether a what-if simulates its scenarios as they are or plans each anew. All get the same question. */
public enum Mode {
    /** Plans where any scenario leaves its nodes open, or is set against a result that a search chose. */
    AUTOMATIC,
    PLAN,
    SIMULATE;

    Question question(Stream<Scenario> scenarios, boolean againstAPlan) {
        boolean search = switch (this) {
            case PLAN -> true;
            case SIMULATE -> false;
            case AUTOMATIC ->
                againstAPlan
                        || scenarios
                                .flatMap(scenario -> scenario.sites().stream())
                                .anyMatch(site -> site.cluster().nodes().fixed().isEmpty());
        };
        return search ? Question.PLAN : Question.SIMULATE;
    }
}
