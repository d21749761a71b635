package dev.podplan.api.internal;

import dev.podplan.engine.internal.evidence.Warning;
import dev.podplan.engine.internal.purchase.Offering;
import dev.podplan.engine.internal.units.Format;
import dev.podplan.reports.internal.calibration.CalibrationReport;
import dev.podplan.reports.internal.document.Block;
import dev.podplan.scenarios.internal.configs.Importer;
import dev.podplan.scenarios.internal.draft.Entry;
import dev.podplan.scenarios.internal.input.BadInputException;
import dev.podplan.scenarios.internal.input.FileKinds;
import dev.podplan.scenarios.internal.input.Problem;
import dev.podplan.scenarios.internal.input.TextFiles;
import dev.podplan.scenarios.internal.logs.Calibrator;
import dev.podplan.scenarios.internal.logs.Hints;
import dev.podplan.scenarios.internal.offerings.OfferingFiles;
import dev.podplan.scenarios.internal.scenario.ScenarioSource;
import dev.podplan.scenarios.internal.scenario.ScenarioText;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Sorts a handful of files into the kinds that {@code init}, {@code calibrate} and {@code reserve} read, and puts what each says into a scenario. */
public final class Intake {
    private static final int MOST_OFFERINGS_LISTED = 8;

    /** The warnings of what a draft lacks, which a scenario that is already there may well have. */
    private static final Set<String> ABOUT_GAPS = Set.of("needed", "not-given", "does-not-plan");

    /** In the order in which they are taken, since a log is about the job that the configs describe. */
    public enum Kind {
        SCENARIO,
        CONFIG,
        LOG,
        OFFERINGS,
        OWNED,
        UNREAD
    }

    /**
     * What to take.
     *
     * @param earlierConfigs those taken before, which new configs are read together with
     */
    public record Files(List<Path> added, List<Path> earlierConfigs, Hints hints) {}

    /** What was taken from some files, or why nothing was. */
    public record Receipt(Kind kind, List<Path> files, List<Block> blocks) {}

    public record Taken(ScenarioText scenario, List<Receipt> receipts) {}

    private final PlanningService service;
    private final FileAccess access;
    private final List<Receipt> receipts = new ArrayList<>();
    private final List<Warning> notes = new ArrayList<>();
    private final String wantedJob;
    private ScenarioText scenario;

    Intake(PlanningService service, FileAccess access, ScenarioText scenario, String job) {
        this.service = service;
        this.access = access;
        this.scenario = scenario;
        this.wantedJob = job;
    }

    Taken take(Files files) {
        Map<Kind, List<Path>> byKind = new EnumMap<>(Kind.class);
        for (Path file : files.added()) {
            attempt(
                    List.of(file),
                    one -> byKind.computeIfAbsent(kind(service.allowed(file), files.hints()), kind -> new ArrayList<>())
                            .add(file));
        }
        byKind.forEach((kind, some) -> {
            switch (kind) {
                case CONFIG -> attempt(some, configs -> configs(configs, files.earlierConfigs()));
                case LOG -> attempt(some, logs -> logs(logs, files.hints()));
                case SCENARIO -> some.forEach(file -> attempt(List.of(file), one -> scenario(file)));
                default -> some.forEach(file -> attempt(List.of(file), one -> offerings(file)));
            }
        });
        return new Taken(scenario, List.copyOf(receipts));
    }

    /** Files that cannot be used cost the others nothing. */
    private void attempt(List<Path> files, Consumer<List<Path>> work) {
        try {
            work.accept(files);
        } catch (BadInputException e) {
            receipts.add(new Receipt(
                    Kind.UNREAD,
                    files,
                    List.of(new Block.Bullets(e.problems().stream()
                            .limit(10)
                            .map(Problem::toString)
                            .map(this::relative)
                            .toList()))));
        }
    }

    /** A job script can look like a log and a log like a script, so the likelier reader is tried first and then the other. */
    private Kind kind(Path file, Hints hints) {
        String head = TextFiles.head(file);
        String command = FileKinds.command(head).orElse("");
        if (FileKinds.isScenario(head)) {
            return Kind.SCENARIO;
        }
        if (command.equals("reserve") || isOfferings(file)) {
            return Kind.OFFERINGS;
        }
        List<BadInputException> refusals = new ArrayList<>();
        for (Kind kind :
                command.equals("calibrate") ? List.of(Kind.LOG, Kind.CONFIG) : List.of(Kind.CONFIG, Kind.LOG)) {
            try {
                if (kind == Kind.LOG) {
                    Calibrator.read(List.of(file), hints);
                } else {
                    service.draft(List.of(file), Importer.Given.NOTHING);
                }
                return kind;
            } catch (BadInputException e) {
                refusals.add(e);
            }
        }
        throw refusals.get(0);
    }

    private static boolean isOfferings(Path file) {
        try {
            return !OfferingFiles.read(file).isEmpty();
        } catch (BadInputException e) {
            return false;
        }
    }

    private void scenario(Path file) {
        scenario = scenario.with(TextFiles.read(file));
        receipts.add(new Receipt(
                Kind.SCENARIO, List.of(file), List.of(new Block.Paragraph("Its text is now the scenario."))));
    }

    /** Only what the new files change is written, so that the user's edits since the earlier ones stay. */
    private void configs(List<Path> files, List<Path> earlier) {
        List<Path> others =
                earlier.stream().filter(file -> !files.contains(file)).toList();
        Importer.Result before = service.draft(others, Importer.Given.NOTHING);
        Importer.Result draft =
                service.draft(Stream.concat(others.stream(), files.stream()).toList(), Importer.Given.NOTHING);
        List<Entry> taken = draft.entries().stream()
                .filter(entry -> entry.value() != null && !entry.key().equals("job.name"))
                .filter(entry -> before.entries().stream()
                        .noneMatch(old ->
                                old.key().equals(entry.key()) && old.text().equals(entry.text())))
                .toList();
        boolean whole = scenario.isBlank() || scenario.text().equals(relative(before.scenario()));
        if (whole) {
            scenario = scenario.with(relative(draft.scenario()));
        } else {
            String job = job();
            change(source -> {
                ScenarioSource changed = source;
                for (Entry entry : taken) {
                    changed = changed.set(entry.keyFor(job), relative(entry.text()), entry.comment());
                }
                return changed;
            });
        }
        Block keys = taken.isEmpty()
                ? new Block.Paragraph("No key changes.")
                : new Block.Table(
                        List.of("Key", "Value", "From"),
                        taken.stream()
                                .map(entry -> List.of(
                                        entry.key().replaceFirst("^job\\.", ""),
                                        relative(entry.text()),
                                        entry.comment()))
                                .toList());
        add(
                Kind.CONFIG,
                files,
                List.of(keys),
                draft.warnings().stream()
                        .filter(warning -> whole || !ABOUT_GAPS.contains(warning.code()))
                        .toList());
    }

    private void logs(List<Path> files, Hints hints) {
        ScenarioText begun = scenario.begun();
        ScenarioSource source = begun.source().confinedTo(access::allows);
        Calibrator.Update update = Calibrator.read(files, hints)
                .update(
                        begun.text(),
                        source,
                        Optional.of(job())
                                .filter(job -> source.trainingJobNames().size() > 1));
        scenario = scenario.with(relative(update.scenario()));
        List<Block> blocks = new CalibrationReport(update.calibration(), Optional.empty())
                .summary().stream()
                        .filter(block -> !(block instanceof Block.Lead lead && lead.good()))
                        .map(block -> block instanceof Block.Code code ? new Block.Code(relative(code.text())) : block)
                        .map(block -> block instanceof Block.Heading heading
                                ? new Block.Paragraph(relative(heading.text()))
                                : block)
                        .toList();
        add(Kind.LOG, files, blocks, update.calibration().warnings());
    }

    private void offerings(Path file) {
        List<Offering> offerings = OfferingFiles.read(file);
        boolean owned =
                !offerings.isEmpty() && offerings.stream().allMatch(one -> one.standing() == Offering.Standing.OWNED);
        String key = owned ? "purchase.owned" : "purchase.offerings";
        change(source -> source.adding(key, relative(file.toString()), key));
        List<Block> blocks = new ArrayList<>(List.of(new Block.Paragraph(
                Format.count(offerings.size(), owned ? "reservation" : "offering") + ", now under " + key + ".")));
        blocks.add(new Block.Facts(offerings.stream()
                .limit(MOST_OFFERINGS_LISTED)
                .map(one -> new Block.Fact(one.id(), describe(one)))
                .toList()));
        add(owned ? Kind.OWNED : Kind.OFFERINGS, List.of(file), blocks, List.of());
    }

    private static String describe(Offering offering) {
        return String.join(
                "; ",
                Stream.concat(
                                offering.blocks().stream()
                                        .map(block -> (block.nodes() > 0
                                                        ? block.nodes() + " × " + block.instance() + ", "
                                                        : "")
                                                + Format.utc(block.start()) + " to " + Format.utc(block.end())),
                                offering.fee().map(fee -> Format.dollars(fee.usd())).stream())
                        .toList());
    }

    private void change(UnaryOperator<ScenarioSource> change) {
        ScenarioText.Changed changed = service.change(scenario, change);
        scenario = changed.scenario();
        notes.addAll(changed.notes());
    }

    private void add(Kind kind, List<Path> files, List<Block> blocks, List<Warning> warnings) {
        List<String> messages = Stream.concat(notes.stream(), warnings.stream())
                .map(warning -> relative(warning.message()))
                .toList();
        notes.clear();
        receipts.add(new Receipt(
                kind,
                files,
                messages.isEmpty()
                        ? blocks
                        : Stream.concat(blocks.stream(), Stream.of(new Block.Bullets(messages)))
                                .toList()));
    }

    /** An earlier file of the same handful may have replaced the job that was meant. */
    private String job() {
        ScenarioSource source = scenario.begun().source();
        return source.jobNames().contains(wantedJob) ? wantedJob : source.firstTrainingJob();
    }

    /** With paths counted from the scenario's folder, so that the folder can be moved. */
    private String relative(String text) {
        return text.replace(scenario.directory() + File.separator, "");
    }
}
