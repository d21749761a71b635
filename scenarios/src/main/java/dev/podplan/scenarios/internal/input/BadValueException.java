package dev.podplan.scenarios.internal.input;

/** A value that cannot be read. The message follows the quoted value: {@code is not a number. Write it like 100B.} */
public final class BadValueException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public BadValueException(String message) {
        super(message, null, false, false);
    }
}
