package dev.podplan.engine.internal.simulation;

import dev.podplan.engine.internal.billing.Usage;
import java.util.List;
import java.util.stream.IntStream;

/**
 * One run, with what is needed to tell where it stood at any moment.
 *
 * @param seconds when its last job was done
 * @param idleSeconds for which its cluster was left standing afterwards
 * @param stepSeconds by stage, what a step took at full size with all that slows it; 0 for a job that does not train
 */
public record Playback(List<Stint> stints, Usage usage, double seconds, double idleSeconds, List<Double> stepSeconds) {

    public static Playback of(RunModel model, Draws draws, int number) {
        Run run = Run.of(model, draws);
        run.ledger().record();
        run.play(number);
        Drawn drawn = new Drawn(model, draws);
        drawn.begin(number);
        List<Double> steps = IntStream.range(0, model.stages().size())
                .mapToObj(job -> model.stages().get(job) instanceof Stage.Train train
                        ? Trainer.stepSeconds(
                                drawn,
                                train.paces().get(0),
                                job,
                                drawn.get(train.fieldFactor(), job, Drawn.JobSlot.FIELD_FACTOR))
                        : 0.0)
                .toList();
        return new Playback(
                run.ledger().stints(), run.usage(), run.sheet().now(), drawn.get(Assumption.IDLE_AFTER), steps);
    }
}
