package dev.podplan.engine.internal.simulation;

/** A running mean and variance (Welford), which merges with another (Chan, Golub and LeVeque). */
final class Moments {
    private double count;
    private double mean;
    private double squares;

    void add(double value) {
        double step = value - mean;
        mean += step / ++count;
        squares += step * (value - mean);
    }

    void add(Moments other) {
        double step = other.mean - mean;
        double total = count + other.count;
        squares += other.squares + step * step * count * other.count / total;
        mean += step * (other.count / total);
        count = total;
    }

    double mean() {
        return mean;
    }

    double stdError() {
        return count < 2 ? 0 : Math.sqrt(squares / (count - 1) / count);
    }
}
