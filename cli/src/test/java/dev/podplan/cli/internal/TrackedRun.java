package dev.podplan.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** An approved result in a folder, and the files that are tracked against it. Hours count from 2027-01-11 11:30 UTC. */
record TrackedRun(Path folder, Path approved) {
    static final Instant START = Instant.parse("2027-01-11T11:30:00Z");
    static final String NODES = "USE1-Cluster:ml.p5.48xlarge";
    static final String CUR = "line_item_usage_start_date,line_item_usage_end_date,line_item_line_item_type,"
            + "line_item_product_code,line_item_usage_type,line_item_usage_amount,line_item_unblended_cost\n";

    /** {@link Scenarios#PLAIN} with some changes: 360 steps and $40 an hour, for 100 hours. */
    static TrackedRun plain(Path folder, String... settings) {
        return of(folder, Scenarios.json(folder, "simulate", Scenarios.PLAIN, settings));
    }

    static TrackedRun of(Path folder, Run result) {
        assertThat(result.out()).as(result.err()).startsWith("{");
        return new TrackedRun(folder, Scenarios.write(folder, "approved.json", result.out()));
    }

    static Instant hour(double hours) {
        return START.plusSeconds(Math.round(hours * 3600));
    }

    /** A row of {@link #CUR}. */
    static String row(
            double from, double until, String kind, String service, String type, double quantity, double usd) {
        return Stream.of(hour(from), hour(until), kind, service, type, quantity, usd)
                .map(Object::toString)
                .collect(Collectors.joining(",", "", "\n"));
    }

    /** The four nodes, hour by hour. */
    static String nodes(int from, int until, double rate) {
        return IntStream.range(from, until)
                .mapToObj(hour -> row(hour, hour + 1, "Usage", "AmazonSageMaker", NODES, 4, 4 * rate))
                .collect(Collectors.joining());
    }

    Path file(String name, String text) {
        return Scenarios.write(folder, name, text);
    }

    Run at(double hours, Object... more) {
        return Run.of(
                Stream.concat(Stream.of("track", approved, "--as-of", hour(hours), "--format", "json"), Stream.of(more))
                        .toArray());
    }

    /** A list's numbers in one field, by the words in another. */
    static Map<String, Double> table(Run run, String list, String key, String field) {
        Map<String, Double> table = new LinkedHashMap<>();
        List<String> keys = run.each(list, key);
        for (int i = 0; i < keys.size(); i++) {
            table.merge(keys.get(i), run.number(list + "." + i + "." + field), Double::sum);
        }
        table.replaceAll((name, value) -> Math.round(value * 100) / 100.0);
        return table;
    }
}
