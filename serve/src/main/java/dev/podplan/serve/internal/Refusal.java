package dev.podplan.serve.internal;

import dev.podplan.engine.internal.evidence.InfeasibleException;
import dev.podplan.scenarios.internal.input.BadInputException;
import dev.podplan.scenarios.internal.input.Location;
import dev.podplan.scenarios.internal.input.Problem;
import io.javalin.http.HttpResponseException;
import io.javalin.http.HttpStatus;
import java.io.PrintWriter;
import java.util.List;
import org.eclipse.jetty.http.HttpException;

/** Why a request got no answer: an HTTP status, and the problems as the command line would list them. */
final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1;
    private static final Location NOWHERE = new Location("", 0);

    private final HttpStatus status;
    private final transient List<Problem> problems;

    Refusal(HttpStatus status, String message) {
        this(status, List.of(new Problem(NOWHERE, "", message)));
    }

    private Refusal(HttpStatus status, List<Problem> problems) {
        super(problems.get(0).message());
        this.status = status;
        this.problems = problems;
    }

    /** A failure on another thread arrives wrapped. Only a bug is written to the log, and its details stay there. */
    static Refusal of(Throwable thrown, PrintWriter log) {
        for (Throwable failure = thrown; failure != null; failure = failure.getCause()) {
            if (failure instanceof Refusal refusal) {
                return refusal;
            }
            if (failure instanceof BadInputException bad) {
                return new Refusal(HttpStatus.BAD_REQUEST, bad.problems());
            }
            if (failure instanceof InfeasibleException infeasible) {
                return new Refusal(
                        HttpStatus.BAD_REQUEST,
                        List.of(new Problem(NOWHERE, infeasible.key(), String.valueOf(failure.getMessage()))));
            }
            if (failure instanceof HttpResponseException http) {
                return new Refusal(HttpStatus.forStatus(http.getStatus()), String.valueOf(http.getMessage()));
            }
            if (failure instanceof HttpException malformed) {
                return new Refusal(HttpStatus.forStatus(malformed.getCode()), "The request is malformed.");
            }
            if (failure instanceof OutOfMemoryError) {
                return new Refusal(
                        HttpStatus.SERVICE_UNAVAILABLE,
                        "Out of memory. Ask for fewer runs, or start podplan serve with PODPLAN_JAVA_OPTS=-Xmx4g.");
            }
        }
        log.println("error: this is a bug in podplan. Please report it with your input and the lines below.");
        thrown.printStackTrace(log);
        log.flush();
        return new Refusal(
                HttpStatus.INTERNAL_SERVER_ERROR,
                "This is a bug in podplan. The terminal that runs podplan serve shows what to report.");
    }

    HttpStatus status() {
        return status;
    }

    List<Problem> problems() {
        return problems;
    }
}
