package dev.podplan.benchmarks.internal.simulation;

import umontreal.ssj.rng.LFSR113;
import umontreal.ssj.rng.RandomStream;
import umontreal.ssj.simevents.Event;
import umontreal.ssj.simevents.Simulator;
import umontreal.ssj.simevents.eventlist.DoublyLinked;

/** The work in SSJ, set up for speed: reused events, a list that suits few of them, and one of its fastest generators. */
abstract sealed class SsjModel {
    final Simulator simulator = new Simulator(new DoublyLinked());
    final Event resumption = event(this::resume);
    int savesLeft;

    private final RandomStream stream = new LFSR113();

    /** The seconds of one run. */
    final double run() {
        simulator.init();
        savesLeft = Work.SAVES;
        resume();
        simulator.start();
        return simulator.time();
    }

    abstract void resume();

    final double gap() {
        return -Work.MTBF * Math.log(stream.nextDouble());
    }

    final Event event(Runnable action) {
        return new Event(simulator) {
            @Override
            public void actions() {
                action.run();
            }
        };
    }

    /** An event for each save, as a simulation is usually written. */
    static final class EverySave extends SsjModel {
        private final Event save = event(this::saved);
        private final Event failure = event(this::fail);

        @Override
        void resume() {
            save.schedule(Work.PERIOD);
            failure.schedule(gap());
        }

        private void saved() {
            if (--savesLeft == 0) {
                failure.cancel();
            } else {
                save.schedule(Work.PERIOD);
            }
        }

        private void fail() {
            save.cancel();
            resumption.schedule(Work.RECOVERY);
        }
    }

    /** Jumps from failure to failure, and counts the saves between them by arithmetic. */
    static final class Jumping extends SsjModel {
        private final Event finish = event(simulator::stop);
        private final Event failure = event(this::fail);
        private double resumedAt;

        @Override
        void resume() {
            resumedAt = simulator.time();
            double gap = gap();
            if (gap < savesLeft * Work.PERIOD) {
                failure.schedule(gap);
            } else {
                finish.schedule(savesLeft * Work.PERIOD);
            }
        }

        private void fail() {
            savesLeft -= (int) ((simulator.time() - resumedAt) / Work.PERIOD);
            resumption.schedule(Work.RECOVERY);
        }
    }
}
