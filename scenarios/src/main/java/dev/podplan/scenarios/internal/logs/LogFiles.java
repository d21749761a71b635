package dev.podplan.scenarios.internal.logs;

import dev.podplan.engine.internal.calibration.Reading;
import dev.podplan.scenarios.internal.input.BadInputException;
import dev.podplan.scenarios.internal.input.FileKinds;
import dev.podplan.scenarios.internal.input.Location;
import dev.podplan.scenarios.internal.input.TextFiles;
import dev.podplan.scenarios.internal.workload.PilotDefaults;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Reads a log in one pass and in bounded memory, recognising its format by content. */
public final class LogFiles {
    /** Enough of a file's beginning to tell what else it might be. */
    private static final int HEAD = 8192;

    private LogFiles() {}

    /** Where two formats find a timing in one file, the earlier wins. */
    private static List<LogFormat> formats(Hints hints) {
        return Stream.of(
                        Stream.of(new MegatronLog(), new NemoLog(), new TorchtitanLog()),
                        StepLog.all(),
                        Stream.of(
                                new TrainerLog(),
                                new StepTimeTable(),
                                new ClockTable(),
                                new NcclTests(),
                                new SacctListing(hints.columns())))
                .<LogFormat>flatMap(formats -> formats)
                .toList();
    }

    public static Reading read(Path file, Hints hints) {
        try (Reader in = TextFiles.open(file)) {
            return read(in, file, hints, "");
        } catch (IOException e) {
            throw TextFiles.unreadable(file, e);
        }
    }

    /** Of a file that is open already. Where it holds nothing known, the error ends with what else the command reads. */
    public static Reading read(Reader in, Path file, Hints hints, String alsoRead) throws IOException {
        List<LogFormat> formats = formats(hints);
        StringBuilder head = new StringBuilder();
        LogLines.split(in, (line, number) -> {
            if (head.length() < HEAD) {
                head.append(line).append('\n');
            }
            Location place = new Location(file.toString(), number);
            for (LogFormat format : formats) {
                format.read(line, place);
            }
        });
        Findings findings = new Findings(
                TextFiles.whole(file), hints, PilotDefaults.limits().drift());
        String kind = "";
        for (LogFormat format : formats) {
            kind = findings.isEmpty() ? format.kind() : kind;
            format.finish(findings);
        }
        if (findings.isEmpty()) {
            throw new BadInputException(
                    TextFiles.whole(file),
                    "",
                    findings.refusal()
                            .or(() -> FileKinds.advice(head.toString(), "calibrate"))
                            .orElse("holds no measurement that podplan knows. It reads logs of Megatron, NeMo,"
                                    + " torchtitan, nanotron, verl, ms-swift, LLaMA-Factory and the Hugging Face Trainer, nccl-tests output and sacct listings."
                                    + " For any other trainer, write a CSV with the columns step,step_seconds."
                                    + alsoRead));
        }
        return findings.reading(kind);
    }
}
