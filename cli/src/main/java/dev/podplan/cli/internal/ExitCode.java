package dev.podplan.cli.internal;

/** What the process exits with. */
final class ExitCode {
    static final int DONE = 0;
    static final int BUG = 1;
    static final int BAD_INPUT = 2;
    static final int LIMITS_MISSED = 3;
    static final int AWS_FAILED = 4;

    private ExitCode() {}
}
