package dev.podplan.scenarios.internal.logs;

import static dev.podplan.engine.internal.Warnings.assertWarns;

import dev.podplan.engine.internal.evidence.Warning;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each row has a warning's code, the fact that it must give, and the log that provokes it. {@code ~} ends a line. */
class LogWarningsTest {
    private static final Hints FOUR_NODES = new Hints(Optional.of(4), 8, Optional.empty(), Optional.empty(), List.of());

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '^', quoteCharacter = '`', textBlock = """
            no-header         ^ has no header                       ^ 77|FAILED|01:00:00|2
            no-times          ^ node count of 1 attempt             ^ JobID|State|Elapsed~5|COMPLETED|01:00:00
            requeues-hidden   ^ Without -D                          ^ JobID|State|Elapsed|NNodes~5|COMPLETED|01:00:00|2
            doubtful-failures ^ has 1 attempt requeued, or failed   ^ JobID|State|Elapsed|NNodes~5|FAILED|05:00:00|2
            short-history     ^ only 1 node failure in 4 node-days  ^ JobID|State|Elapsed|NNodes~5|NODE_FAIL|2-00:00:00|2
            single-node       ^ measures NVLink                     ^ 8589934592 1 float sum -1 85899 100.00 175.00 0 85899 100.00 175.00 0
            two-nodes         ^ ran on two nodes                    ^ 8589934592 1 float sum -1 85899 100.00 187.50 0 85899 100.00 187.50 0
            not-all-reduce    ^ is not an all-reduce                ^ 8589934592 1 float sum -1 85899 100.00 96.88 0 85899 100.00 96.88 0
            small-messages    ^ stops at 134 MB                     ^ 134217728 1 float sum -1 1342 100.00 193.75 0 1342 100.00 193.75 0
            wrong-values      ^ reports wrong values                ^ 8589934592 1 float sum -1 85899 100.00 193.75 7 85899 100.00 193.75 7~# Out of bounds values : 14 FAILED
            unit-assumed      ^ no unit in the column step_time     ^ step,step_time~2,1.5~3,1.5
            only-warm-up      ^ only the first step                 ^ step,step_seconds~1,30
            short-pilot       ^ only 2 steady readings              ^ step,step_seconds~2,1.5~3,1.5
            nodes-unknown     ^ Add --nodes                         ^ step,step_seconds~2,1.5~3,1.5
            steps-assumed     ^ its column "_step"                  ^ _step,_runtime~1,10~2,20~3,30
            bar-assumed       ^ the bar "Training s/batch"          ^ Training: 5%|#| 2/900 [01:00<59:00, 7.00s/batch]~Training: 5%|#| 3/900 [01:07<59:00, 7.00s/batch]~Training: 5%|#| 4/900 [01:14<59:00, 7.00s/batch]
            upper-bound       ^ train_runtime over 200 steps        ^ {'train_runtime': 400.0, 'train_samples_per_second': 16.0, 'train_steps_per_second': 0.5}
            no-step-time      ^ --global-batch                      ^ Batch 2 Loss: 9.1, Speed: 16.00 samples/sec~Batch 3 Loss: 9.1, Speed: 16.00 samples/sec
            """)
    void aboutALog(String code, String fact, String log) throws IOException {
        assertWarns(warnings(Hints.NONE, log.replace('~', '\n')), code, fact);
    }

    @Test
    void aboutTheCourseOfAPilot() throws IOException {
        assertWarns(warnings(FOUR_NODES, pilot(step -> step % 10 == 0 ? 30 : 10)), "slow-steps", "add 20%");
        assertWarns(warnings(FOUR_NODES, pilot(step -> step > 50 ? 12 : 10)), "slowing-down", "20% slower");
        assertWarns(warnings(FOUR_NODES, pilot(step -> 10) + pilot(step -> 20)), "several-runs", "more than one run");
        assertWarns(
                warnings(FOUR_NODES, pilot(step -> 10).replaceFirst("size: 512", "size: 256")),
                "resized",
                "changes its batch");
    }

    @Test
    void aboutThePilotsSize() throws IOException {
        String log = pilot(step -> 10);
        assertWarns(warnings(FOUR_NODES, "using world size: 16\n" + log), "log-disagrees", "GPU count of 16");
        assertWarns(warnings(Hints.NONE, "using world size: 4\n" + log), "part-of-a-node", "4 GPUs");
    }

    @Test
    void aboutTwoPilotsOnTheSameNodes() throws IOException {
        List<Path> logs = List.of(write("a.log", pilot(step -> 10)), write("b.log", pilot(step -> 11)));

        assertWarns(Calibrator.read(logs, FOUR_NODES).calibration().warnings(), "several-pilots", "on 4 nodes");
    }

    @Test
    void aboutAPilotOfAnotherBatchThanTheJob() throws IOException {
        Calibrator.Update update = Calibrator.read(List.of(write("a.log", pilot(step -> 10))), FOUR_NODES)
                .update(write("scenario.yaml", "jobs: [{steps: 1000, global_batch: 1024}]"), Optional.empty());

        assertWarns(update.calibration().warnings(), "other-batch", "multiplied by 2");
    }

    /** A hundred steps as Megatron logs them. */
    private static String pilot(IntUnaryOperator seconds) {
        return IntStream.rangeClosed(2, 101)
                .mapToObj(step -> " iteration " + step + "/ 1000 | elapsed time per iteration (ms): "
                        + seconds.applyAsInt(step) + "000.0 | global batch size: 512 |\n")
                .collect(Collectors.joining());
    }

    private List<Warning> warnings(Hints hints, String log) throws IOException {
        return Calibrator.read(List.of(write("run.log", log)), hints)
                .calibration()
                .warnings();
    }

    private Path write(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text);
    }
}
