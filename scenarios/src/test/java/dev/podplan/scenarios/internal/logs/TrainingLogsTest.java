package dev.podplan.scenarios.internal.logs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.podplan.engine.internal.calibration.Reading;
import dev.podplan.engine.internal.calibration.Timing;
import dev.podplan.engine.internal.evidence.Warning;
import dev.podplan.scenarios.internal.input.BadInputException;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TrainingLogsTest {
    @TempDir
    private Path folder;

    @Test
    void megatronIsSteadyDespiteWarmUpSavesRanksAndColours() throws IOException {
        String rows = steps(200, step -> {
            int ms = step < 4 ? 90_000 / step : step % 25 == 0 ? 70_000 : 10_000 + step % 3 * 50 - 50;
            return ("[rank0]: \u001b[32m" + megatron(step, ms, 512) + "\u001b[0m\r\n").repeat(3);
        });

        Timing timing = timing("using world size: 32, data-parallel-size: 4\n  seq_length ........... 4096\n" + rows);

        assertThat(timing.stepSeconds()).contains(10.0);
        assertThat(timing.samples()).isEqualTo(200);
        assertThat(timing.warmUpSamples()).isEqualTo(3);
        assertThat(timing.tokensPerGpuSecond()).contains(512 * 4096 / 10.0 / 32);
        assertThat(timing.pilot().nodes()).contains(4);
        assertThat(timing.range().orElseThrow().p10()).isBetween(9.7, 9.85);
        assertThat(timing.range().orElseThrow().p90()).isBetween(10.6, 10.8);
    }

    @ParameterizedTest
    @ValueSource(ints = {40, 61, 66, 80})
    void megatronRowsSurviveATerminalsWrapping(int width) throws IOException {
        String log = steps(5, step -> megatron(step, 12_345, 64).replaceAll("(.{" + width + "})", "$1\n") + "\n");

        assertThat(timing(log).stepSeconds()).contains(12.345);
    }

    @Test
    void aBatchRampUpCountsOnlyItsLastStage() throws IOException {
        Reading reading =
                read(steps(50, step -> (step < 40 ? megatron(step, 1000, 64) : megatron(step, 8000, 512)) + "\n"));

        assertThat(reading.timing().flatMap(Timing::stepSeconds)).contains(8.0);
        assertThat(reading.warnings()).extracting(Warning::code).contains("resized");
    }

    @Test
    void twoRunsInOneFileGiveNoRange() throws IOException {
        Reading reading = read(steps(30, step -> megatron(step, 1000, 64) + "\n")
                + steps(30, step -> megatron(step, 2000, 64) + "\n"));

        assertThat(reading.timing().flatMap(Timing::range)).isEmpty();
        assertThat(reading.warnings()).extracting(Warning::code).contains("several-runs");
    }

    @Test
    void aSlowdownRaisesTheHighEnd() throws IOException {
        Reading reading = read("step,step_seconds\n" + steps(90, step -> step + "," + (step > 60 ? 12 : 10) + "\n"));

        assertThat(reading.timing().flatMap(Timing::range).orElseThrow().p90()).isGreaterThan(12);
        assertThat(reading.warnings()).extracting(Warning::code).contains("slowing-down");
    }

    @Test
    void nemosBarIsCountedByItsOwnCounter() throws IOException {
        Timing timing = timing(steps(
                30,
                step -> "Epoch 0:  1%| | " + (2000 + step)
                        + "/9000 [1:00:00<3:00:00, global_step=2e+3, train_step_timing in s=4.250]\r"));

        assertThat(timing.stepSeconds()).contains(4.25);
        assertThat(timing.samples()).isEqualTo(30);
    }

    @Test
    void torchtitanTakesItsStepTimeFromTheClockAcrossMidnight() throws IOException {
        Timing timing = timing(steps(
                6,
                row -> "[titan] 2026-01-01 " + LocalTime.of(23, 59, 1).plusSeconds(20L * row)
                        + ",500 - root - INFO - step: " + 10 * row + "  loss: 3.1  tps: 8,192  mfu: 40%\n"));

        assertThat(timing.stepSeconds()).contains(2.0);
        assertThat(timing.tokensPerGpuSecond()).contains(8192.0);
    }

    @Test
    void theTrainersBarWinsOverOtherBarsAndTheFinalAverage() throws IOException {
        Timing timing = timing(
                steps(4, shard -> "Loading checkpoint shards:  50%|##  | " + shard + "/4 [59:00<59:00, 900.00s/it]\r")
                        + steps(40, step -> " 10%|#   | " + step + "/40 [04:00<10:00,  6.50s/it]\r")
                        + steps(9, step -> " 10%|#   | " + step + "/9 [00:02<00:01,  4.00it/s]\r")
                        + "{'train_runtime': 400.0, 'train_samples_per_second': 6.4, 'train_steps_per_second': 0.1}\n");

        assertThat(timing.stepSeconds()).contains(6.5);
        assertThat(timing.upperBound()).isFalse();
    }

    @Test
    void aMinifiedTrainerStateIsReadPastTheLongestLine() throws IOException {
        Timing timing = timing("{\"global_step\":5000,\"log_history\":["
                + steps(5000, step -> "{\"loss\":1.5,\"step\":" + step + "},")
                + "{\"eval_runtime\":1000.0},{\"train_runtime\":20000.0,\"train_steps_per_second\":0.25}]}");

        assertThat(timing.stepSeconds()).contains(4.0);
        assertThat(timing.upperBound()).isTrue();
        assertThat(timing.range().orElseThrow().p10()).isLessThan(3.8);
    }

    @Test
    void ratesNeedTheBatchToBecomeAStepTime() throws IOException {
        Path log = write(steps(
                9, step -> "0: I [train.py:1] Batch " + step + " Loss: 9.1, Speed: 16.00 samples/sec, lr: 0.1\n"));
        Hints hints = new Hints(Optional.of(4), 8, Optional.of(8192), Optional.of(32), List.of());

        assertThat(LogFiles.read(log, Hints.NONE).warnings())
                .extracting(Warning::code)
                .contains("no-step-time");
        Timing timing = LogFiles.read(log, hints).timing().orElseThrow();
        assertThat(timing.stepSeconds()).contains(2.0);
        assertThat(timing.tokensPerGpuSecond()).contains(4096.0);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "step,step_seconds\n2,1.5\n3,1.5\n",
                "Our step time\n\nStep;Step time (s)\n2;1,5\n3;1,5\n;\nTotal;3\n",
                "\"Step\",\"perf/iteration-time (ms)\"\n\"2\",\"1500\"\n",
                "step,step_ms\n2,\"1,500.0\"\n",
                "step;step_ms\n2;1.500,0\n",
                "step;step_ms\n2;1 500\n",
                "step,step_seconds\n2,\uff11\uff0e\uff15\n",
                "step;step_seconds\n2;1,500\n",
                "step_time\n1.5s\n1500 ms\n"
            })
    void tablesAreReadAsPeopleSaveThem(String table) throws IOException {
        assertThat(timing(table).stepSeconds()).contains(1.5);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "step,step_time~2,1500~3,1500|milliseconds",
                "step,step_seconds~2,fast|run.log:2: step_seconds: \"fast\"",
                "step;step_ms~2;1,500|ambiguous",
                "step,step_seconds~2,1,5|more cells",
                "using world size: 8|before its first timed iteration",
                "{\"log_history\": [{\"eval_runtime\": 5.1}]}|no training time",
                "#SBATCH --nodes=2|podplan init",
                "hello|step,step_seconds"
            })
    void refusalsNameTheCause(String text, String cause) {
        assertThatThrownBy(() -> read(text.replace('~', '\n')))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(cause);
    }

    @Test
    void anEndlessLineComesInBoundedPieces() throws IOException {
        List<Integer> lengths = new ArrayList<>();

        LogLines.split(new StringReader("x".repeat(100_000)), (piece, line) -> lengths.add(piece.length()));

        assertThat(lengths).allMatch(length -> length <= LogLines.MAX_LINE);
        assertThat(lengths.stream().mapToInt(Integer::intValue).sum()).isEqualTo(100_000);
    }

    @Test
    void aLongSeriesIsSampledFairly() {
        Series series = new Series();

        IntStream.range(2, 400_000).forEach(step -> series.add(step, step % 4 == 0 ? 30 : 10));

        assertThat(series.steady().count()).isLessThan(70_000);
        assertThat(series.steady().median()).isEqualTo(10);
        assertThat(series.steady().mean()).isCloseTo(15, withinPercentage(1));
    }

    private static String megatron(int step, int ms, int batch) {
        return " iteration " + step + "/ 1000 | consumed samples: 1 | elapsed time per iteration (ms): " + ms
                + ".0 | global batch size: " + batch + " | lm loss: 2.1E+00 |";
    }

    private static String steps(int count, IntFunction<String> row) {
        return IntStream.rangeClosed(1, count).mapToObj(row).collect(Collectors.joining());
    }

    private Timing timing(String text) throws IOException {
        return read(text).timing().orElseThrow();
    }

    private Reading read(String text) throws IOException {
        return LogFiles.read(write(text), Hints.NONE);
    }

    private Path write(String text) throws IOException {
        return Files.writeString(folder.resolve("run.log"), text);
    }
}
