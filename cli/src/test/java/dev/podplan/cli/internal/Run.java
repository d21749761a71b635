package dev.podplan.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.podplan.engine.internal.Warnings;
import dev.podplan.engine.internal.evidence.Warning;
import dev.podplan.scenarios.internal.input.Documents;
import dev.podplan.scenarios.internal.input.Node;
import java.io.ByteArrayInputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** One command run in this JVM, on a fixed day. */
record Run(int code, String out, String err) {
    static final Instant NOW = Instant.parse("2026-12-25T09:00:00Z");

    static Run of(Object... args) {
        return in(Map.of(), args);
    }

    static Run in(Map<String, String> environment, Object... args) {
        return run(environment, "", args);
    }

    static Run piped(String stdin, Object... args) {
        return run(Map.of(), stdin, args);
    }

    private static Run run(Map<String, String> environment, String stdin, Object[] args) {
        Map<String, String> variables = new HashMap<>(Map.of("PODPLAN_HOME", "target/home"));
        variables.putAll(environment);
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        Surroundings surroundings = new Surroundings(
                new ByteArrayInputStream(stdin.getBytes(StandardCharsets.UTF_8)),
                new PrintWriter(out),
                new PrintWriter(err),
                variables,
                Clock.fixed(NOW, ZoneOffset.UTC),
                false);
        int code = Podplan.run(
                surroundings, Arrays.stream(args).map(Object::toString).toArray(String[]::new));
        return new Run(code, out.toString(), err.toString());
    }

    /** The JSON value at a path such as {@code plan.jobs.0.steps}. */
    Node node(String path) {
        assertThat(out).as(err).startsWith("{");
        Node node = Documents.parse(out, "stdout");
        for (String step : path.split("\\.", -1)) {
            node = node instanceof Node.Sequence list
                    ? list.items().get(Integer.parseInt(step))
                    : ((Node.Mapping) node).entries().get(step);
            assertThat(node).as(path).isNotNull();
        }
        return node;
    }

    String text(String path) {
        return ((Node.Scalar) node(path)).text();
    }

    double number(String path) {
        return Double.parseDouble(text(path));
    }

    /** The JSON has a warning with this code, whose message holds this fact. */
    void assertWarns(String code, String fact) {
        List<String> codes = each("warnings", "code");
        List<String> messages = each("warnings", "message");
        Warnings.assertWarns(
                IntStream.range(0, codes.size())
                        .mapToObj(i -> new Warning(codes.get(i), messages.get(i)))
                        .toList(),
                code,
                fact);
    }

    /** One field of each item in a list. */
    List<String> each(String list, String field) {
        return IntStream.range(0, ((Node.Sequence) node(list)).items().size())
                .mapToObj(i -> text(list + "." + i + (field.isEmpty() ? "" : "." + field)))
                .toList();
    }
}
