package dev.podplan.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Faster storage is bought only where its hours are worth its price. */
class StorageChoiceTest {
    @TempDir
    Path folder;

    /** Tier 1000 saves 6 hours of these 173 days, for $76,000. A whole day more of the reservation would cost $19,000. */
    @ParameterizedTest
    @ValueSource(strings = {"deadline=", "deadline=2027-07-31"})
    void aLongProgrammeGetsTheCheapestTierThatMeetsItsLimits(String deadline) {
        Run open = json("plan", programme(), deadline);
        double cheapest = Stream.of(125, 250, 500, 1000)
                .map(tier ->
                        json("plan", programme(), deadline, "storage={throughput: " + tier + ", capacity: 26.4TiB}"))
                .filter(plan -> plan.code() == 0)
                .mapToDouble(plan -> plan.number("cost_usd.mean"))
                .min()
                .orElseThrow();

        assertThat(open.code()).isZero();
        assertThat(open.number("plan.storage.throughput")).isEqualTo(125);
        assertThat(open.number("cost_usd.mean")).isCloseTo(cheapest, withinPercentage(0.1));
    }

    private Path programme() {
        String ablations = IntStream.range(0, 24)
                .mapToObj(i -> "  - {name: ablation-" + i
                        + ", model: llama-3.1-8b, tokens: 50B, nodes: 2, global_batch: 512, field_factor: 1}\n")
                .collect(Collectors.joining());
        return Scenarios.write(folder, "programme.yaml", """
                region: ap-northeast-1
                timezone: Asia/Tokyo
                start: 2027-02-01
                runs: 1000
                purchase: {options: [training-plan]}
                cluster: {nodes: 16}
                jobs:
                  - {name: bring-up, duration: 3d}
                """ + ablations + """
                  - {name: main-32b, model: qwen3-32b, tokens: 600B, framework: megatron, global_batch: 1024, field_factor: 1}
                  - {name: main-70b, model: llama-3.3-70b, tokens: 300B, framework: megatron, global_batch: 1024, field_factor: 1}
                  - {name: evaluation, duration: 1d, nodes: 1}
                """);
    }

    /** A command's JSON, with these pairs for {@code --set}. */
    private static Run json(String command, Path scenario, String... changes) {
        List<Object> args = new ArrayList<>(List.of(command, scenario, "--format", "json"));
        Stream.of(changes).forEach(change -> args.addAll(List.of("--set", change)));
        return Run.of(args.toArray());
    }
}
