package dev.podplan.api;

import dev.podplan.api.internal.Call;
import dev.podplan.api.internal.Cases;
import dev.podplan.api.internal.FileAccess;
import dev.podplan.api.internal.Mode;
import dev.podplan.api.internal.PlanningService;
import dev.podplan.api.internal.Watcher;
import dev.podplan.engine.internal.result.Analysis;
import dev.podplan.engine.internal.result.PlanResult;
import dev.podplan.engine.internal.result.Question;
import dev.podplan.engine.internal.search.SearchResult;
import dev.podplan.scenarios.internal.input.BadInputException;
import dev.podplan.scenarios.internal.input.Location;
import dev.podplan.scenarios.internal.prices.PriceBook;
import dev.podplan.scenarios.internal.scenario.ScenarioSource;
import dev.podplan.scenarios.internal.whatif.ResultFile;
import dev.podplan.scenarios.internal.whatif.Variations;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What to train, and within which limits. It is immutable, and threads may share it. Its keys are checked when it is
 * answered, and any method may throw {@link ScenarioException}.
 */
public final class Scenario {
    private static final String UNNAMED = "scenario";

    private final String name;
    private final ScenarioSource source;
    private final @Nullable Change change;

    /** How a scenario was made from another. */
    private record Change(Scenario from, String key, String value) {
        ScenarioSource of(ScenarioSource source) {
            return source.set(key, value, "Scenario.with");
        }
    }

    private Scenario(String name, ScenarioSource source, @Nullable Change change) {
        this.name = name;
        this.source = source;
        this.change = change;
    }

    /** Reads a YAML or JSON file. Paths in it are relative to it. For {@link #compare}, it may be a saved result.json. */
    public static Scenario load(Path file) {
        return new Scenario(String.valueOf(file.getFileName()), checked(() -> ScenarioSource.of(file)), null);
    }

    /** Reads YAML or JSON text. Paths in it are relative to the directory, and may name any file. */
    public static Scenario parse(String text, Path directory) {
        return new Scenario(UNNAMED, checked(() -> ScenarioSource.of(text, UNNAMED, directory)), null);
    }

    /** A copy with one key changed, as by {@code --set}: {@code with("cluster.nodes", "16")}. An empty value takes it out. */
    public Scenario with(String key, String value) {
        Change next = new Change(this, key, value);
        return new Scenario(name, checked(() -> next.of(source)), next);
    }

    /** The cheapest plan that meets the limits, or else the closest: see {@link Result#meetsLimits}. */
    public Result plan() {
        return answer(Question.PLAN);
    }

    /** What one configuration costs. It needs {@code cluster.nodes} fixed, and buys on-demand unless told otherwise. */
    public Result simulate() {
        return answer(Question.SIMULATE);
    }

    /** As {@link #plan}, with a verdict on each offering of {@code purchase.offerings} in the report. */
    public Result reserve() {
        return answer(Question.RESERVE);
    }

    /** How long the first training job can be and still meet the limits. */
    public Affordable afford() {
        return afford(Optional.empty());
    }

    /** The same for the job of this name. */
    public Affordable afford(String job) {
        return afford(Optional.of(new PlanningService.JobName(job, new Location("Scenario.afford", 0))));
    }

    private Affordable afford(Optional<PlanningService.JobName> job) {
        return served(service -> {
            PlanningService.Afforded afforded = service.searchAffordable(source, job, Call.PLAIN);
            return new Affordable(
                    afforded.with(service.analyse(afforded.found(), Call.PLAIN)),
                    () -> afforded.with(withPage(afforded.found())),
                    source.filesOpened());
        });
    }

    /** How fast each training job is, on the node counts that the scenario names or else on the fewest that it fits. */
    public Estimate estimate() {
        return served(service -> new Estimate(service.estimate(source, Call.PLAIN), source.filesOpened()));
    }

    /** Sets each of up to 25 others against this one. All are planned if any leaves its nodes open, and else simulated. */
    public Comparison compare(Scenario... others) {
        List<Cases.Named> cases = new ArrayList<>(List.of(new Cases.Named(name, source)));
        Stream.of(others).forEach(other -> cases.add(new Cases.Named(other.name, other.sourceAfter(this))));
        return served(service -> new Comparison(
                service.compare(new Cases(cases, UnaryOperator.identity(), Map.of()), Mode.AUTOMATIC, Call.PLAIN),
                cases.stream()
                        .flatMap(one -> one.source().filesOpened().stream())
                        .toList()));
    }

    /** Tries one or two keys over their values, each written as for {@code --vary}: {@code "cluster.nodes=8..32:x2"}. */
    public Sweep sweep(String variation, String... second) {
        List<String> all =
                Stream.concat(Stream.of(variation), Stream.of(second)).toList();
        return served(service -> new Sweep(
                service.sweep(source, Variations.read(all), Mode.AUTOMATIC, Call.PLAIN), source.filesOpened()));
    }

    /**
     * If this scenario was made from the other, its further changes are a group of their own, as those of {@code --change}
     * are. So a price that the other was given does not follow a change of instance type.
     */
    private ScenarioSource sourceAfter(Scenario first) {
        if (equals(first)) {
            return checked(() -> ResultFile.in(source).flatMap(ResultFile::plan).orElse(source))
                    .nextChange();
        }
        return change == null ? source : change.of(change.from().sourceAfter(first));
    }

    private Result answer(Question question) {
        return served(service -> {
            SearchResult found = service.search(question, source, Call.PLAIN);
            return new Result(service.analyse(found, Call.PLAIN), () -> withPage(found), source.filesOpened());
        });
    }

    private static PlanResult withPage(SearchResult found) {
        return served(service -> service.analyse(found, new Call(Set.of(Analysis.PAGE), Watcher.NOBODY)));
    }

    /** Each call has a service of its own, so that no thread outlives it. */
    private static <T> T served(Function<PlanningService, T> work) {
        try (PlanningService service = new PlanningService(
                PriceBook.home(System.getenv()),
                Clock.systemUTC(),
                Runtime.getRuntime().availableProcessors(),
                FileAccess.ANYWHERE)) {
            return checked(() -> work.apply(service));
        }
    }

    private static <T> T checked(Supplier<T> reading) {
        try {
            return reading.get();
        } catch (BadInputException e) {
            throw new ScenarioException(e);
        }
    }
}
