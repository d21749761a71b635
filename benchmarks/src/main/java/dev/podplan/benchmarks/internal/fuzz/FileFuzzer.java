package dev.podplan.benchmarks.internal.fuzz;

import dev.podplan.engine.internal.result.Question;
import dev.podplan.engine.internal.search.Planner;
import dev.podplan.engine.internal.simulation.Workers;
import dev.podplan.scenarios.internal.bills.BillTerms;
import dev.podplan.scenarios.internal.bills.UsageTypes;
import dev.podplan.scenarios.internal.configs.Importer;
import dev.podplan.scenarios.internal.input.BadInputException;
import dev.podplan.scenarios.internal.input.TextFiles;
import dev.podplan.scenarios.internal.logs.Calibrator;
import dev.podplan.scenarios.internal.logs.Hints;
import dev.podplan.scenarios.internal.offerings.OfferingFiles;
import dev.podplan.scenarios.internal.prices.PriceBook;
import dev.podplan.scenarios.internal.runs.RunsReader;
import dev.podplan.scenarios.internal.scenario.ScenarioReader;
import dev.podplan.scenarios.internal.scenario.ScenarioSource;
import dev.podplan.scenarios.internal.scenario.ScenarioText;
import dev.podplan.scenarios.internal.traces.FaultTraces;
import dev.podplan.scenarios.internal.traces.SpotTraces;
import dev.podplan.scenarios.internal.tracking.ApprovedResult;
import dev.podplan.scenarios.internal.tracking.RunFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * Feeds every reader of whole files the same arbitrary bytes, so that any real file serves as a seed. Any failure other
 * than a refusal with a message is a finding.
 */
public final class FileFuzzer {
    private static final Instant NOW = Instant.parse("2026-12-25T00:00:00Z");
    private static final PriceBook PRICES = PriceBook.bundled();
    private static final ScenarioReader SCENARIOS = new ScenarioReader(PRICES, NOW);
    private static final BillTerms BILL_TERMS = new BillTerms(
            UsageTypes.of(new Planner(Workers.single())
                    .best(
                            SCENARIOS.read(ScenarioSource.of(
                                    "{runs: 10, cluster: {nodes: 2}, jobs: [{model: llama-3.1-8b, tokens: 1B}]}",
                                    "fuzz",
                                    Path.of(""))),
                            Question.SIMULATE)),
            Optional.empty(),
            List.of(NOW));

    private static final List<Consumer<Path>> READERS = List.of(
            file -> RunFiles.read(List.of(file), BILL_TERMS, Hints.NONE),
            file -> ApprovedResult.in(ScenarioSource.of(file)),
            file -> new ScenarioText(TextFiles.read(file), "fuzz.yaml", Path.of(""))
                    .changed(source -> source.set("cluster.nodes=4", "--set").set("budget=", "--set"), path -> true),
            file -> SCENARIOS.read(ScenarioSource.of(file)),
            file -> Calibrator.read(List.of(file), Hints.NONE).calibration(),
            file -> Importer.draft(List.of(file), Importer.Given.NOTHING, PRICES, NOW),
            OfferingFiles::read,
            FaultTraces::read,
            file -> RunsReader.parse(TextFiles.read(file), file.toString()),
            file -> SpotTraces.read(file, Optional.empty()));

    private FileFuzzer() {}

    /** Jazzer calls this before it times any input, and loading the classes takes it longer than an input may. */
    public static void fuzzerInitialize() throws IOException {
        fuzzerTestOneInput(new byte[0]);
    }

    public static void fuzzerTestOneInput(byte[] input) throws IOException {
        Path file = Files.write(Path.of("fuzzed-input"), input);
        for (Consumer<Path> reader : READERS) {
            try {
                reader.accept(file);
            } catch (BadInputException refusal) {
                // The right answer to most inputs.
            }
        }
    }
}
