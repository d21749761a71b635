package dev.podplan.scenarios.internal.catalog;

import dev.podplan.engine.internal.hardware.Instance;
import dev.podplan.engine.internal.units.Bandwidth;
import dev.podplan.engine.internal.units.DataSize;
import dev.podplan.scenarios.internal.input.Parser;
import dev.podplan.scenarios.internal.input.Section;
import dev.podplan.scenarios.internal.input.Words;
import java.util.List;
import java.util.Optional;

/** The instance types that podplan knows. */
public final class Instances {
    private Instances() {}

    /** By name, with or without {@code ml.}. */
    public static Parser<Instance> byName() {
        Instance p5 = new Instance("p5.48xlarge", 8, DataSize.ofGib(80), DataSize.ofGib(2048), Bandwidth.ofGbps(3200));
        return text ->
                Words.oneOf(List.of(p5), Instance::name).parse(text.strip().replaceFirst("(?i)^ml\\.", ""));
    }

    /** Hardware that the scenario describes in a block of its own; empty where the block has a problem. */
    public static Optional<Instance> described(Section hardware) {
        return hardware.required("like", byName(), "Name the instance type that it resembles.");
    }
}
