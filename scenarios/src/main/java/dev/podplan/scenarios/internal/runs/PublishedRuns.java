package dev.podplan.scenarios.internal.runs;

import dev.podplan.engine.internal.backtest.FinishedRun;
import dev.podplan.engine.internal.backtest.MeasuredRun;
import dev.podplan.engine.internal.backtest.RunTables;
import dev.podplan.engine.internal.backtest.WholeRun;
import dev.podplan.engine.internal.workload.Training;
import dev.podplan.scenarios.internal.catalog.Instances;
import dev.podplan.scenarios.internal.input.BadInputException;
import dev.podplan.scenarios.internal.input.CsvFiles;
import dev.podplan.scenarios.internal.input.Problems;
import dev.podplan.scenarios.internal.input.ScenarioFiles;
import dev.podplan.scenarios.internal.input.Section;
import dev.podplan.scenarios.internal.input.TextFiles;
import dev.podplan.scenarios.internal.input.Words;
import dev.podplan.scenarios.internal.workload.TrainingReader;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The bundled measurements, and other tools' predictions of them. SOURCES.md beside the tables credits each. */
public final class PublishedRuns {
    private PublishedRuns() {}

    public static RunTables tables() {
        return new RunTables(runs("runs.csv"), runs("runs-extra.csv"), runs("out-of-memory.csv"));
    }

    /** The bundled tables with further runs among the main ones; those replace any of the same id. */
    public static RunTables with(List<MeasuredRun> further) {
        RunTables bundled = tables();
        Set<String> ids = further.stream().map(MeasuredRun::id).collect(Collectors.toSet());
        Predicate<MeasuredRun> kept = run -> !ids.contains(run.id());
        return new RunTables(
                Stream.concat(bundled.main().stream().filter(kept), further.stream())
                        .toList(),
                bundled.extra().stream().filter(kept).toList(),
                bundled.outOfMemory());
    }

    /** Tokens/s per GPU, by tool and then by run id. */
    public static Map<String, Map<String, Double>> peers() {
        Map<String, Map<String, Double>> tools = new TreeMap<>();
        for (Section row : rows("peer-predictions.csv", "id")) {
            for (String tool : row.keys()) {
                if (!tool.equals("id")) {
                    tools.computeIfAbsent(tool.replace('_', '-'), name -> new HashMap<>())
                            .put(row.get("id", Words.TEXT), row.get(tool, Double::valueOf));
                }
            }
        }
        return tools;
    }

    /** Each row is read as a job, so the prediction is what a scenario with those keys would give. */
    public static List<WholeRun> wholeRuns() {
        return rows("whole-runs.csv", "gpu_hours").stream()
                .map(row -> {
                    int nodes = row.get("nodes", Integer::valueOf);
                    Training training = TrainingReader.read(row, ScenarioFiles.in(Path.of("")), List.of(nodes))
                            .orElseThrow(
                                    () -> new BadInputException(row.problems().list()));
                    return WholeRun.of(
                            row.get("name", Words.TEXT),
                            training,
                            row.get("instance", Instances.byName()),
                            nodes,
                            row.get("gpu_hours", Double::valueOf));
                })
                .toList();
    }

    public static List<FinishedRun> finished() {
        return Stream.of("real-runs.csv", "finished-tmp.csv")
                .flatMap(name -> FinishedRunsReader.parse(TextFiles.bundled("throughput/" + name), name).stream())
                .toList();
    }

    private static List<MeasuredRun> runs(String name) {
        return RunsReader.parse(TextFiles.bundled("throughput/" + name), name);
    }

    private static List<Section> rows(String name, String column) {
        return CsvFiles.rows(TextFiles.bundled("throughput/" + name), name, column, new Problems());
    }
}
