package dev.podplan.engine.internal.simulation;

import dev.podplan.engine.internal.units.Uncertain;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** A job as the simulator sees it. In a programme there is one for each copy, and all go by the name of their job. */
public sealed interface Stage {
    String name();

    /** The nodes that it needs at one of the timeline's paces. */
    int nodes(int pace);

    /**
     * Training.
     *
     * @param predicted whether the step time comes from the throughput model, whose error all such jobs share
     * @param stepDrawnWith the job whose measurement sets this one's step time, and whose draw it therefore shares
     * @param fieldFactor what each step takes in a real run, as a multiple of the steady step time of its pace
     * @param startOver the chance that it is abandoned at some step, and trained again from the first
     */
    record Train(
            String name,
            long stepsDone,
            long steps,
            boolean predicted,
            Optional<String> stepDrawnWith,
            Uncertain fieldFactor,
            double startOver,
            List<Pace> paces)
            implements Stage {

        /** A job whose step time rests on no other job's, and that never starts over. */
        public Train(
                String name, long stepsDone, long steps, boolean predicted, Uncertain fieldFactor, List<Pace> paces) {
            this(name, stepsDone, steps, predicted, Optional.empty(), fieldFactor, 0, paces);
        }

        @Override
        public int nodes(int pace) {
            return paces.get(pace).nodes();
        }

        public Train withPaces(UnaryOperator<Pace> change) {
            return new Train(
                    name,
                    stepsDone,
                    steps,
                    predicted,
                    stepDrawnWith,
                    fieldFactor,
                    startOver,
                    paces.stream().map(change).toList());
        }

        public Train withFieldFactor(Uncertain other) {
            return new Train(name, stepsDone, steps, predicted, stepDrawnWith, other, startOver, paces);
        }

        public Train withStartOver(double chance) {
            return new Train(name, stepsDone, steps, predicted, stepDrawnWith, fieldFactor, chance, paces);
        }

        /**
         * The step at which a run abandons the job, or 0 where it does not. Every step is as likely as any other, and the
         * steps that are done are known to have passed. With a chance of 20% and half the steps done, 10% / 90% is left.
         */
        long abandonedAt(Drawn drawn, int place) {
            if (startOver == 0) {
                return 0;
            }
            double done = (double) stepsDone / (double) steps;
            double chance = startOver * (1 - done) / (1 - startOver * done);
            double into = (drawn.get(Uncertain.range(0, 1), place, Drawn.JobSlot.START_OVER) - (1 - chance)) / chance;
            return into > 0 ? Math.min(steps, stepsDone + (long) Math.ceil(into * (double) (steps - stepsDone))) : 0;
        }
    }

    /** Paid time that is not training: so many seconds, plus a share of all training time. It never fails. */
    record Timed(String name, Uncertain seconds, Uncertain shareOfTraining, int nodes) implements Stage {
        @Override
        public int nodes(int pace) {
            return nodes;
        }

        /** Its length in a run whose jobs train for so many seconds in all. */
        double drawnSeconds(Drawn drawn, int place, double training) {
            return drawn.get(seconds, place, Drawn.JobSlot.STEP)
                    + training * drawn.get(shareOfTraining, place, Drawn.JobSlot.STEP);
        }
    }
}
