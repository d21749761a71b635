package dev.podplan.api.internal;

import dev.podplan.engine.internal.analysis.Analyst;
import dev.podplan.engine.internal.analysis.JobEstimates;
import dev.podplan.engine.internal.evidence.Warning;
import dev.podplan.engine.internal.plan.PlanSettings;
import dev.podplan.engine.internal.plan.Speeds;
import dev.podplan.engine.internal.result.AffordResult;
import dev.podplan.engine.internal.result.ComparisonResult;
import dev.podplan.engine.internal.result.EstimateResult;
import dev.podplan.engine.internal.result.PlanResult;
import dev.podplan.engine.internal.result.Question;
import dev.podplan.engine.internal.result.SweepResult;
import dev.podplan.engine.internal.result.TrackAnswer;
import dev.podplan.engine.internal.scenario.Scenario;
import dev.podplan.engine.internal.search.Planner;
import dev.podplan.engine.internal.search.SearchResult;
import dev.podplan.engine.internal.simulation.Workers;
import dev.podplan.engine.internal.whatif.Case;
import dev.podplan.engine.internal.whatif.Comparison;
import dev.podplan.engine.internal.whatif.Sweep;
import dev.podplan.reports.internal.plan.PlanYaml;
import dev.podplan.scenarios.internal.aws.AwsAccount;
import dev.podplan.scenarios.internal.bills.UsageTypes;
import dev.podplan.scenarios.internal.configs.Importer;
import dev.podplan.scenarios.internal.input.BadInputException;
import dev.podplan.scenarios.internal.input.Location;
import dev.podplan.scenarios.internal.input.TextFiles;
import dev.podplan.scenarios.internal.prices.PriceBook;
import dev.podplan.scenarios.internal.scenario.ScenarioReader;
import dev.podplan.scenarios.internal.scenario.ScenarioSource;
import dev.podplan.scenarios.internal.scenario.ScenarioText;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/**
 * Answers every question about a scenario, with a plain result. It owns the clock, the prices, the threads, the speeds
 * that requests share and the say over which files may be opened. Any number of threads may call it at once.
 *
 * <p>Bad input, and a scenario in which nothing can run, throw {@link BadInputException}.
 */
public final class PlanningService implements AutoCloseable {
    private final Path home;
    private final Clock clock;
    private final FileAccess access;
    private final Workers workers;
    private final Speeds speeds = new Speeds();

    /**
     * How {@code reserve} asks AWS.
     *
     * @param keep is handed the replies before anything else can fail, since asking again may give other offerings
     */
    public record Live(AwsAccount account, Consumer<String> keep) {}

    /** A job by its name, with the place that is blamed if there is no such job. */
    public record JobName(String name, Location given) {}

    /** What {@link #afford} has found before its plan is analysed. */
    public record Afforded(String job, AffordResult.Amount amount, SearchResult found) {
        public AffordResult with(PlanResult plan) {
            return new AffordResult(job, amount, plan);
        }
    }

    /** {@code home} holds the user's updated prices, which each request reads afresh. */
    public PlanningService(Path home, Clock clock, int threads, FileAccess access) {
        this.home = home;
        this.clock = clock;
        this.access = access;
        this.workers = new Workers(threads);
    }

    /** A scenario or a saved result, if this service may open it. */
    public ScenarioSource open(Path file) {
        return ScenarioSource.of(allowed(file));
    }

    /** The file, if this service may open it. */
    public Path allowed(Path file) {
        if (!access.allows(file)) {
            throw new BadInputException(TextFiles.whole(file), "", "lies outside the files that may be opened here.");
        }
        return file;
    }

    /** A scenario from cluster and training configs. */
    public Importer.Result draft(List<Path> files, Importer.Given given) {
        files.forEach(this::allowed);
        given.model()
                .filter(name -> name.contains("/") || name.endsWith(".json"))
                .map(Path::of)
                .ifPresent(this::allowed);
        return Importer.draft(files, given, PriceBook.load(home), clock.instant());
    }

    /** The scenario's text with a change written into it. */
    public ScenarioText.Changed change(ScenarioText scenario, UnaryOperator<ScenarioSource> change) {
        return scenario.changed(change, access::allows);
    }

    /** Puts what configs, logs and offerings say into a scenario. */
    public Intake.Taken take(Intake.Files files, ScenarioText scenario, String job) {
        return new Intake(this, access, scenario, job).take(files);
    }

    /** The plan.yaml of a plan of the frontier, by its place there. */
    public String frontierPlan(SearchResult found, int place) {
        return PlanYaml.of(
                found.scenario().name(),
                PlanSettings.toSave(found.frontier().get(place).evaluation()));
    }

    /** One answer against another, without a second search for either. */
    public ComparisonResult difference(SearchResult baseline, SearchResult now, Call call) {
        return Comparison.of(
                List.of(
                        Case.of("The baseline", baseline.scenario(), baseline.question(), baseline.best()),
                        Case.of("This answer", now.scenario(), now.question(), now.best())),
                List.of(),
                planner(call).workers());
    }

    public PlanResult plan(ScenarioSource source, Call call) {
        return analyse(search(Question.PLAN, source, call), call);
    }

    public PlanResult simulate(ScenarioSource source, Call call) {
        return analyse(search(Question.SIMULATE, source, call), call);
    }

    /** Among the offerings that the scenario names. */
    public PlanResult reserve(ScenarioSource source, Call call) {
        return analyse(search(Question.RESERVE, source, call), call);
    }

    /** Among the offerings that AWS has now. This is the only method that goes online, and it only reads. */
    public PlanResult reserve(ScenarioSource source, Live live, Call call) {
        Request request = request(call);
        LiveReserve.Answer answer = new LiveReserve(source, request, live, clock).answer();
        return analyse(answer.found(), answer.notes(), call);
    }

    /** Of the named job, or else of the first that trains. */
    public AffordResult afford(ScenarioSource source, Optional<JobName> job, Call call) {
        Afforded afforded = searchAffordable(source, job, call);
        return afforded.with(analyse(afforded.found(), call));
    }

    public EstimateResult estimate(ScenarioSource source, Call call) {
        Request request = request(call);
        EstimateResult result = JobEstimates.of(
                request.readJobs(source.withSomeAmounts()),
                speeds,
                request.planner().workers());
        if (result.jobs().isEmpty()) {
            throw new BadInputException(
                    source.locate("jobs"), "jobs", "has no training job to estimate. Give one a model.");
        }
        return result;
    }

    public ComparisonResult compare(Cases cases, Mode mode, Call call) {
        return Comparer.compare(cases, mode, request(call));
    }

    public SweepResult sweep(ScenarioSource source, List<Sweep.Variation> variations, Mode mode, Call call) {
        return new Sweeper(source, variations, request(call)).sweep(mode);
    }

    /** The source is a saved result. */
    public TrackAnswer track(ScenarioSource approved, Tracked given, Call call) {
        given.files().forEach(this::allowed);
        return Tracker.track(approved, given, clock.instant(), request(call));
    }

    /** The first half of an answer, for a caller that may want more analyses of it later without a second search. */
    public SearchResult search(Question question, ScenarioSource source, Call call) {
        Request request = request(call);
        Scenario scenario = request.read(source);
        request.begin(Watcher.Step.SEARCH, 1, 1);
        return source.located(() -> request.planner().answer(scenario, question));
    }

    /** The same for {@link #afford}. */
    public Afforded searchAffordable(ScenarioSource source, Optional<JobName> name, Call call) {
        return new Afforder(source, request(call)).answer(name);
    }

    /** The second half of an answer. It opens no file. */
    public PlanResult analyse(SearchResult found, Call call) {
        return analyse(found, List.of(), call);
    }

    @Override
    public void close() {
        workers.close();
    }

    private PlanResult analyse(SearchResult found, List<Warning> notes, Call call) {
        call.watcher().began(Watcher.Step.ANALYSIS, 1, 1);
        return Analyst.result(
                found, call.analyses(), notes, UsageTypes.of(found.best()).names(), planner(call));
    }

    private Request request(Call call) {
        return new Request(
                new ScenarioReader(PriceBook.load(home), clock.instant()), access, planner(call), call.watcher());
    }

    private Planner planner(Call call) {
        return new Planner(workers.until(call.watcher()::cancelled), speeds);
    }
}
