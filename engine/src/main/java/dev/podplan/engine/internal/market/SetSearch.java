package dev.podplan.engine.internal.market;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BooleanSupplier;

/**
 * Goes through the sets of one zone's pieces, depth first and cheapest piece first. It passes over a set, and all that grow
 * from it, where {@link CostBound} shows that they cannot win.
 */
final class SetSearch {
    /** What becomes of the sets that may win. */
    interface Judge {
        /** Nothing that costs more is wanted. */
        double limit();

        /** Works a set out, and returns what it costs where it meets the limits, or else infinity. */
        double cost(ReservationSet set);

        /** Whether to look at the sets that grow from the one just worked out. */
        default boolean growsFurther() {
            return true;
        }
    }

    /** Adding a piece, with the bounds that it takes, is about as much work as so many looks at one. */
    private static final int STEPS_TO_ADD = 20;

    private final ZoneSupply supply;
    private final CostBound bound;
    private final Aim aim;

    // The pieces for sale by their price for a node-second, with their figures for the bound.
    private final List<Piece> pieces;
    private final double[] usd;
    private final double[] capacity;
    private final double[] worthHaving;

    /** The next cheaper piece with the same nodes and dates, which any set would take first; -1 for none. */
    private final int[] twin;

    private final double ownedCapacity;
    private final boolean[] taken;
    private final List<Piece> bought = new ArrayList<>();
    private int estimates;
    private long steps;

    SetSearch(ZoneSupply supply, CostBound bound, Aim aim) {
        record Priced(Piece piece, double usd, double capacity) {
            double rate() {
                return usd / Math.max(1, capacity);
            }
        }
        this.supply = supply;
        this.bound = bound;
        this.aim = aim;
        List<Priced> priced = supply.forSale().stream()
                .map(piece -> new Priced(piece, bound.netUsd(piece), bound.capacity(piece)))
                .sorted(Comparator.comparingDouble(Priced::rate))
                .toList();
        this.pieces = priced.stream().map(Priced::piece).toList();
        this.usd = priced.stream().mapToDouble(Priced::usd).toArray();
        this.capacity = priced.stream().mapToDouble(Priced::capacity).toArray();
        this.worthHaving = priced.stream()
                .mapToDouble(one -> bound.worthHaving(one.rate(), aim))
                .toArray();
        this.twin = new int[pieces.size()];
        Map<List<Piece.Span>, Integer> last = new HashMap<>();
        Arrays.setAll(
                twin, i -> Objects.requireNonNullElse(last.put(pieces.get(i).spans(), i), -1));
        this.ownedCapacity =
                supply.owned().stream().mapToDouble(bound::capacity).sum();
        this.taken = new boolean[pieces.size()];
    }

    ZoneSupply supply() {
        return supply;
    }

    /** Cheapest first. */
    List<Piece> pieces() {
        return pieces;
    }

    /** Its own work so far, in looks at a piece. */
    long work() {
        return steps;
    }

    /** No set of this zone costs less. */
    double leastCost() {
        return leastWith(0, 0, ownedCapacity);
    }

    /** Says whether it got through all the sets while it was still allowed to go on. */
    boolean visitAll(Judge judge, BooleanSupplier mayGoOn) {
        return visit(0, 0, ownedCapacity, judge, mayGoOn);
    }

    /** The same for the sets that hold one piece. */
    boolean visitAllWith(Piece piece, Judge judge, BooleanSupplier mayGoOn) {
        return add(pieces.indexOf(piece), 0, 0, ownedCapacity, judge, mayGoOn);
    }

    /**
     * The cheapest set that comes of adding these pieces one after another. Where none meets the limits, it is infinite.
     *
     * @param order places among {@link #pieces}; one that does not go with those before it is skipped
     */
    double cheapestPrefix(int[] order, Judge judge) {
        List<Piece> set = new ArrayList<>();
        double fees = 0;
        double given = ownedCapacity;
        double cheapest = Double.POSITIVE_INFINITY;
        for (int i = 0; i < order.length && fees < cheapest; i++) {
            steps += STEPS_TO_ADD;
            if (pieces.get(order[i]).goesWith(set)) {
                set.add(pieces.get(order[i]));
                fees += usd[order[i]];
                given += capacity[order[i]];
                if (bound.of(fees, given, aim) < cheapest) {
                    cheapest =
                            Math.min(cheapest, supply.with(set).map(judge::cost).orElse(cheapest));
                }
            }
        }
        return cheapest;
    }

    private boolean visit(int next, double fees, double given, Judge judge, BooleanSupplier mayGoOn) {
        if (mayWin(bound.of(fees, given, aim), judge)) {
            ReservationSet set = supply.with(bought).orElse(null);
            if (set == null) {
                return true;
            }
            judge.cost(set);
            if (!judge.growsFurther()) {
                return true;
            }
        }
        double mostFees =
                estimates == Piece.MOST_ESTIMATES ? -1 : judge.limit() - bound.of(fees, Double.POSITIVE_INFINITY, aim);
        for (int i = next; i < pieces.size() && mostFees >= 0; i++) {
            steps++;
            if (usd[i] > mostFees || taken[i] || (twin[i] >= 0 && !taken[twin[i]])) {
                continue;
            }
            if (!mayWin(leastWith(i, fees, given), judge)) {
                break;
            }
            if (!mayGoOn.getAsBoolean()
                    || (pieces.get(i).goesWith(bought) && !add(i, i + 1, fees, given, judge, mayGoOn))) {
                return false;
            }
        }
        return true;
    }

    private boolean add(int piece, int next, double fees, double given, Judge judge, BooleanSupplier mayGoOn) {
        taken[piece] = true;
        bought.add(pieces.get(piece));
        estimates += pieces.get(piece).estimates();
        steps += STEPS_TO_ADD;
        boolean finished = visit(next, fees + usd[piece], given + capacity[piece], judge, mayGoOn);
        estimates -= bought.remove(bought.size() - 1).estimates();
        taken[piece] = false;
        return finished;
    }

    /** The bound where any part of the pieces from one on could be bought: the cheapest are, as far as they are worth it. */
    private double leastWith(int next, double fees, double given) {
        double paid = fees;
        double had = given;
        for (int i = next; i < pieces.size() && had < worthHaving[i]; i++) {
            double part = Math.min(capacity[i], worthHaving[i] - had);
            paid += part * usd[i] / Math.max(1, capacity[i]);
            had += part;
            if (part < capacity[i]) {
                break;
            }
        }
        return bound.of(paid, had, aim);
    }

    private static boolean mayWin(double least, Judge judge) {
        return least <= judge.limit() && least < Double.POSITIVE_INFINITY;
    }
}
