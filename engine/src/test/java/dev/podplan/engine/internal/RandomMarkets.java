package dev.podplan.engine.internal;

import static dev.podplan.engine.internal.ScenarioSketch.day;

import dev.podplan.engine.internal.evidence.Choice;
import dev.podplan.engine.internal.purchase.Offering;
import dev.podplan.engine.internal.scenario.Job;
import dev.podplan.engine.internal.simulation.Assumption;
import dev.podplan.engine.internal.units.Uncertain;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Seeded markets of short quotes, for a job of about 1,000 node-hours that scales less than perfectly. */
public final class RandomMarkets {
    public static final List<Integer> SIZES = List.of(4, 8, 12, 16);

    private RandomMarkets() {}

    /** The step time's P90 is {@code spread} times its P10. Setups, starts and saves all take time. */
    public static ScenarioSketch sketch(long seed, double spread) {
        return sketch(seed, spread, 1);
    }

    /** The same with so many times the steps. */
    public static ScenarioSketch sketch(long seed, double spread, int times) {
        SplittableRandom random = new SplittableRandom(seed);
        Map<Integer, Uncertain> steps = new TreeMap<>();
        SIZES.forEach(nodes -> steps.put(nodes, Uncertain.range(1, spread).times(400.0 / nodes + 1.5)));
        Job.Train job = ScenarioSketch.training("train", (long) times * random.nextInt(7000, 11_000), steps);
        return new ScenarioSketch()
                .jobs(job)
                .nodes(Choice.open())
                .with(Assumption.SETUP, 1800, 1800)
                .with(Assumption.RESTART, 300, 300)
                .deadline(random.nextInt(12, 30))
                .tolerance(0)
                .runs(spread == 1 ? 1 : 2000);
    }

    /** Each costs $7 to $9 a node-hour, against $10 on demand. */
    public static List<Offering> quotes(long seed, int count, int zones) {
        SplittableRandom random = new SplittableRandom(seed);
        return IntStream.range(0, count)
                .mapToObj(i -> {
                    int nodes = 4 << random.nextInt(2);
                    int from = random.nextInt(12);
                    int days = random.nextInt(1, 6);
                    return ScenarioSketch.offering(
                            "q" + i,
                            Offering.Standing.FOR_SALE,
                            new Offering.Block(
                                    "ml.p5.48xlarge",
                                    nodes,
                                    day(from),
                                    day(from + days),
                                    "us-east-1" + (char) ('a' + random.nextInt(zones))),
                            Math.rint(nodes * days * 24 * random.nextDouble(7, 9)));
                })
                .toList();
    }
}
