package dev.podplan.engine.internal.search;

import dev.podplan.engine.internal.evidence.Choice;
import dev.podplan.engine.internal.plan.StorageNeeds;
import dev.podplan.engine.internal.result.SizeReason;
import dev.podplan.engine.internal.scenario.Site;
import dev.podplan.engine.internal.storage.FileSystem;
import dev.podplan.engine.internal.storage.Storage;
import dev.podplan.engine.internal.storage.StorageType;
import dev.podplan.engine.internal.units.DataSize;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * The sizes and speeds of storage that hold a site's data.
 *
 * @param usable one empty value where the site has no shared storage
 * @param obstacle why none is usable, where the stated storage would fill or choke
 */
record FileSystems(List<Optional<FileSystem>> usable, Optional<SizeReason> obstacle) {
    /** Open sizes rise by about this ratio: finer steps change the bill by less than its noise. */
    private static final double LADDER = 1.25;

    static FileSystems of(Site site) {
        if (site.storage().isEmpty()) {
            return new FileSystems(List.of(Optional.empty()), Optional.empty());
        }
        Storage storage = site.storage().orElseThrow();
        DataSize checkpoints = StorageNeeds.checkpoints(site);
        DataSize content = checkpoints.plus(StorageNeeds.dataset(site, storage));
        List<FileSystem> systems = new ArrayList<>();
        if (storage.type().provisioned()) {
            for (int tier : storage.throughput().within(storage.type().tiers(), Comparator.naturalOrder())) {
                if (storage.type().tiers().contains(tier)) {
                    sizes(storage, tier, content)
                            .forEach(gib -> systems.add(new FileSystem(storage, tier, gib, content)));
                }
            }
        } else {
            systems.add(grown(site, storage));
        }
        // A dataset whose size is only derived draws a warning, not an error.
        DataSize certain = storage.dataset().isPresent() ? content : checkpoints;
        List<FileSystem> roomy = keep(
                systems,
                system -> system.fill() <= storage.fullAt() || !storage.type().provisioned());
        roomy = roomy.isEmpty() ? keep(systems, system -> certain.gib() <= system.capacityGib()) : roomy;
        if (roomy.isEmpty()) {
            int tier = systems.isEmpty()
                    ? storage.type().tiers().get(0)
                    : systems.get(0).tier();
            int enough = storage.type().sizeFor(content.gib() / storage.fullAt(), tier, storage.efa());
            return new FileSystems(List.of(), Optional.of(new SizeReason.StorageWouldFill(content, enough)));
        }
        List<FileSystem> fed =
                keep(roomy, system -> site.trainingJobs().stream().noneMatch(job -> system.starvedBy(job.dataRate())));
        return new FileSystems(
                fed.stream().map(Optional::of).toList(),
                fed.isEmpty() ? Optional.of(new SizeReason.StorageStarved()) : Optional.empty());
    }

    /** Storage that grows with its content, at the most that the site's jobs put in it. */
    static FileSystem grown(Site site, Storage storage) {
        DataSize content = StorageNeeds.checkpoints(site).plus(StorageNeeds.dataset(site, storage));
        return new FileSystem(storage, 0, (int) Math.max(1, Math.ceil(content.gib())), content);
    }

    private static List<Integer> sizes(Storage storage, int tier, DataSize content) {
        StorageType type = storage.type();
        Choice<Integer> choice = storage.capacityGib();
        if (choice instanceof Choice.OneOf<Integer> listed) {
            return listed.values().stream()
                    .filter(gib -> type.sizeFor(gib, tier, storage.efa()) == gib)
                    .toList();
        }
        int least = type.sizeFor(content.gib() / storage.fullAt(), tier, storage.efa());
        int most = Math.max(type.quotaGib(), least);
        if (choice instanceof Choice.Between<Integer> bounds) {
            least = Math.min(bounds.high(), Math.max(least, bounds.low()));
            most = bounds.high();
        }
        List<Integer> sizes = new ArrayList<>();
        for (int gib = type.sizeFor(least, tier, storage.efa());
                gib <= most && gib < Integer.MAX_VALUE;
                gib = type.sizeFor(gib * LADDER, tier, storage.efa())) {
            sizes.add(gib);
        }
        if (type.sizeFor(most, tier, storage.efa()) == most && !sizes.contains(most)) {
            sizes.add(most);
        }
        return sizes;
    }

    private static List<FileSystem> keep(List<FileSystem> systems, Predicate<FileSystem> test) {
        return systems.stream().filter(test).toList();
    }
}
