package dev.podplan.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Where a stated batch forces a dear size, the advice names a nearby one, and its pairs give the saving. */
class BatchAdviceTest {
    /** A batch of 512 runs on 64 nodes, which are late, and next on 128, which lose more to failures. */
    private static final String STATED = """
            start: 2027-01-11T11:30Z
            runs: 400
            deadline: 40d
            failures: {rate: 40}
            jobs: [{name: j, model: llama-3.1-70b, tokens: 500B, global_batch: 512, field_factor: 1}]
            purchase: {options: [on-demand]}
            cluster: {nodes: 64..128, instance: p4de.24xlarge}
            """;

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"jobs.j.tokens=500B", "jobs.j.steps=119210"})
    void thePairsGiveTheSavingOnTheSameTokens(String amount) {
        Run given = Run.of("plan", stated(), "--set", amount, "--advice", "--format", "json");
        assertThat(given.number("plan.nodes")).isEqualTo(128);
        assertThat(given.number("plan.jobs.0.global_batch")).isEqualTo(512);
        assertThat(given.text("advice.0.change")).contains("instead of 512", "training decision");

        Run changed = json(
                "plan",
                stated(),
                Stream.concat(Stream.of(amount), given.each("advice.0.set", "").stream())
                        .toArray(String[]::new));

        assertThat(changed.code()).isZero();
        assertThat(changed.number("plan.jobs.0.global_batch")).isNotEqualTo(512).isCloseTo(512, withinPercentage(10));
        assertThat(changed.number("plan.jobs.0.tokens")).isCloseTo(500e9, withinPercentage(0.01));
        assertThat(given.number("cost_usd.mean") - changed.number("cost_usd.mean"))
                .isCloseTo(given.number("advice.0.saves_usd"), withinPercentage(1))
                .isGreaterThan(0.05 * given.number("cost_usd.mean"));
    }

    @Test
    void aPlainPlanPointsAtALargeSaving() {
        json("plan", stated()).assertWarns("nearby-batch", "The batch rules out smaller clusters");
        assertThat(json("plan", stated(), "deadline=").each("warnings", "code")).doesNotContain("nearby-batch");
    }

    @ParameterizedTest
    @ValueSource(strings = {"jobs.j.global_batch=", "progress={as_of: 2027-01-11T12:30Z, steps_done: 10}"})
    void aDefaultBatchAndARunUnderWayGetNoSuchAdvice(String change) {
        Run plan = Run.of("plan", stated(), "--set", change, "--advice", "--format", "json");

        assertThat(plan.code()).isZero();
        assertThat(plan.each("advice", "change")).isNotEmpty().noneMatch(text -> text.contains("batch"));
        assertThat(plan.each("warnings", "code")).doesNotContain("nearby-batch");
    }

    private Path stated() {
        return Scenarios.write(folder, "stated.yaml", STATED);
    }

    /** A command's JSON, with these pairs for {@code --set}. */
    private static Run json(String command, Path scenario, String... changes) {
        List<Object> args = new ArrayList<>(List.of(command, scenario, "--format", "json"));
        Stream.of(changes).forEach(change -> args.addAll(List.of("--set", change)));
        return Run.of(args.toArray());
    }
}
