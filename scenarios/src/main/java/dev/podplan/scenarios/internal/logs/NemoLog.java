package dev.podplan.scenarios.internal.logs;

import dev.podplan.scenarios.internal.input.Location;
import dev.podplan.scenarios.internal.logs.PilotRun.Measure;
import dev.podplan.scenarios.internal.logs.PilotRun.Size;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** NeMo's {@code train_step_timing}, in its plain lines, its progress bar or its DLLogger file. */
final class NemoLog implements LogFormat {
    private static final Field TIME = new Field("train_step_timing in s");
    private static final Field OLD_TIME = new Field("train_step_timing");
    private static final Field STEP = new Field("global_step");
    private static final Field ITERATION = new Field("iteration", "/");
    private static final Field BATCH = new Field("global_batch_size");
    private static final Field SEQUENCE = new Field("encoder_seq_length");
    private static final Field PROCESSES = new Field("Starting with", " processes");
    /** The bar rounds {@code global_step} to three digits, so its own counter numbers the steps. */
    private static final Pattern BAR = Pattern.compile("\\| {1,9}+(\\d{1,12}+)/\\d{1,12}+ \\[");

    private final PilotRun run = new PilotRun();

    @Override
    public String kind() {
        return "nemo";
    }

    @Override
    public void read(String line, Location place) {
        run.size(Size.GLOBAL_BATCH, BATCH.count(line));
        run.size(Size.SEQUENCE_LENGTH, SEQUENCE.count(line));
        run.size(Size.GPUS, PROCESSES.count(line));
        if (line.contains("train_step_timing")) {
            Matcher bar = BAR.matcher(line);
            Optional<Double> numbered = bar.find()
                    ? Optional.of(Field.number(bar.group(1)))
                    : STEP.in(line).or(() -> ITERATION.in(line));
            double step = numbered.orElse(place.line() + 1.0);
            if (numbered.isEmpty() && TIME.in(line).or(() -> OLD_TIME.in(line)).isPresent()) {
                run.unnumbered();
            }
            TIME.in(line)
                    .or(() -> OLD_TIME.in(line))
                    .ifPresent(seconds -> run.add(Measure.STEP_SECONDS, (long) step, seconds));
        }
    }

    @Override
    public void finish(Findings findings) {
        run.finish(findings);
    }
}
