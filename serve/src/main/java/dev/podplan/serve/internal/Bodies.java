package dev.podplan.serve.internal;

import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import java.io.IOException;
import java.io.InputStream;

/** Reads the bodies of requests, up to a limit. */
final class Bodies {
    /** A client that is cut off while it sends never sees the refusal, so this much more is read and dropped. */
    private static final long MOST_DROPPED = 256L << 20;

    private Bodies() {}

    /** Whatever its content type says, since {@code curl -d} calls anything a form. */
    static byte[] read(Context request, int limit) {
        checkLength(request, limit);
        try {
            byte[] body = request.bodyInputStream().readNBytes(limit + 1);
            if (body.length > limit) {
                dropTheRest(request);
                throw tooLarge(limit);
            }
            return body;
        } catch (IOException e) {
            throw new Refusal(HttpStatus.BAD_REQUEST, "The request broke off before its end.");
        }
    }

    /** Refuses a body that says beforehand that it is too long. */
    static void checkLength(Context request, int limit) {
        if (request.req().getContentLengthLong() > limit) {
            // Such a client waits for leave to send, which reading would give it.
            if (request.header("Expect") == null) {
                dropTheRest(request);
            }
            throw tooLarge(limit);
        }
    }

    private static void dropTheRest(Context request) {
        try {
            InputStream rest = request.bodyInputStream();
            rest.skipNBytes(MOST_DROPPED);
        } catch (IOException e) {
            // It ended sooner, as it should.
        }
    }

    private static Refusal tooLarge(int limit) {
        return new Refusal(
                HttpStatus.CONTENT_TOO_LARGE,
                "That is larger than the limit of " + (limit >= 1 << 20 ? (limit >> 20) + " MiB." : limit + " bytes."));
    }
}
