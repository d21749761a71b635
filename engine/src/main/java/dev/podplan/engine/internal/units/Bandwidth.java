package dev.podplan.engine.internal.units;

/** A data rate in one direction. */
public record Bandwidth(double bytesPerSecond) {
    public static Bandwidth ofGbPerSecond(double gigabytes) {
        return new Bandwidth(gigabytes * 1e9);
    }

    public static Bandwidth ofGbps(double gigabits) {
        return new Bandwidth(gigabits * 1e9 / 8);
    }

    public double gbPerSecond() {
        return bytesPerSecond / 1e9;
    }
}
