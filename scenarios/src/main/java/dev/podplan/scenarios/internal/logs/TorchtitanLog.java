package dev.podplan.scenarios.internal.logs;

import dev.podplan.engine.internal.units.Seconds;
import dev.podplan.scenarios.internal.input.Location;
import dev.podplan.scenarios.internal.logs.PilotRun.Measure;
import dev.podplan.scenarios.internal.logs.PilotRun.Size;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** torchtitan, whose {@code tps} (once {@code wps}) is per GPU. It prints no step time, so timestamps give that. */
final class TorchtitanLog implements LogFormat {
    private static final Field STEP = new Field("step:");
    private static final Field RATE = new Field("tps:", "\\s");
    private static final Field OLD_RATE = new Field("wps:", "\\s");
    private static final Field BATCH = new Field("global batch size", ",");
    private static final Field SEQUENCE = new Field("sequence length", ",");
    private static final Pattern MESH = Pattern.compile("device mesh with \\[[^]]{0,200}+], \\[([\\d, ]{1,40}+)]");
    private static final Pattern CLOCK = Pattern.compile(" (\\d\\d):(\\d\\d):(\\d\\d)[,.](\\d{3})");

    private final PilotRun run = new PilotRun();
    private long lastStep = Long.MAX_VALUE;
    private double lastClock;

    @Override
    public String kind() {
        return "torchtitan";
    }

    @Override
    public void read(String line, Location place) {
        if (line.contains("local batch size")) {
            run.size(Size.GLOBAL_BATCH, BATCH.count(line));
            run.size(Size.SEQUENCE_LENGTH, SEQUENCE.count(line));
            lastStep = Long.MAX_VALUE;
        }
        if (line.contains("device mesh with")) {
            readMesh(line);
        }
        Optional<Double> rate = RATE.in(line).or(() -> OLD_RATE.in(line));
        if (rate.isPresent() && line.contains("loss:") && !line.contains("validate")) {
            STEP.count(line).ifPresent(step -> {
                run.add(Measure.TOKENS_PER_GPU_SECOND, step, rate.get());
                readClock(line, step);
            });
        }
    }

    private void readMesh(String line) {
        Matcher mesh = MESH.matcher(line);
        if (mesh.find()) {
            double gpus = Pattern.compile("\\d+")
                    .matcher(mesh.group(1))
                    .results()
                    .mapToDouble(degree -> Double.parseDouble(degree.group()))
                    .reduce(1, (a, b) -> a * b);
            run.size(Size.GPUS, Optional.of((int) gpus).filter(count -> count > 0));
        }
    }

    private void readClock(String line, long step) {
        Matcher clock = CLOCK.matcher(line);
        if ((step > lastStep || lastStep == Long.MAX_VALUE) && clock.find()) {
            double now = Field.number(clock.group(1)) * Seconds.HOUR
                    + Field.number(clock.group(2)) * Seconds.MINUTE
                    + Field.number(clock.group(3) + "." + clock.group(4));
            if (step > lastStep) {
                double gap = now < lastClock ? now + Seconds.DAY - lastClock : now - lastClock;
                run.add(Measure.STEP_SECONDS, step, gap / (step - lastStep));
            }
            lastStep = step;
            lastClock = now;
        }
    }

    @Override
    public void finish(Findings findings) {
        run.finish(findings);
    }
}
