package dev.podplan.engine.internal.simulation;

import java.util.Arrays;

/**
 * The hot spares of a cluster, which all its jobs share. A spare that is swapped in leaves a gap until the failed node has
 * been replaced. The jobs of a programme are played ahead one at a time, so where two want the last spare, the one that
 * started first has it.
 */
final class Spares {
    private final int count;

    /** When each gap is filled again, ascending. */
    private double[] refilled = new double[8];

    private int first;
    private int end;

    Spares(int count) {
        this.count = count;
    }

    boolean none() {
        return count == 0;
    }

    /** New nodes come with all their spares. */
    void restock() {
        first = 0;
        end = 0;
    }

    /** No job will ask for a spare before this moment. */
    void forgetBefore(double moment) {
        while (first < end && refilled[first] <= moment) {
            first++;
        }
    }

    /** When a job that lost a node is whole again: after a swap, unless the replacement would come sooner. There must be spares. */
    double whole(double noticedAt, double swap, double replace) {
        double replaced = noticedAt + replace;
        // Every gap lasts as long as a replacement takes, so those that overlap this one are filled within two.
        int to = filledBy(replaced + replace);
        double ready = to - filledBy(noticedAt) < count ? noticedAt : refilled[to - count];
        if (ready + swap >= replaced) {
            return replaced;
        }
        add(replaced);
        return ready + swap;
    }

    /** The place of the first gap that is still open at a moment. Failures mostly come in order, so it is near the end. */
    private int filledBy(double moment) {
        int place = end;
        while (place > first && refilled[place - 1] > moment) {
            place--;
        }
        return place;
    }

    private void add(double moment) {
        refilled = end < refilled.length ? refilled : Arrays.copyOf(refilled, 2 * end);
        int place = filledBy(moment);
        System.arraycopy(refilled, place, refilled, place + 1, end++ - place);
        refilled[place] = moment;
    }
}
