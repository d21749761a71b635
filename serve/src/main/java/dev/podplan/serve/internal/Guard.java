package dev.podplan.serve.internal;

import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Lets in only whoever started the server. Other users of the machine can reach its port, and so can any web page that
 * is open in a browser there.
 *
 * <p>The token is never a cookie: a browser would send that to every port of 127.0.0.1, another user's too.
 */
final class Guard {
    private static final int TOKEN_BYTES = 24;

    /** With any port, since a tunnel may end on another. A name that only resolves to this machine is someone else's. */
    private static final Pattern LOOPBACK = Pattern.compile("(?i)(?:127\\.0\\.0\\.1|localhost|\\[::1])(:\\d{1,5})?");

    private static final Map<String, String> HEADERS = Map.of(
            "Content-Security-Policy",
            "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
                    + "base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
            "X-Content-Type-Options",
            "nosniff",
            "Referrer-Policy",
            "no-referrer",
            "Cross-Origin-Resource-Policy",
            "same-origin",
            "Cross-Origin-Opener-Policy",
            "same-origin",
            "Cache-Control",
            "no-store");

    private final String token;
    private final Set<String> open;

    /** The open paths need no token: they are the same for everyone, and tell nothing of the user. */
    Guard(Set<String> open) {
        byte[] random = new byte[TOKEN_BYTES];
        new SecureRandom().nextBytes(random);
        this.token = HexFormat.of().formatHex(random);
        this.open = open;
    }

    String token() {
        return token;
    }

    void check(Context request) {
        HEADERS.forEach(request::header);
        String port = loopbackPort(Objects.toString(request.header("Host"), ""))
                .orElseThrow(() -> new Refusal(HttpStatus.FORBIDDEN, "The Host must be 127.0.0.1 or localhost."));
        String origin = request.header("Origin");
        if (origin != null
                && !(origin.startsWith("http://")
                        && loopbackPort(origin.substring("http://".length())).equals(Optional.of(port)))) {
            throw new Refusal(HttpStatus.FORBIDDEN, "Requests from other web pages are refused.");
        }
        if (!open.contains(request.path()) && !hasToken(request)) {
            request.header("WWW-Authenticate", "Bearer");
            throw new Refusal(
                    HttpStatus.UNAUTHORIZED,
                    "The token is missing or wrong. Open the address that podplan serve printed, or send its token as"
                            + " Authorization: Bearer TOKEN.");
        }
    }

    private boolean hasToken(Context request) {
        String[] words = Objects.toString(request.header("Authorization"), "").split(" +", 2);
        return (words.length == 2 && words[0].equalsIgnoreCase("Bearer") && isToken(words[1]))
                || (request.path().equals("/") && isToken(request.queryParam("token")));
    }

    /** In a time that does not tell how much of it was right. */
    private boolean isToken(@Nullable String given) {
        return given != null
                && MessageDigest.isEqual(
                        token.getBytes(StandardCharsets.UTF_8), given.getBytes(StandardCharsets.UTF_8));
    }

    private static Optional<String> loopbackPort(String authority) {
        Matcher match = LOOPBACK.matcher(authority);
        return match.matches() ? Optional.of(Objects.toString(match.group(1), "")) : Optional.empty();
    }
}
