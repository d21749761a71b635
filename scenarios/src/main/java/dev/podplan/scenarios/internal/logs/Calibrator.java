package dev.podplan.scenarios.internal.logs;

import dev.podplan.engine.internal.calibration.Calibration;
import dev.podplan.engine.internal.calibration.Exposure;
import dev.podplan.engine.internal.calibration.History;
import dev.podplan.engine.internal.calibration.NcclPeak;
import dev.podplan.engine.internal.calibration.Reading;
import dev.podplan.engine.internal.evidence.Warning;
import dev.podplan.engine.internal.hardware.Instance;
import dev.podplan.engine.internal.units.Format;
import dev.podplan.engine.internal.units.Uncertain;
import dev.podplan.scenarios.internal.catalog.Defaults;
import dev.podplan.scenarios.internal.draft.Draft;
import dev.podplan.scenarios.internal.draft.Entry;
import dev.podplan.scenarios.internal.draft.ScenarioEditor;
import dev.podplan.scenarios.internal.input.BadInputException;
import dev.podplan.scenarios.internal.input.Documents;
import dev.podplan.scenarios.internal.input.Location;
import dev.podplan.scenarios.internal.input.Problems;
import dev.podplan.scenarios.internal.input.Quantities;
import dev.podplan.scenarios.internal.input.Section;
import dev.podplan.scenarios.internal.input.TextFiles;
import dev.podplan.scenarios.internal.scenario.ScenarioSource;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** Reads files of measurements and works out the scenario keys that they settle. */
public final class Calibrator {
    /** Where the prior expects fewer interruptions than this, a history adds little to it. */
    private static final double TELLING_COUNT = 3;

    private final List<Reading> readings;
    private final Optional<Instance> pilotedOn;

    /** A calibration, and the user's scenario with its keys set. */
    public record Update(Calibration calibration, String scenario) {}

    private Calibrator(List<Reading> readings, Optional<Instance> pilotedOn) {
        this.readings = readings;
        this.pilotedOn = pilotedOn;
    }

    /** Says what the pilots ran on, where that is not the scenario's one instance type. */
    public Calibrator pilotedOn(Instance instance) {
        return new Calibrator(readings, Optional.of(instance));
    }

    public static Calibrator read(List<Path> files, Hints hints) {
        Problems problems = new Problems();
        List<Reading> readings = new ArrayList<>();
        Set<Path> seen = new HashSet<>();
        for (Path file : files) {
            try {
                if (seen.add(file.toAbsolutePath().normalize())) {
                    readings.add(LogFiles.read(file, hints));
                }
            } catch (BadInputException e) {
                problems.addAll(e.problems());
            }
        }
        problems.throwIfAny();
        return new Calibrator(readings, Optional.empty());
    }

    /** Of files that have been read already. */
    public static Calibrator of(List<Reading> readings) {
        return new Calibrator(readings, Optional.empty());
    }

    /** The job's {@code measured} points, with this one in place of any of its size. */
    public static Entry measured(ScenarioSource source, String jobName, int nodes, Uncertain seconds, String comment) {
        TargetJob job = TargetJob.at(source, source.jobNames().indexOf(jobName));
        return new MeasuredSteps(job, new ArrayList<>()).with(nodes, seconds, comment);
    }

    public Calibration calibration() {
        return calibration(TargetJob.NONE, unused -> {});
    }

    /** The job's name is needed where more than one job trains. */
    public Update update(Path scenario, Optional<String> jobName) {
        String text = TextFiles.read(scenario);
        ScenarioSource source = new ScenarioSource(
                Documents.parse(text, scenario.toString()),
                scenario.toAbsolutePath().resolveSibling(""));
        return update(text, source, jobName);
    }

    /** The same for a scenario that has been read from this text. */
    public Update update(String text, ScenarioSource source, Optional<String> jobName) {
        Problems problems = new Problems();
        Section root = Section.root(source.document(), problems);
        if (!root.has("jobs")) {
            root.reject("jobs", "is missing, so this is not a scenario. Write one with podplan init.");
        }
        problems.throwIfAny();
        boolean timed = readings.stream().anyMatch(reading -> reading.timing().isPresent());
        TargetJob job = timed ? TargetJob.of(source, root, jobName) : TargetJob.NONE;
        problems.throwIfAny();
        ScenarioEditor editor = new ScenarioEditor(
                text, new Location(source.document().location().source(), 0));
        Calibration calibration = calibration(job, entry -> editor.set(entry, job.index()));
        return new Update(calibration, editor.text());
    }

    private Calibration calibration(TargetJob job, Consumer<Entry> apply) {
        List<Warning> warnings = new ArrayList<>();
        MeasuredSteps steps = new MeasuredSteps(
                pilotedOn.map(type -> job.pilotedOn(type.name())).orElse(job), warnings);
        for (Reading reading : readings) {
            warnings.addAll(reading.warnings());
            reading.timing()
                    .ifPresent(timing ->
                            timing.range().ifPresent(range -> steps.add(reading.path(), timing.pilot(), range)));
        }
        List<Entry> entries = new ArrayList<>(steps.entries());
        busBandwidth().ifPresent(entries::add);
        Optional<Uncertain> rate = failureRate(entries, warnings);
        entries.forEach(apply);
        return new Calibration(readings, rate, Draft.write(entries), warnings);
    }

    /** From the run with the most ranks, which is nearest to a real cluster. */
    private Optional<Entry> busBandwidth() {
        return readings.stream()
                .filter(reading -> reading.network().filter(NcclPeak::usable).isPresent())
                .max(Comparator.comparingInt(
                        reading -> reading.network().flatMap(NcclPeak::ranks).orElse(Integer.MAX_VALUE)))
                .flatMap(reading -> reading.network()
                        .map(network -> new Entry(
                                "cluster.bus_bandwidth",
                                Format.significant(network.bus().gbPerSecond(), 3) + "GB/s",
                                "from " + reading.path())));
    }

    private Optional<Uncertain> failureRate(List<Entry> entries, List<Warning> warnings) {
        Exposure exposure = readings.stream()
                .flatMap(reading -> reading.history().stream())
                .map(History::exposure)
                .reduce(Exposure.NONE, Exposure::plus);
        if (exposure.nodeDays() == 0) {
            return Optional.empty();
        }
        String usual = Defaults.general().get("failures.rate").value();
        Uncertain prior = Quantities.uncertain(Quantities.NUMBER).parse(usual);
        Uncertain rate = exposure.rate(prior);
        String evidence = Format.count(exposure.certain(), "node failure") + " in " + Format.number(exposure.nodeDays())
                + " node-days";
        entries.add(new Entry(
                "failures.rate",
                Format.significant(rate.p10(), 3) + ".." + Format.significant(rate.p90(), 3),
                evidence + ", with the default " + usual));
        double needed = 1000 * TELLING_COUNT / prior.median();
        if (exposure.nodeDays() < needed) {
            warnings.add(new Warning(
                    "short-history",
                    "The failure rate rests mostly on the default, given only " + evidence
                            + ". A history begins to tell at about " + Format.count(needed) + " node-days."));
        }
        return Optional.of(rate);
    }
}
