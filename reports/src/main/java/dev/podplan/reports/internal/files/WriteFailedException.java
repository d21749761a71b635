package dev.podplan.reports.internal.files;

import java.io.IOException;

/** A file that could not be written. The message says which, why and what is left. */
public final class WriteFailedException extends RuntimeException {
    private static final long serialVersionUID = 1;

    WriteFailedException(String message, IOException cause) {
        super(message, cause);
    }
}
