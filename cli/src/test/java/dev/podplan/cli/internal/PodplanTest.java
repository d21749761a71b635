package dev.podplan.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.podplan.scenarios.internal.input.BadInputException;
import dev.podplan.scenarios.internal.input.Location;
import dev.podplan.scenarios.internal.input.Problem;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletionException;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PodplanTest {
    private final StringWriter err = new StringWriter();

    private Surroundings surroundings(PrintWriter out, Map<String, String> environment) {
        return new Surroundings(
                InputStream.nullInputStream(), out, new PrintWriter(err), environment, Clock.systemUTC(), true);
    }

    private int failed(Throwable failure) {
        return Podplan.failed(failure, surroundings(new PrintWriter(new StringWriter()), Map.of()));
    }

    @Test
    void aMisspelledCommandGetsASuggestion() {
        Run run = Run.of("completoin");

        assertThat(run.code()).isEqualTo(2);
        assertThat(run.err()).contains("Did you mean", "completion", "See podplan --help.");
    }

    @Test
    void aClosedStdoutIsReported() {
        PrintWriter closed = new PrintWriter(new StringWriter());
        closed.close();

        assertThat(Podplan.run(surroundings(closed, Map.of()), "--version")).isEqualTo(2);
        assertThat(err.toString()).contains("the output is incomplete");
    }

    @Test
    void aFloodOfProblemsIsCutShort() {
        List<Problem> problems = IntStream.range(1, 900)
                .mapToObj(line -> new Problem(new Location("f", line), "k", "is bad."))
                .toList();

        assertThat(failed(new BadInputException(problems))).isEqualTo(2);
        assertThat(err.toString().lines())
                .hasSize(26)
                .startsWith("error: f:1: k: is bad.")
                .last()
                .asString()
                .contains("more problems");
    }

    @Test
    void runningOutOfMemoryOnAnotherThreadNamesTheFix() {
        assertThat(failed(new CompletionException(new OutOfMemoryError()))).isEqualTo(2);
        assertThat(err.toString().lines()).singleElement().asString().contains("PODPLAN_JAVA_OPTS");
    }

    @Test
    void onlyABugShowsAStackTrace() {
        assertThat(failed(new IllegalStateException("oops"))).isEqualTo(1);
        assertThat(err.toString()).contains("this is a bug", "\tat ");
    }

    @Test
    void colourNeedsATerminalAndRespectsNoColor() {
        PrintWriter out = new PrintWriter(new StringWriter());

        assertThat(surroundings(out, Map.of()).screen().note("a", "b")).contains("\u001b[");
        assertThat(surroundings(out, Map.of("NO_COLOR", "1")).screen().note("a", "b"))
                .isEqualTo("a: b");
    }
}
