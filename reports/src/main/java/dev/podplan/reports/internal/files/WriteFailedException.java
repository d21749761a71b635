package dev.podplan.reports.internal.files;

/** Files that could not be written, or that would have cost the user one. The message says which, why and what to do. */
public final class WriteFailedException extends RuntimeException {
    private static final long serialVersionUID = 1;

    WriteFailedException(String message) {
        super(message);
    }

    WriteFailedException(String message, Exception cause) {
        super(message, cause);
    }
}
