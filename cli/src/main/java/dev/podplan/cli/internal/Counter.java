package dev.podplan.cli.internal;

/** A line that counts finished work, on a terminal only, and is gone afterwards. */
final class Counter implements AutoCloseable {
    private final Surroundings surroundings;
    private final String noun;
    private final int total;
    private int begun;
    private int width;

    Counter(Surroundings surroundings, String noun, int total) {
        this.surroundings = surroundings;
        this.noun = noun;
        this.total = total;
    }

    void next() {
        String line = noun + " " + ++begun + " of " + total;
        width = line.length();
        show(line);
    }

    @Override
    public void close() {
        show(" ".repeat(width) + "\r");
    }

    private void show(String text) {
        if (surroundings.terminal()) {
            surroundings.err().print("\r" + text);
            surroundings.err().flush();
        }
    }
}
