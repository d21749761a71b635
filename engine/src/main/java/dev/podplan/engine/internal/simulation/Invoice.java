package dev.podplan.engine.internal.simulation;

import dev.podplan.engine.internal.billing.CostLine;
import dev.podplan.engine.internal.billing.Credit;
import dev.podplan.engine.internal.billing.Tariff;
import dev.podplan.engine.internal.billing.Usage;
import dev.podplan.engine.internal.units.Money;
import dev.podplan.engine.internal.units.Seconds;
import dev.podplan.engine.internal.units.Uncertain;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;

/**
 * What the payer owes for the run that was just played: the cloud's charges, less credits, with tax. It can be drawn up
 * for any moment, which gives both what a credit covers before it expires and what is paid in each month.
 */
final class Invoice {
    private static final CostLine[] LINES = CostLine.values();
    private static final double EVER = Double.POSITIVE_INFINITY;

    private final Tariff tariff;
    private final Tariff.Meter meter;
    private final List<Window> timeline;
    private final List<Credit> credits;
    private final Uncertain dollarPrice;
    private final IntToDoubleFunction rateScores;

    /** By line: what credits have paid of it so far, and what the next one could pay. */
    private final double[] paid = new double[LINES.length];

    private final double[] open = new double[LINES.length];
    private final double[] linesAtRate = new double[LINES.length];

    Invoice(RunModel model, Draws draws) {
        this.tariff = model.tariff();
        this.meter = tariff.meter();
        this.timeline = model.timeline();
        this.credits = tariff.accounting().credits();
        this.dollarPrice = tariff.accounting().dollarPrice();
        this.rateScores = dollarPrice.isExact() ? run -> 0 : draws.scores("currency.per_usd");
    }

    /** Fills in the lines of the whole bill, at the median exchange rate, and returns their sum. */
    double total(Run run, double[] lines) {
        return credits.isEmpty() ? meter.bill(run.usage(), lines) : drawUp(run, EVER, 1, lines);
    }

    /** The same for what falls due in the first so many seconds. */
    double before(Run run, double seconds, double[] lines) {
        return drawUp(run, seconds, 1, lines);
    }

    /** The whole bill at the exchange rate that this run drew, in dollars of the median rate. */
    double atDrawnRate(Run run, int number) {
        return drawUp(run, EVER, dollarPrice.at(rateScores.applyAsDouble(number)), linesAtRate);
    }

    private double drawUp(Run run, double until, double dearer, double[] lines) {
        Usage usage = run.usage();
        double end = run.sheet().now();
        double charges = 0;
        for (CostLine line : LINES) {
            lines[line.ordinal()] = charged(line, usage, end, until, dearer);
            charges += lines[line.ordinal()];
        }
        Arrays.fill(paid, 0);
        double taxed = charges - lines[CostLine.SPENT.ordinal()];
        double relief = 0;
        for (Credit credit : credits) {
            double used = use(credit, usage, end, until, dearer);
            relief += used;
            taxed -= credit.subsidy() ? 0 : used;
        }
        double tax = tariff.taxShare() * taxed;
        lines[CostLine.CREDITS.ordinal()] = -relief;
        lines[CostLine.TAX.ordinal()] = tax;
        return Math.max(0, charges - relief + tax);
    }

    /** What a credit pays. It goes to the lines that it covers, in proportion to what is still unpaid of each. */
    private double use(Credit credit, Usage usage, double end, double until, double dearer) {
        double expires = credit.expires()
                .map(date -> Seconds.between(tariff.due().start(), date))
                .orElse(EVER);
        double eligible = 0;
        for (CostLine line : LINES) {
            open[line.ordinal()] = credit.covers().contains(line)
                    ? Math.max(0, charged(line, usage, end, Math.min(until, expires), dearer) - paid[line.ordinal()])
                    : 0;
            eligible += open[line.ordinal()];
        }
        double used = Math.min(credit.most(dearer), credit.share() * eligible);
        for (int line = 0; used > 0 && line < paid.length; line++) {
            paid[line] += open[line] * used / eligible;
        }
        return used;
    }

    private double charged(CostLine line, Usage usage, double end, double until, double dearer) {
        double fixed = tariff.fixed().getOrDefault(line, Money.ZERO).at(dearer);
        double metered = tariff.hourly().getOrDefault(line, Money.ZERO).at(dearer) * usage.hours(line);
        return (fixed == 0 ? 0 : fixed * tariff.due().shareBefore(line, until, end))
                + (metered == 0 || until >= end ? metered : metered * usedShare(line, usage, end, until));
    }

    /**
     * The share of a metered line that a run has used by some moment. A run keeps only its totals, so they are spread over
     * the time that its cluster stood, in proportion to the nodes that the timeline holds. An on-demand tail is thus billed
     * after its reservation, and not beside it.
     */
    private double usedShare(CostLine line, Usage usage, double end, double until) {
        double from = Math.max(0, end - usage.clusterSeconds());
        double all = nodeSeconds(line, from, end);
        return all > 0 ? nodeSeconds(line, from, until) / all : Math.max(0, until - from) / Math.max(1, end - from);
    }

    /** 0 for a line that is billed by the cluster's hours. */
    private double nodeSeconds(CostLine line, double from, double until) {
        double sum = 0;
        for (int i = 0; i < timeline.size() && timeline.get(i).opens() < until; i++) {
            Window window = timeline.get(i);
            int nodes = switch (line) {
                case ON_DEMAND -> window.onDemand();
                case SPOT -> window.spot();
                case EBS -> window.nodes();
                default -> 0;
            };
            sum += nodes * Math.max(0, Math.min(until, window.closes()) - Math.max(from, window.opens()));
        }
        return sum;
    }
}
