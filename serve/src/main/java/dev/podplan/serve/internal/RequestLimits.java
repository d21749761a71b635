package dev.podplan.serve.internal;

import dev.podplan.scenarios.internal.input.TextFiles;
import java.time.Duration;

/**
 * How much of a shared machine the server may take.
 *
 * @param bodyBytes of any request but a drop of files
 * @param dropBytes of the files that are dropped together
 * @param running the API's requests that are worked on at once. The page has one more of its own
 * @param admitted those that may be running or waiting
 * @param time for one answer, once its work has begun
 */
public record RequestLimits(int bodyBytes, int dropBytes, int running, int admitted, Duration time) {
    public static final RequestLimits USUAL =
            new RequestLimits(TextFiles.MAX_BYTES, 64 << 20, 2, 32, Duration.ofMinutes(5));
}
