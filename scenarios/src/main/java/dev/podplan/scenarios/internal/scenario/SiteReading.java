package dev.podplan.scenarios.internal.scenario;

import dev.podplan.engine.internal.evidence.Origin;
import dev.podplan.engine.internal.evidence.Warning;
import dev.podplan.engine.internal.simulation.Assumption;
import dev.podplan.engine.internal.simulation.Assumptions;
import dev.podplan.engine.internal.units.Uncertain;
import dev.podplan.scenarios.internal.catalog.PlatformSpec;
import dev.podplan.scenarios.internal.input.Amounts;
import dev.podplan.scenarios.internal.input.BadInputException;
import dev.podplan.scenarios.internal.input.Default;
import dev.podplan.scenarios.internal.input.Parser;
import dev.podplan.scenarios.internal.input.Quantities;
import dev.podplan.scenarios.internal.input.ScenarioFiles;
import dev.podplan.scenarios.internal.input.Section;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** What the readers of one site's blocks share. */
final class SiteReading {
    static final int MOST_NODES = 20_000;
    static final Parser<Integer> NODES = Quantities.integer(1, MOST_NODES);

    /**
     * What the whole question is like.
     *
     * @param priced whether it involves money, so that all that a bill needs must be there
     * @param severalPlaces whether the scenario lists several platforms, instances or regions
     */
    record Scope(boolean priced, boolean severalPlaces) {}

    private final Section root;
    private final ScenarioFiles files;
    private final PlatformSpec platform;
    private final ZoneId zone;
    private final Instant start;
    private final Scope scope;
    private final Rebinding rebound;
    private final Amounts amounts;
    private final Map<Assumption, Uncertain> assumptions = new EnumMap<>(Assumption.class);
    private final List<Warning> warnings = new ArrayList<>();

    SiteReading(
            Section root,
            ScenarioFiles files,
            PlatformSpec platform,
            ZoneId zone,
            Instant start,
            Scope scope,
            Rebinding rebound) {
        this.scope = scope;
        this.rebound = rebound;
        warnings.addAll(rebound.notes().stream().distinct().toList());
        this.amounts = AccountingReader.amounts(rebound.document());
        this.root = root;
        this.files = files;
        this.platform = platform;
        this.zone = zone;
        this.start = start;
    }

    Section root() {
        return root;
    }

    Amounts amounts() {
        return amounts;
    }

    ScenarioFiles files() {
        return files;
    }

    PlatformSpec platform() {
        return platform;
    }

    ZoneId zone() {
        return zone;
    }

    Instant start() {
        return start;
    }

    Scope scope() {
        return scope;
    }

    Origins origins() {
        return rebound.origins();
    }

    /** Where the value of a key that the document has came from: from the user, unless a saved plan says otherwise. */
    Origin origin(Section block, String key) {
        return origins().of(block.name(key), rebound.now());
    }

    /** Whether the key, or its whole block, is as a search chose it for a saved plan. */
    boolean chose(String key) {
        return origins().of(key, rebound.history().latest()) == Origin.CHOSEN;
    }

    Default usual(String key) {
        return platform.defaults().get(key);
    }

    Assumptions assumptions() {
        return new Assumptions(assumptions);
    }

    List<Warning> warnings() {
        return warnings;
    }

    void warn(String code, String message) {
        warnings.add(new Warning(code, message));
    }

    /** Reads an assumption that has a default under its own key. */
    void assumption(Section block, Assumption assumption) {
        assumption(block, assumption, usual(assumption.path()));
    }

    void assumption(Section block, Assumption assumption, Default fallback) {
        assumptions.put(assumption, block.value(assumption.key(), parser(assumption.unit()), fallback));
    }

    /** Reads an assumption that is zero unless stated, and says whether it is more. */
    boolean optionalAssumption(Section block, Assumption assumption) {
        block.optional(assumption.key(), parser(assumption.unit()))
                .ifPresent(value -> assumptions.put(assumption, value));
        return assumptions().get(assumption).p90() > 0;
    }

    /** Reads an assumption that matters only in some scenarios. In the others it is checked, named, and left out. */
    void assumptionIf(boolean matters, String unless, Section block, Assumption assumption, Default fallback) {
        assumption(block, assumption, fallback);
        if (!matters) {
            assumptions.remove(assumption);
            block.noEffect(assumption.key(), unless);
        }
    }

    void assumptionIf(boolean matters, String unless, Section block, Assumption assumption) {
        assumptionIf(matters, unless, block, assumption, usual(assumption.path()));
    }

    /** Reads the file that a key names. Its path is not recorded, since plan.yaml must stand without it. */
    <T> Optional<T> file(Section block, String key, Function<Path, T> reader) {
        Optional<Path> path = block.optional(key, files::open);
        block.forget(key);
        try {
            return path.map(reader);
        } catch (BadInputException e) {
            block.problems().addAll(e.problems());
            return Optional.empty();
        }
    }

    static Parser<Uncertain> parser(Assumption.Unit unit) {
        return Quantities.uncertain(
                switch (unit) {
                    case NUMBER ->
                        Quantities.NUMBER.where(value -> value <= 1e6, "is more than the limit of 1,000,000.");
                    case SECONDS -> Quantities.SECONDS;
                    case SHARE -> Quantities.SHARE;
                });
    }
}
