package dev.podplan.scenarios.internal.logs;

import dev.podplan.scenarios.internal.input.Location;
import dev.podplan.scenarios.internal.logs.PilotRun.Measure;
import dev.podplan.scenarios.internal.logs.PilotRun.Size;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Megatron-LM and Megatron-DeepSpeed. Each time is already a mean over the log interval. */
final class MegatronLog implements LogFormat {
    private static final Field ITERATION = new Field("iteration", "\\s*+/");
    private static final Field MILLISECONDS = new Field("(ms)", "\\s*+\\|");
    private static final Field SECONDS = new Field("(s)", "\\s*+\\|");
    private static final Field BATCH = new Field("batch size", "\\s*+\\|");
    private static final Field SAMPLES = new Field("consumed samples", "\\s*+\\|");
    private static final Field TOKENS = new Field("consumed tokens", "\\s*+\\|");
    private static final Field WORLD_SIZE = new Field("using world size");
    private static final Field SEQUENCE_ARGUMENT = new Field("seq_length .");
    private static final Pattern TIME = Pattern.compile("elapsed ?time ?per ?iteration ?(\\(m?s\\)[^|]{0,40}+\\|)");
    /** A terminal may have wrapped a row over this many lines. */
    private static final int MAX_WRAPPED = 6;

    private final PilotRun run = new PilotRun();
    private final StringBuilder row = new StringBuilder();
    private int wrapped;
    private double lastSamples;
    private double lastTokens;
    private Optional<Integer> sequenceLength = Optional.empty();
    private boolean started;

    @Override
    public String kind() {
        return "megatron";
    }

    @Override
    public void read(String line, Location place) {
        if (ITERATION.in(line).isPresent()) {
            endRow();
            row.append(line);
        } else if (!row.isEmpty() && ++wrapped < MAX_WRAPPED) {
            row.append(line);
        }
        Optional<Integer> gpus = WORLD_SIZE.count(line);
        if (gpus.isPresent()) {
            endRow();
            started = true;
            run.size(Size.GPUS, gpus);
        }
        run.size(Size.SEQUENCE_LENGTH, SEQUENCE_ARGUMENT.count(line));
    }

    private void endRow() {
        String text = row.toString();
        row.setLength(0);
        wrapped = 0;
        Matcher time = TIME.matcher(text);
        if (!time.find(Math.max(0, text.indexOf("elapsed")))) {
            return;
        }
        run.size(Size.GLOBAL_BATCH, BATCH.count(text));
        long step = ITERATION.in(text).orElseThrow().longValue();
        MILLISECONDS
                .in(time.group(1))
                .map(ms -> ms / 1000)
                .or(() -> SECONDS.in(time.group(1)))
                .ifPresent(seconds -> run.add(Measure.STEP_SECONDS, step, seconds));
        double samples = SAMPLES.in(text).orElse(0.0);
        double tokens = TOKENS.in(text).orElse(0.0);
        if (samples > lastSamples && tokens > lastTokens) {
            sequenceLength = Optional.of((int) Math.round((tokens - lastTokens) / (samples - lastSamples)));
            lastSamples = samples;
            lastTokens = tokens;
        }
    }

    @Override
    public void finish(Findings findings) {
        endRow();
        run.sizeUnlessKnown(Size.SEQUENCE_LENGTH, sequenceLength);
        run.finish(findings);
        if (started) {
            findings.refuse(
                    "is a Megatron log that ends before its first timed iteration. Lower --log-interval, or run longer.");
        }
    }
}
