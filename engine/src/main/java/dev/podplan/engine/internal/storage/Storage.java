package dev.podplan.engine.internal.storage;

import dev.podplan.engine.internal.evidence.Choice;
import dev.podplan.engine.internal.units.Bandwidth;
import dev.podplan.engine.internal.units.DataSize;
import dev.podplan.engine.internal.units.Uncertain;
import java.time.Duration;
import java.util.Optional;

/**
 * What a scenario says about shared storage.
 *
 * @param dataset empty to derive it from the jobs' tokens at {@code bytesPerToken}
 * @param efficiency the share of provisioned throughput that checkpoints reach
 * @param streamBytesPerSecond what one process reads or writes
 * @param bandwidth a limit for all clients together, beyond the type's own
 * @param fullAt the share of its capacity beyond which writes may fail
 * @param importDataset whether the nodes wait while the dataset is first copied in
 * @param archive how long each job's last checkpoint is kept in S3
 */
public record Storage(
        StorageType type,
        Choice<Integer> throughput,
        Choice<Integer> capacityGib,
        Optional<DataSize> dataset,
        double bytesPerToken,
        boolean efa,
        Uncertain efficiency,
        Uncertain streamBytesPerSecond,
        Optional<Bandwidth> bandwidth,
        double fullAt,
        boolean importDataset,
        Duration keptAfter,
        Duration archive) {
    public Storage withSize(Choice<Integer> tier, Choice<Integer> gib) {
        return new Storage(
                type,
                tier,
                gib,
                dataset,
                bytesPerToken,
                efa,
                efficiency,
                streamBytesPerSecond,
                bandwidth,
                fullAt,
                importDataset,
                keptAfter,
                archive);
    }
}
