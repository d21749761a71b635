package dev.podplan.engine.internal.scenario;

import dev.podplan.engine.internal.hardware.Instance;
import dev.podplan.engine.internal.storage.Checkpointing;
import dev.podplan.engine.internal.units.Bandwidth;
import dev.podplan.engine.internal.units.Uncertain;
import dev.podplan.engine.internal.workload.Training;
import java.util.Optional;
import java.util.OptionalInt;

/** One of a scenario's jobs, as it is written. */
public sealed interface Job {
    String name();

    /** Empty to use all the cluster's nodes, and in a programme wherever there is a choice of sizes. */
    OptionalInt nodes();

    /**
     * Training.
     *
     * @param modelName as the scenario names a preset; empty for a model given by its shape, and without a model
     * @param fieldFactor multiplies the training time, for all that a real run loses against a steady benchmark
     * @param startOver the chance that it is abandoned at some step, and trained again from the first
     * @param dataRate what its data loading reads from shared storage
     */
    record Train(
            String name,
            OptionalInt nodes,
            Optional<String> modelName,
            Training training,
            Uncertain fieldFactor,
            double startOver,
            Checkpointing checkpointing,
            Bandwidth dataRate)
            implements Job {
        /** The bytes in one checkpoint: as stated, or else as the model implies. */
        public Optional<Uncertain> checkpointBytes() {
            return checkpointing
                    .sizeBytes()
                    .or(() -> training.checkpointSize().map(size -> Uncertain.exactly(size.bytes())));
        }

        /** What a step of this steady time takes on average in a real run. */
        public Uncertain inTheField(Uncertain stepSeconds) {
            return stepSeconds.times(fieldFactor);
        }

        /** The job with the batch that it has in a cluster of this size. */
        public Train on(int clusterNodes, Instance instance) {
            return withTraining(training.on(nodes.orElse(clusterNodes), instance));
        }

        public Train withTraining(Training other) {
            return new Train(name, nodes, modelName, other, fieldFactor, startOver, checkpointing, dataRate);
        }

        public Train withFieldFactor(Uncertain other) {
            return new Train(name, nodes, modelName, training, other, startOver, checkpointing, dataRate);
        }

        public Train withCheckpointing(Checkpointing other) {
            return new Train(name, nodes, modelName, training, fieldFactor, startOver, other, dataRate);
        }
    }

    /** Paid time that is not training: so many seconds, plus a share of all training time. */
    record Timed(String name, OptionalInt nodes, Uncertain seconds, Uncertain shareOfTraining) implements Job {}
}
