package dev.podplan.engine.internal.simulation;

import dev.podplan.engine.internal.billing.CostLine;
import dev.podplan.engine.internal.billing.Tariff;
import dev.podplan.engine.internal.result.Story;
import dev.podplan.engine.internal.units.Money;
import dev.podplan.engine.internal.units.Seconds;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Plays many runs of a model and sums them up. */
public final class Simulator {
    /** Percentiles come from at most this many runs, which bounds memory; means and chances come from all. */
    public static final int MOST_SAMPLES = 1_000_000;

    /** A run that has held nodes for this many times its failure-free hours is stopped. */
    public static final int GIVE_UP_FACTOR = 20;

    /** Batches are summed in order, and their size never depends on the threads. */
    private static final int BATCH = 500;

    private static final int LINES = CostLine.values().length;

    private Simulator() {}

    public static Outcome run(RunModel model, Draws draws, Workers workers) {
        double[] costs = new double[Math.min(draws.runs(), MOST_SAMPLES)];
        double[] hours = new double[costs.length];
        Tariff.Meter meter = model.tariff().meter();
        Tally all = new Tally(model);
        workers.map(batches(draws), first -> {
                    Run run = new Run(model, draws);
                    Tally tally = new Tally(model);
                    double[] bill = new double[LINES];
                    for (int number = first; number < Math.min(draws.runs(), first + BATCH); number++) {
                        workers.checkCancelled();
                        run.play(number);
                        double total = meter.bill(run.usage(), bill);
                        tally.add(run, bill, total);
                        if (number < costs.length) {
                            costs[number] = total;
                            hours[number] = run.sheet().now() / Seconds.HOUR;
                        }
                    }
                    return tally;
                })
                .forEach(all::add);
        return all.outcome(draws.runs(), costs, hours);
    }

    /** Plays both models on the same draws. */
    public static Difference difference(RunModel first, RunModel second, Draws draws, Workers workers) {
        Moments[] all = moments();
        for (Moments[] batch : workers.map(batches(draws), from -> differences(first, second, draws, from, workers))) {
            for (int i = 0; i < all.length; i++) {
                all[i].add(batch[i]);
            }
        }
        Map<CostLine, Difference.Estimate> lines = new EnumMap<>(CostLine.class);
        for (CostLine line : CostLine.values()) {
            lines.put(line, estimate(all[line.ordinal()]));
        }
        return new Difference(estimate(all[LINES]), estimate(all[LINES + 1]), lines);
    }

    /** Plays one run again, keeping all that happened in it. */
    public static Story story(RunModel model, Draws draws, int number) {
        Run run = new Run(model, draws);
        run.sheet().record();
        run.play(number);
        return run.sheet().story(new Money(model.tariff().meter().bill(run.usage(), new double[LINES])));
    }

    private static Moments[] differences(RunModel first, RunModel second, Draws draws, int from, Workers workers) {
        Run before = new Run(first, draws);
        Run after = new Run(second, draws);
        Tariff.Meter meterBefore = first.tariff().meter();
        Tariff.Meter meterAfter = second.tariff().meter();
        double[] billBefore = new double[LINES];
        double[] billAfter = new double[LINES];
        Moments[] moments = moments();
        for (int number = from; number < Math.min(draws.runs(), from + BATCH); number++) {
            workers.checkCancelled();
            before.play(number);
            after.play(number);
            moments[LINES].add(
                    meterAfter.bill(after.usage(), billAfter) - meterBefore.bill(before.usage(), billBefore));
            moments[LINES + 1].add((after.sheet().now() - before.sheet().now()) / Seconds.HOUR);
            for (int line = 0; line < LINES; line++) {
                moments[line].add(billAfter[line] - billBefore[line]);
            }
        }
        return moments;
    }

    /** One for each line of the bill, then the total and the hours. */
    private static Moments[] moments() {
        return Stream.generate(Moments::new).limit(LINES + 2).toArray(Moments[]::new);
    }

    private static Difference.Estimate estimate(Moments moments) {
        return new Difference.Estimate(moments.mean(), moments.stdError());
    }

    private static List<Integer> batches(Draws draws) {
        return IntStream.iterate(0, first -> first < draws.runs(), first -> first + BATCH)
                .boxed()
                .toList();
    }
}
