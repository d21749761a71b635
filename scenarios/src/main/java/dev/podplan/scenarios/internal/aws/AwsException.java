package dev.podplan.scenarios.internal.aws;

/** AWS refused or could not be reached. The message names the operation, the cause and the fix. */
public final class AwsException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public AwsException(String message, Throwable cause) {
        super(message, cause);
    }
}
