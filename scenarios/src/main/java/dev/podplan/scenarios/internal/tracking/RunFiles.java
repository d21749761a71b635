package dev.podplan.scenarios.internal.tracking;

import dev.podplan.engine.internal.billing.Bill;
import dev.podplan.engine.internal.calibration.Calibration;
import dev.podplan.engine.internal.calibration.Reading;
import dev.podplan.engine.internal.evidence.Warning;
import dev.podplan.scenarios.internal.bills.BillTerms;
import dev.podplan.scenarios.internal.bills.Bills;
import dev.podplan.scenarios.internal.input.BadInputException;
import dev.podplan.scenarios.internal.input.Problems;
import dev.podplan.scenarios.internal.input.TextFiles;
import dev.podplan.scenarios.internal.logs.Calibrator;
import dev.podplan.scenarios.internal.logs.Hints;
import dev.podplan.scenarios.internal.logs.LogFiles;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * What a run's logs, job histories and bills say. Each file is opened once, so it may be a pipe.
 *
 * @param warnings about the logs and histories
 */
public record RunFiles(Calibration calibration, Optional<Bill> bill, List<Warning> warnings) {

    /** These speak of planning on a pilot, or of what track itself works out. */
    private static final Set<String> FOR_PILOTS =
            Set.of("short-pilot", "slow-steps", "nodes-unknown", "several-pilots", "other-batch", "log-disagrees");

    /** The hints give the sizes of the job as it was planned, which turn a logged rate into a step time. */
    public static RunFiles read(List<Path> files, BillTerms terms, Hints hints) {
        Problems problems = new Problems();
        Bills bills = new Bills(terms);
        List<Reading> readings = new ArrayList<>();
        Set<Path> seen = new HashSet<>();
        List<Warning> warnings = new ArrayList<>();
        for (Path file : files) {
            if (!seen.add(file.toAbsolutePath().normalize())) {
                warnings.add(new Warning("file-repeated", file + " is given twice, and is counted once."));
                continue;
            }
            try (BufferedReader text = TextFiles.open(file)) {
                if (!bills.read(text, TextFiles.whole(file))) {
                    readings.add(LogFiles.read(
                            text, file, hints, " As bills it reads CUR and FOCUS in CSV, and Cost Explorer's JSON."));
                }
            } catch (IOException e) {
                problems.addAll(TextFiles.unreadable(file, e).problems());
            } catch (BadInputException e) {
                problems.addAll(e.problems());
            }
        }
        problems.throwIfAny();
        Calibration calibration = Calibrator.of(readings).calibration();
        calibration.warnings().stream()
                .filter(warning -> !FOR_PILOTS.contains(warning.code()))
                .forEach(warnings::add);
        readings.stream()
                .filter(reading -> reading.warnings().stream()
                        .anyMatch(warning -> warning.code().equals("log-disagrees")))
                .forEach(reading -> warnings.add(new Warning(
                        "log-disagrees",
                        reading.path() + " shows another GPU count, batch or sequence length than the approved plan."
                                + " Its steps are counted as the plan's. If it is of another job, add --job NAME.")));
        return new RunFiles(calibration, bills.bill(), warnings);
    }
}
