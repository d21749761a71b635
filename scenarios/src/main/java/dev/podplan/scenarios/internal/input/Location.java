package dev.podplan.scenarios.internal.input;

/** A place in a file or on the command line; line 0 means the whole of it. */
public record Location(String source, int line) {
    @Override
    public String toString() {
        return line > 0 ? source + ":" + line : source;
    }
}
