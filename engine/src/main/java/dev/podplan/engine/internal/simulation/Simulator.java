package dev.podplan.engine.internal.simulation;

import dev.podplan.engine.internal.billing.CostLine;
import dev.podplan.engine.internal.result.Story;
import dev.podplan.engine.internal.units.Money;
import dev.podplan.engine.internal.units.Seconds;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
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
        boolean rateVaries = model.tariff().accounting().rateVaries();
        double[] payable = rateVaries ? new double[costs.length] : costs;
        double[] hours = new double[costs.length];
        Optional<JobQueue> dated = model.queue().filter(JobQueue::anyDeadline);
        double[] overdue = new double[dated.isPresent() ? costs.length : 0];
        Tally all = new Tally(model);
        workers.map(batches(draws), first -> {
                    Run run = Run.of(model, draws);
                    Tally tally = new Tally(model);
                    Invoice invoice = new Invoice(model, draws);
                    double[] bill = new double[LINES];
                    for (int number = first; number < Math.min(draws.runs(), first + BATCH); number++) {
                        workers.checkCancelled();
                        run.play(number);
                        double total = invoice.total(run, bill);
                        double atDrawnRate = rateVaries ? invoice.atDrawnRate(run, number) : total;
                        tally.add(run, bill, total, atDrawnRate);
                        if (number < costs.length) {
                            costs[number] = total;
                            payable[number] = atDrawnRate;
                            hours[number] = run.sheet().now() / Seconds.HOUR;
                        }
                        if (number < overdue.length) {
                            overdue[number] = run.ledger()
                                    .overdue(dated.orElseThrow(), run.sheet().now());
                        }
                    }
                    return tally;
                })
                .forEach(all::add);
        return all.outcome(draws.runs(), costs, payable, hours, overdue);
    }

    /** For each of some moments, the lines of the bill that have fallen due before it, summed over the runs. */
    public static double[][] billsBefore(RunModel model, Draws draws, double[] seconds) {
        Run run = Run.of(model, draws);
        Invoice invoice = new Invoice(model, draws);
        double[][] sums = new double[seconds.length][LINES];
        double[] bill = new double[LINES];
        for (int number = 0; number < draws.runs(); number++) {
            run.play(number);
            for (int moment = 0; moment < seconds.length; moment++) {
                invoice.before(run, seconds[moment], bill);
                Tally.addAll(sums[moment], bill);
            }
        }
        return sums;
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
        Run run = Run.of(model, draws);
        run.sheet().record();
        run.play(number);
        return run.sheet().story(new Money(new Invoice(model, draws).total(run, new double[LINES])));
    }

    /** Plays one run again, and tells when each job held nodes, in the order in which they got them. */
    public static List<Stint> stints(RunModel model, Draws draws, int number) {
        Run run = Run.of(model, draws);
        run.ledger().record();
        run.play(number);
        return run.ledger().stints();
    }

    /** When the last copy of each job of a programme is done, in hours. A run that is stopped before counts at its end. */
    public static Map<String, Spread> finishes(RunModel model, Draws draws, Workers workers) {
        Map<String, double[]> byJob = new HashMap<>();
        List<double[]> ofStage = model.stages().stream()
                .map(stage -> byJob.computeIfAbsent(stage.name(), name -> new double[draws.runs()]))
                .toList();
        workers.map(batches(draws), first -> {
            Run run = Run.of(model, draws);
            for (int number = first; number < Math.min(draws.runs(), first + BATCH); number++) {
                run.play(number);
                for (int job = 0; job < ofStage.size(); job++) {
                    double end = Math.min(run.ledger().end(job), run.sheet().now()) / Seconds.HOUR;
                    ofStage.get(job)[number] = Math.max(ofStage.get(job)[number], end);
                }
            }
            return first;
        });
        return byJob.entrySet().stream().collect(Collectors.toMap(Map.Entry::getKey, job -> Spread.of(job.getValue())));
    }

    private static Moments[] differences(RunModel first, RunModel second, Draws draws, int from, Workers workers) {
        Run before = Run.of(first, draws);
        Run after = Run.of(second, draws);
        Invoice invoiceBefore = new Invoice(first, draws);
        Invoice invoiceAfter = new Invoice(second, draws);
        double[] billBefore = new double[LINES];
        double[] billAfter = new double[LINES];
        Moments[] moments = moments();
        for (int number = from; number < Math.min(draws.runs(), from + BATCH); number++) {
            workers.checkCancelled();
            before.play(number);
            after.play(number);
            moments[LINES].add(invoiceAfter.total(after, billAfter) - invoiceBefore.total(before, billBefore));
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
