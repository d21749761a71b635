package dev.podplan.scenarios.internal.logs;

import dev.podplan.scenarios.internal.input.Location;
import dev.podplan.scenarios.internal.logs.PilotRun.Measure;

/** AWS's FSDP sample, which prints the whole job's sequences per second. */
final class FsdpSampleLog implements LogFormat {
    private static final Field BATCH = new Field("Batch", " Loss");
    private static final Field SPEED = new Field("Speed:", " samples/sec");

    private final PilotRun run = new PilotRun();

    @Override
    public String kind() {
        return "aws-fsdp-sample";
    }

    @Override
    public void read(String line, Location place) {
        SPEED.in(line)
                .ifPresent(rate -> BATCH.in(line)
                        .ifPresent(batch -> run.add(Measure.SAMPLES_PER_SECOND, batch.longValue() + 1, rate)));
    }

    @Override
    public void finish(Findings findings) {
        run.finish(findings);
    }
}
