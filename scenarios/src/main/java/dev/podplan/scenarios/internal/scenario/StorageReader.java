package dev.podplan.scenarios.internal.scenario;

import dev.podplan.engine.internal.evidence.Choice;
import dev.podplan.engine.internal.storage.Storage;
import dev.podplan.engine.internal.storage.StorageType;
import dev.podplan.engine.internal.units.Bandwidth;
import dev.podplan.engine.internal.units.DataSize;
import dev.podplan.engine.internal.units.Format;
import dev.podplan.engine.internal.units.Uncertain;
import dev.podplan.scenarios.internal.catalog.PlatformSpec;
import dev.podplan.scenarios.internal.catalog.StorageSpec;
import dev.podplan.scenarios.internal.input.BadValueException;
import dev.podplan.scenarios.internal.input.Node;
import dev.podplan.scenarios.internal.input.Parser;
import dev.podplan.scenarios.internal.input.Quantities;
import dev.podplan.scenarios.internal.input.Section;
import dev.podplan.scenarios.internal.input.Words;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** Reads the {@code storage} block. */
final class StorageReader {
    private static final int MOST_GIB = 100_000_000;

    record Read(Storage storage, StorageSpec spec) {}

    private StorageReader() {}

    /** Empty for {@code storage: none}. */
    static Optional<Read> read(SiteReading reading) {
        Section root = reading.root();
        if (root.node("storage").orElse(null) instanceof Node.Scalar) {
            root.optional(
                    "storage",
                    Words.TEXT.where(
                            "none"::equalsIgnoreCase, "is neither none nor a block of keys, such as {type: s3}."));
            return Optional.empty();
        }
        Section block = root.section("storage");
        PlatformSpec platform = reading.platform();
        StorageSpec spec = block.value("type", StorageSpec.byName(), reading.usual("storage.type"));
        StorageType type = spec.type();
        if (!platform.storage().contains(type.name())) {
            block.reject(
                    "type",
                    platform.lacks(
                            type.name() + " storage", other -> other.storage().contains(type.name())));
        }
        boolean efa = block.optional("efa", Words.BOOLEAN).orElse(false);
        if (efa && type.efaStepGib().isEmpty()) {
            block.reject("efa", type.label() + " has no EFA. Leave it out, or use fsx-persistent-2.");
        }
        Choice<Integer> tiers = block.choice("throughput", tier(type), Comparator.naturalOrder());
        Choice<Integer> capacity = block.choice("capacity", StorageReader::gib, Comparator.naturalOrder());
        checkSizes(block, type, tiers, capacity, efa);
        Optional<DataSize> dataset = block.optional(
                        "dataset", Quantities.uncertain(Quantities.SIZE.map(DataSize::bytes)))
                .map(bytes -> new DataSize(bytes.p90()));
        double bytesPerToken =
                block.value("bytes_per_token", Quantities.NUMBER, reading.usual("storage.bytes_per_token"));
        if (dataset.isPresent()) {
            block.noEffect("bytes_per_token", "storage.dataset gives the size");
        }
        Optional<Bandwidth> bandwidth = block.optional(
                "bandwidth", Quantities.BANDWIDTH.where(rate -> rate.bytesPerSecond() > 0, "must be more than 0."));
        Storage storage = new Storage(
                type,
                tiers,
                capacity,
                dataset,
                bytesPerToken,
                efa,
                block.value("efficiency", positive(Quantities.SHARE), reading.usual("storage.efficiency")),
                block.value(
                        "stream",
                        positive(Quantities.BANDWIDTH.map(Bandwidth::bytesPerSecond)),
                        reading.usual("storage.stream")),
                bandwidth,
                type.provisioned() || block.has("full_at")
                        ? block.value(
                                "full_at",
                                Quantities.SHARE.where(share -> share >= 0.1, "must be at least 10%."),
                                reading.usual("storage.full_at"))
                        : 1,
                block.optional("import", Words.BOOLEAN).orElse(false),
                block.optional("kept_after", Quantities.DURATION).orElse(Duration.ZERO),
                block.optional("archive", Quantities.DURATION)
                        .filter(kept -> !kept.isZero()
                                && platform.require(PlatformSpec.Feature.ARCHIVE, "S3 archive", block, "archive"))
                        .orElse(Duration.ZERO));
        if (!type.provisioned()) {
            block.noEffect("full_at", type.label() + " grows with what it holds");
        }
        if (type.provisioned() || bandwidth.isEmpty()) {
            spec.caution().ifPresent(caution -> reading.warn("storage-caution", caution));
        }
        return Optional.of(new Read(storage, spec));
    }

    private static Parser<Uncertain> positive(Parser<Double> value) {
        return Quantities.uncertain(value.where(amount -> amount > 0, "must be more than 0."));
    }

    private static Parser<Integer> tier(StorageType type) {
        String sold = type.tiers().stream().map(Object::toString).collect(Collectors.joining(", "));
        Parser<Integer> number = text ->
                Quantities.integer(1, 1_000_000).parse(text.replaceFirst("(?i)\\s*MB(/s|ps)(/| per )TiB\\s*$", ""));
        return number.where(
                type.tiers()::contains,
                type.provisioned()
                        ? "is not a tier of " + type.label() + ". Use " + sold + " (MB/s per TiB)."
                        : "does not apply: " + type.label() + " has no tiers. Use storage.bandwidth.");
    }

    /** As AWS says it: 4.8 TiB, or 4.8 TB, is 4800 GiB. */
    private static int gib(String text) {
        double gib = Quantities.SIZE
                .parse(text.replaceFirst("(?i)([GTP])i(B)", "$1$2"))
                .gb();
        if (gib < 1 || gib > MOST_GIB) {
            throw new BadValueException("is not a capacity. Write it like 4.8TiB or 4800GiB.");
        }
        return (int) Math.round(gib);
    }

    private static void checkSizes(
            Section block, StorageType type, Choice<Integer> tiers, Choice<Integer> capacity, boolean efa) {
        if (!type.provisioned() && !capacity.isOpen()) {
            block.reject("capacity", "does not apply: " + type.label() + " grows with what it holds. Leave it out.");
        }
        if (type.provisioned() && capacity instanceof Choice.OneOf<Integer> listed) {
            List<Integer> allowed = tiers.within(type.tiers(), Comparator.naturalOrder());
            for (int gib : listed.values()) {
                int next = allowed.stream()
                        .mapToInt(tier -> type.sizeFor(gib, tier, efa))
                        .min()
                        .orElse(gib);
                if (next != gib) {
                    block.reject(
                            "capacity",
                            Format.capacity(gib) + " is not a size that is sold" + (efa ? " with EFA" : "")
                                    + ". The next is " + Format.capacity(next) + ".");
                }
            }
        }
    }
}
