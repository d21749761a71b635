package dev.podplan.scenarios.internal.input;

/** One thing wrong with the input. The message names the value and the fix; the key may be empty. */
public record Problem(Location location, String key, String message) {
    @Override
    public String toString() {
        return location + ": " + (key.isEmpty() ? "" : Words.shortened(key) + ": ") + message;
    }
}
