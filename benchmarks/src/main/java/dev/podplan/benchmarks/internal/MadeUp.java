package dev.podplan.benchmarks.internal;

import dev.podplan.engine.internal.scenario.Scenario;
import dev.podplan.scenarios.internal.prices.PriceBook;
import dev.podplan.scenarios.internal.scenario.ScenarioReader;
import dev.podplan.scenarios.internal.scenario.ScenarioSource;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.SplittableRandom;

/** Scenarios of any size. */
final class MadeUp {
    private static final List<String> MODELS = List.of("llama-3.1-8b", "qwen3-32b", "llama-3.3-70b");
    private static final Instant FIRST_START = Instant.parse("2027-02-01T11:30:00Z");

    private MadeUp() {}

    static Scenario read(String text) {
        return new ScenarioReader(PriceBook.bundled(), Instant.parse("2027-01-01T00:00:00Z"))
                .read(ScenarioSource.of(text, "benchmark", Path.of("")));
    }

    /** No two jobs are copies. Of every five, two are timed, two train on stated nodes, and one has its size searched. */
    static String programme(int count) {
        SplittableRandom random = new SplittableRandom(count);
        StringBuilder text =
                new StringBuilder("start: 2027-02-01\ndeadline: 330d\npurchase: {options: [training-plan]}\njobs:\n");
        for (int job = 0; job < count; job++) {
            List<String> after = random.ints(job == 0 ? 0 : random.nextInt(3), 0, Math.max(1, job))
                    .mapToObj(earlier -> "j" + earlier)
                    .toList();
            String work = switch (job % 5) {
                case 0, 1 -> "duration: " + random.nextInt(2, 40) + "h, nodes: " + (1 << random.nextInt(4));
                case 2, 3 ->
                    "model: llama-3.1-8b, global_batch: 512, tokens: " + random.nextInt(2, 40) + "B, nodes: "
                            + (1 << random.nextInt(3));
                default ->
                    "model: " + MODELS.get(random.nextInt(MODELS.size())) + ", global_batch: 512, tokens: "
                            + random.nextInt(2, 20) + "B";
            };
            text.append("- {name: j" + job + ", after: " + after + ", " + work + "}\n");
        }
        return text.toString();
    }

    /** A 70B run among quotes in three zones. None holds the run alone, and each costs $51 to $59 a node-hour. */
    static String market(int count) {
        SplittableRandom random = new SplittableRandom(1);
        StringBuilder text = new StringBuilder("""
                start: 2027-01-11T11:30Z
                deadline: 60d
                jobs: [{name: pretrain, model: llama-3.1-70b, tokens: 100B, global_batch: 512}]
                purchase:
                  offerings:
                """);
        for (int quote = 0; quote < count; quote++) {
            int nodes = 8 << random.nextInt(3);
            int days = 1 + random.nextInt(112 / nodes);
            Instant start = FIRST_START.plus(Duration.ofDays(random.nextInt(21)));
            text.append("  - {id: q%d, nodes: %d, zone: us-east-1%c, start: %s, end: %s, upfront: %d}\n"
                    .formatted(
                            quote,
                            nodes,
                            'a' + random.nextInt(3),
                            start,
                            start.plus(Duration.ofDays(days)),
                            Math.round(nodes * 24 * days * random.nextDouble(51, 59))));
        }
        return text.toString();
    }
}
