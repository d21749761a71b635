package dev.podplan.scenarios.internal.configs;

import dev.podplan.engine.internal.evidence.Warning;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** What all the files have said, and what was noticed on the way. */
final class Facts {
    private final Map<Fact, List<Claim>> claims = new EnumMap<>(Fact.class);
    private final Set<Warning> warnings = new LinkedHashSet<>();

    void add(Fact fact, Claim claim) {
        claims.computeIfAbsent(fact, unused -> new ArrayList<>()).add(claim);
    }

    /** Puts a conclusion in place of all that was claimed. */
    void settle(Fact fact, Object value, String origin) {
        drop(fact);
        add(fact, new Claim(value, "", origin, Claim.Weight.SETTLED));
    }

    /** As {@link #settle}, with the value and origin of a claim on another fact. */
    void adopt(Fact fact, Claim claim) {
        drop(fact);
        add(fact, claim);
    }

    void drop(Fact fact) {
        claims.remove(fact);
    }

    List<Claim> all(Fact fact) {
        return List.copyOf(claims.getOrDefault(fact, List.of()));
    }

    /** The weightiest claim; of equals, the first. */
    Optional<Claim> best(Fact fact) {
        return all(fact).stream().min(Comparator.comparing(Claim::weight));
    }

    boolean has(Fact fact) {
        return claims.containsKey(fact);
    }

    boolean is(Fact fact, Object value) {
        return best(fact).filter(claim -> claim.value().equals(value)).isPresent();
    }

    Optional<Integer> number(Fact fact) {
        return best(fact).map(Claim::number);
    }

    Optional<String> text(Fact fact) {
        return best(fact).map(claim -> claim.value().toString());
    }

    void warn(String code, String message) {
        warnings.add(new Warning(code, message));
    }

    /** Names every claim that lost to another. */
    void warnOfDisagreements() {
        for (Fact fact : EnumSet.complementOf(EnumSet.of(Fact.JOB_NAME, Fact.NAMED_CONFIG, Fact.CHECKPOINT_FOLDER))) {
            best(fact)
                    .ifPresent(winner -> all(fact).stream()
                            .filter(other -> other.weight() != Claim.Weight.IMPLIED
                                    && !other.value().equals(winner.value()))
                            .forEach(other -> disagree(fact, winner, other)));
        }
    }

    void disagree(Fact fact, Claim winner, Claim loser) {
        warn(
                "files-disagree",
                "The files disagree on " + fact.label() + ": " + winner.value() + " (" + winner.origin() + ") against "
                        + loser.value() + " (" + loser.origin() + "). The first is used.");
    }

    List<Warning> warnings() {
        return List.copyOf(warnings);
    }
}
