package dev.podplan.scenarios.internal.scenario;

import java.util.ArrayList;
import java.util.List;

/** The revisions of a scenario, oldest first, which tell when each value was written and so what it is about. */
final class Revisions {
    private final List<Revision> revisions = new ArrayList<>();

    Revisions(ScenarioSource source, Origins origins) {
        source.earlier().forEach(document -> revisions.add(Revision.of(document)));
        revisions.add(Revision.of(source.document()));
        origins.asPlanned(revisions.get(0)).ifPresent(planned -> revisions.add(0, planned));
    }

    Revision latest() {
        return revisions.get(revisions.size() - 1);
    }

    /** The revision in which the key, or anything in its block, last changed. */
    Revision writtenIn(String key) {
        return revisions.get(since(key));
    }

    boolean writtenAfter(String key, String other) {
        return latest().has(key) && since(key) > since(other);
    }

    private int since(String key) {
        int first = revisions.size() - 1;
        while (first > 0 && revisions.get(first - 1).under(key).equals(latest().under(key))) {
            first--;
        }
        return first;
    }
}
