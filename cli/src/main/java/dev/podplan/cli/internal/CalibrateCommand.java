package dev.podplan.cli.internal;

import dev.podplan.reports.internal.calibration.CalibrationReport;
import dev.podplan.scenarios.internal.catalog.Instances;
import dev.podplan.scenarios.internal.input.Quantities;
import dev.podplan.scenarios.internal.logs.Calibrator;
import dev.podplan.scenarios.internal.logs.Hints;
import dev.podplan.scenarios.internal.workload.TrainingReader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

@Command(
        name = "calibrate",
        description = "What do my logs say about speed, network and failures?",
        footerHeading = "%nExamples:%n",
        footer = {
            "  podplan calibrate pilot.log --nodes 4",
            "  podplan calibrate pilot.log nccl.txt sacct.txt --scenario scenario.yaml > calibrated.yaml"
        })
final class CalibrateCommand implements Callable<Integer> {
    @ParentCommand
    private Podplan podplan;

    @Parameters(
            arity = "1..*",
            paramLabel = "FILE",
            description = "Training logs, a CSV of step times, nccl-tests output or sacct listings.")
    private List<Path> files = List.of();

    @Option(
            names = "--scenario",
            paramLabel = "FILE",
            description = "Print this scenario with the findings in it. The file is not changed.")
    private @Nullable Path scenario;

    @Option(
            names = "--job",
            paramLabel = "NAME",
            description = "The job that was measured, where the scenario has several.")
    private @Nullable String job;

    @Option(names = "--nodes", paramLabel = "N", description = "The pilot's node count, where its log does not say.")
    private @Nullable String nodes;

    @Option(
            names = "--instance",
            paramLabel = "TYPE",
            description = "The pilot's instance type. Default: the scenario's.")
    private @Nullable String instance;

    @Option(names = "--gpus-per-node", paramLabel = "N", description = "Default 8.")
    private @Nullable String gpusPerNode;

    @Option(names = "--sequence-length", paramLabel = "N", description = "The pilot's tokens per sequence.")
    private @Nullable String sequenceLength;

    @Option(names = "--global-batch", paramLabel = "N", description = "The pilot's sequences per step, over all GPUs.")
    private @Nullable String globalBatch;

    @Option(
            names = "--columns",
            split = ",",
            paramLabel = "NAME",
            description = "The columns of a sacct listing without a header.")
    private List<String> columns = new ArrayList<>();

    @Mixin
    private OutputOptions output;

    @Override
    public Integer call() {
        Surroundings surroundings = podplan.surroundings();
        Hints hints = new Hints(
                count("--nodes", nodes, 100_000),
                count("--gpus-per-node", gpusPerNode, 128).orElse(Hints.NONE.gpusPerNode()),
                Optional.ofNullable(sequenceLength)
                        .map(given -> OptionValues.parse("--sequence-length", given, TrainingReader.SEQUENCE_LENGTH)),
                count("--global-batch", globalBatch, 100_000_000),
                columns);
        Delivery delivery = scenario == null
                ? output.after(surroundings, files)
                : output.after(
                        surroundings,
                        Stream.concat(files.stream(), Stream.of(scenario)).toList(),
                        CalibrationReport.SCENARIO_FILE);
        Calibrator calibrator = Calibrator.read(files, hints);
        if (instance != null) {
            calibrator = calibrator.pilotedOn(OptionValues.parse("--instance", instance, Instances.byName()));
        }
        if (scenario == null) {
            delivery.deliver(new CalibrationReport(calibrator.calibration(), Optional.empty()));
            return ExitCode.DONE;
        }
        Calibrator.Update update = calibrator.update(scenario, Optional.ofNullable(job));
        CalibrationReport report = new CalibrationReport(update.calibration(), Optional.of(update.scenario()));
        if (output.style() == OutputOptions.Style.TEXT) {
            delivery.deliver(report, update.scenario());
        } else {
            delivery.deliver(report);
        }
        return ExitCode.DONE;
    }

    private static Optional<Integer> count(String option, @Nullable String text, int most) {
        return Optional.ofNullable(text).map(given -> OptionValues.parse(option, given, Quantities.integer(1, most)));
    }
}
