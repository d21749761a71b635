package dev.podplan.cli.internal;

import dev.podplan.engine.internal.result.Question;
import dev.podplan.engine.internal.scenario.Scenario;
import dev.podplan.engine.internal.search.Planner;
import dev.podplan.engine.internal.simulation.Workers;
import dev.podplan.engine.internal.whatif.Sweep;
import dev.podplan.reports.internal.whatif.SweepOrder;
import dev.podplan.reports.internal.whatif.SweepReport;
import dev.podplan.scenarios.internal.input.BadInputException;
import dev.podplan.scenarios.internal.scenario.ScenarioReader;
import dev.podplan.scenarios.internal.scenario.ScenarioSource;
import dev.podplan.scenarios.internal.whatif.Variations;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

@Command(
        name = "sweep",
        description = "Try one or two keys over lists or ranges, up to 10,000 points.",
        footerHeading = "%nExamples:%n",
        footer = {
            "  podplan sweep scenario.yaml --vary cluster.nodes=8,16,32",
            "  podplan sweep scenario.yaml --nodes 16 --vary purchase.days=10..16 --out days",
            "  podplan sweep scenario.yaml --vary cluster.nodes=4..64:x2 --vary failures.rate=2,8 --format csv",
            "  podplan sweep scenario.yaml --vary deadline=10d..30d:5d --plan"
        })
final class SweepCommand implements Callable<Integer> {
    @ParentCommand
    private Podplan podplan;

    @Parameters(arity = "0..1", paramLabel = "SCENARIO", description = "A YAML or JSON scenario.")
    private @Nullable Path file;

    @Option(
            names = Variations.FLAG,
            required = true,
            paramLabel = "KEY=VALUES",
            description =
                    "A list (8,16,32) or a range (4..32, 10m..2h:10m, 4..64:x2). Values in brackets are taken as they are: [2..8, 4..16]. Once or twice.")
    private List<String> assignments = new ArrayList<>();

    @Option(names = "--sort", paramLabel = "BY", description = "given (default), cost, p90 or hours.")
    private SweepOrder order = SweepOrder.GIVEN;

    @Mixin
    private ModeOptions mode;

    @Mixin
    private ScenarioOptions options;

    @Mixin
    private OutputOptions output;

    @Override
    public Integer call() {
        List<Sweep.Variation> variations = Variations.read(assignments);
        Grid grid = new Grid(
                options.source(file), variations, podplan.surroundings().reader());
        List<List<Integer>> places = Sweep.places(variations);
        // Where no point can be read the fault is in the scenario or the key, and reading the first again reports it.
        Scenario first = grid.readable(places).findFirst().orElseGet(() -> grid.read(places.get(0)));
        Question question = mode.question(grid.readable(places), false);
        Sweep sweep = new Sweep(variations, question);
        try (Workers workers = options.workers();
                Counter counter = new Counter(podplan.surroundings(), "point", places.size())) {
            Planner planner = new Planner(workers);
            for (List<Integer> place : places) {
                counter.next();
                grid.point(place, sweep, planner);
            }
        }
        output.deliver(new SweepReport(sweep.result(first), order), podplan.surroundings());
        return ExitCode.DONE;
    }

    /** Reads each point when it is needed, so that none is kept. */
    private record Grid(ScenarioSource source, List<Sweep.Variation> variations, ScenarioReader reader) {
        Scenario read(List<Integer> place) {
            ScenarioSource changed = source;
            for (int key = 0; key < place.size(); key++) {
                changed = changed.set(
                        variations.get(key).key(), variations.get(key).values().get(place.get(key)), Variations.FLAG);
            }
            return reader.read(changed);
        }

        Stream<Scenario> readable(List<List<Integer>> places) {
            return places.stream().flatMap(place -> {
                try {
                    return Stream.of(read(place));
                } catch (BadInputException e) {
                    return Stream.empty();
                }
            });
        }

        void point(List<Integer> place, Sweep sweep, Planner planner) {
            try {
                sweep.add(place, read(place), planner);
            } catch (BadInputException e) {
                sweep.addInfeasible(
                        place,
                        e.problems().stream()
                                .map(problem -> problem.key() + ": " + problem.message())
                                .collect(Collectors.joining(" ")));
            }
        }
    }
}
