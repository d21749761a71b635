package dev.podplan.engine.internal.market;

import dev.podplan.engine.internal.plan.Plan;
import dev.podplan.engine.internal.plan.RunModels;
import dev.podplan.engine.internal.purchase.Purchase;
import dev.podplan.engine.internal.purchase.PurchaseKind;
import dev.podplan.engine.internal.purchase.Reservation;
import dev.podplan.engine.internal.purchase.Supply;
import dev.podplan.engine.internal.scenario.Scenario;
import dev.podplan.engine.internal.scenario.Site;
import dev.podplan.engine.internal.simulation.Workers;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** All that one site could run on, narrowed by arithmetic to the purchases that are worth simulating. */
public final class Market {

    /** Where the sets are too many, evolution gets this part of the work again. */
    private static final double EVOLUTION_SHARE = 0.5;

    /** What one genome takes, with Jenetics' own work. Fewer than the least are not worth loading it for. */
    private static final int WORK_OF_A_GENOME = 3000;

    private static final int FEWEST_GENOMES = 600;

    /** The best sets, on which every way to use on-demand nodes is tried. */
    private static final int FINAL_SETS = 12;

    /** The most pieces that are bought just to finish soonest, for the plan that comes closest to a deadline. */
    private static final int MOST_EARLIEST = 64;

    /** The most sets of one zone from which those to pack a programme for are picked. */
    private static final int MOST_COLLECTED = 5000;

    private final Scenario scenario;
    private final Site site;
    private final Workers workers;
    private final long mostWork;
    private final List<ZoneSupply> supplies;
    private final Arranger arranger;
    private final CostBound bound;
    private final Shortlist shortlist;
    private final Map<Aim, List<SetSearch>> searches = new EnumMap<>(Aim.class);
    private final Map<Aim, Double> leastUnsearched = new EnumMap<>(Aim.class);

    /**
     * Searches the market at once.
     *
     * @param runs on how many draws the finalists will be judged
     * @param mostWork for each aim, in windows and jobs that are worked out; a hundred million take about a second
     */
    public Market(
            Scenario scenario,
            Site site,
            List<ClusterOption> options,
            RunModels models,
            int runs,
            long mostWork,
            Workers workers) {
        this.scenario = scenario;
        this.site = site;
        this.workers = workers;
        this.mostWork = mostWork;
        List<RunTimes> clusters = FittedTimes.of(scenario, options, models, runs, workers);
        Offerings offerings = new Offerings(scenario, site);
        this.supplies = ZoneSupply.all(scenario, site, offerings, clusters);
        this.arranger = new Arranger(scenario, site, clusters);
        this.bound = new CostBound(scenario, clusters, offerings.sizes());
        this.shortlist =
                new Shortlist(scenario.billWithinBudget(), scenario.limits().tolerance());
        supplies.forEach(this::plainSets);
        boolean reachable = clusters.stream()
                .anyMatch(cluster ->
                        cluster.seconds(cluster.quantiles().trial(Quantiles.DOUBTFUL)) <= scenario.deadlineSeconds());
        aims().forEach(aim -> search(aim, reachable));
    }

    /** Whether the site has any reservation to choose or to use. */
    public static boolean existsAt(Scenario scenario, Site site) {
        Supply supply = site.purchaseOptions().supply();
        return !(supply instanceof Supply.Fixed)
                && (!new Offerings(scenario, site).sizes().isEmpty()
                        || (supply instanceof Supply.Estimated
                                && !Estimates.onSale(site).isEmpty()));
    }

    /** The plans that are worth simulating, cheapest first. Each has the configuration of one of the options. */
    public List<Plan> shortlist() {
        return plans(shortlist.all());
    }

    /**
     * The sets that a programme might do better on if it were packed for them: the best so far, then what is owned, then by
     * their fees those that cost no more and have the node-hours.
     */
    public List<Purchase> setsToPack(int most) {
        if (site.purchaseOptions().supply() instanceof Supply.Estimated
                && site.purchaseOptions().owned().isEmpty()) {
            return List.of();
        }
        List<ReservationSet> sets = new ArrayList<>();
        SetSearch.Judge collector = new SetSearch.Judge() {
            @Override
            public double limit() {
                return shortlist.limit(Aim.ASSURED);
            }

            @Override
            public double cost(ReservationSet set) {
                sets.add(set);
                return Double.POSITIVE_INFINITY;
            }
        };
        for (ZoneSupply supply : supplies) {
            int until = sets.size() + MOST_COLLECTED;
            SetSearch search = new SetSearch(supply, bound, Aim.ASSURED);
            BooleanSupplier allowed = allowing(mostWork / supplies.size(), search);
            supply.with(List.of()).ifPresent(sets::add);
            search.visitAll(collector, () -> sets.size() < until && allowed.getAsBoolean());
        }
        Stream<ReservationSet> best = Stream.concat(
                        aims().stream().flatMap(aim -> shortlist.contenders(aim).stream()),
                        shortlist.all().stream().sorted(Shortlist.CLOSEST))
                .map(score -> score.arrangement().set())
                .limit(1);
        return Stream.concat(
                        best,
                        sets.stream()
                                .sorted(Comparator.comparingDouble(ReservationSet::usd)
                                        .thenComparingDouble(set -> -set.nodeSeconds())))
                .filter(set -> !set.pieces().isEmpty())
                .map(set -> Purchase.of(set.reservations()))
                .distinct()
                .limit(most)
                .toList();
    }

    /** Where there were too many sets to go through, none that was left costs less than this. */
    public Optional<Double> leastUnsearched(Aim aim) {
        return Optional.ofNullable(leastUnsearched.get(aims().contains(aim) ? aim : Aim.ASSURED));
    }

    /**
     * The plans to try for one offering, in order: the cheapest that need it and meet the limits, for this aim first, and last
     * the offering by itself. Each offering gets an equal part of the work, so a better set may be missed.
     */
    public List<Plan> plansWith(List<Reservation> offering, Aim first) {
        Shortlist found = new Shortlist(scenario.billWithinBudget(), 0);
        List<RoughScore> tries = new ArrayList<>();
        List<RoughScore> alone = new ArrayList<>();
        long share = mostWork
                / 2
                / Math.max(1, site.purchaseOptions().supply().offerings().size());
        for (Aim aim : aims().stream()
                .filter(aim -> aim == Aim.CHEAPEST || first == Aim.ASSURED || aims().size() == 1)
                .toList()) {
            for (SetSearch zone : searches.getOrDefault(aim, List.of())) {
                zone.pieces().stream()
                        .filter(piece -> piece.reservations().get().equals(offering))
                        .findFirst()
                        .ifPresent(piece -> {
                            zone.supply()
                                    .with(List.of(piece))
                                    .ifPresent(set -> alone.addAll(arranger.arrange(set, aim, Arranger.Care.PLAIN)));
                            zone.visitAllWith(piece, new Needing(piece, found, aim), allowing(share, zone));
                        });
            }
            IntStream.of(Quantiles.LIKELY + 1, Quantiles.SAFE, Quantiles.DOUBTFUL)
                    .forEach(grade -> found.contenders(aim).stream()
                            .filter(score -> score.grade(aim) >= grade)
                            .findFirst()
                            .ifPresent(tries::add));
        }
        alone.stream()
                .min(Comparator.comparingInt(
                                (RoughScore score) -> score.arrangement().topUps())
                        .thenComparing(Shortlist.CLOSEST))
                .ifPresent(tries::add);
        return plans(tries.stream().distinct().toList());
    }

    private List<Aim> aims() {
        return site.purchaseOptions().allows(PurchaseKind.ON_DEMAND) ? List.of(Aim.values()) : List.of(Aim.ASSURED);
    }

    /** The sets that are shown or come closest even where they cannot win: each piece alone, and the earliest together. */
    private void plainSets(ZoneSupply supply) {
        Aim aim = aims().get(aims().size() - 1);
        Consumer<List<Piece>> offer = bought -> {
            workers.checkCancelled();
            supply.with(bought)
                    .ifPresent(set ->
                            arranger.arrange(set, aim, Arranger.Care.PLAIN).forEach(shortlist::offer));
        };
        if (!supply.owned().isEmpty()) {
            offer.accept(List.of());
        }
        supply.forSale().forEach(piece -> offer.accept(List.of(piece)));
        List<Piece> earliest = new ArrayList<>();
        supply.forSale().stream()
                .filter(piece -> piece.estimates() == 0)
                .sorted(Comparator.comparingDouble(Piece::from))
                .limit(MOST_EARLIEST)
                .filter(piece -> piece.goesWith(earliest))
                .forEachOrdered(piece -> {
                    earliest.add(piece);
                    offer.accept(earliest);
                });
    }

    private void search(Aim aim, boolean reachable) {
        List<SetSearch> zones = supplies.stream()
                .map(supply -> new SetSearch(supply, bound, aim))
                .toList();
        searches.put(aim, zones);
        if (!reachable) {
            return;
        }
        Shortlisting judge = new Shortlisting(shortlist, aim);
        List<SetSearch> left = new ArrayList<>(zones);
        left.sort(Comparator.comparingDouble(SetSearch::leastCost));
        int all = left.size();
        left.removeIf(zone -> zone.visitAll(judge, allowing(mostWork / all, zone)));
        long each = (long) (EVOLUTION_SHARE * (double) mostWork / Math.max(1, left.size()));
        for (SetSearch zone : each / WORK_OF_A_GENOME < FEWEST_GENOMES ? List.<SetSearch>of() : left) {
            List<List<Piece>> seeds = shortlist.contenders(aim).stream()
                    .map(score -> score.arrangement().set().pieces().stream()
                            .filter(zone.pieces()::contains)
                            .toList())
                    .filter(pieces -> !pieces.isEmpty())
                    .distinct()
                    .toList();
            new SetEvolution(zone, judge, seeds)
                    .evolve(scenario.seed(), (int) (each / WORK_OF_A_GENOME), allowing(each, zone));
        }
        left.stream()
                .mapToDouble(SetSearch::leastCost)
                .filter(least -> least <= shortlist.limit(aim))
                .min()
                .ifPresent(least -> leastUnsearched.put(aim, least));
        shortlist.contenders(aim).stream()
                .map(score -> score.arrangement().set().pieces())
                .distinct()
                .limit(aim == Aim.CHEAPEST ? FINAL_SETS : 0)
                .forEach(pieces -> arranger.arrange(new ReservationSet(pieces), aim, Arranger.Care.FULL)
                        .forEach(shortlist::offer));
    }

    /** Lets a search go on until it has done so much more work. */
    private BooleanSupplier allowing(long work, SetSearch search) {
        long until = arranger.work() + search.work() + work;
        return () -> {
            workers.checkCancelled();
            return arranger.work() + search.work() < until;
        };
    }

    private List<Plan> plans(List<RoughScore> scores) {
        return scores.stream()
                .map(score -> new Plan(
                        score.arrangement().cluster().config(),
                        score.arrangement().purchase(scenario.start())))
                .toList();
    }

    /** Offers every way to run on a set to a shortlist. */
    private class Shortlisting implements SetSearch.Judge {
        final Shortlist list;
        final Aim aim;

        Shortlisting(Shortlist list, Aim aim) {
            this.list = list;
            this.aim = aim;
        }

        @Override
        public double limit() {
            return list.limit(aim);
        }

        @Override
        public double cost(ReservationSet set) {
            double cheapest = Double.POSITIVE_INFINITY;
            for (RoughScore score : arranger.arrange(set, aim, Arranger.Care.LIKELY)) {
                list.offer(score);
                cheapest = score.grade(aim) >= Quantiles.LIKELY ? Math.min(cheapest, score.cost()) : cheapest;
            }
            return cheapest;
        }
    }

    /** The same, but only for sets that would not hold the run without one piece. */
    private final class Needing extends Shortlisting {
        private final Piece piece;
        private boolean needed = true;

        Needing(Piece piece, Shortlist list, Aim aim) {
            super(list, aim);
            this.piece = piece;
        }

        @Override
        public double cost(ReservationSet set) {
            List<Piece> others =
                    set.pieces().stream().filter(other -> !other.equals(piece)).toList();
            needed = others.stream().allMatch(other -> other.usd() == 0)
                    || arranger.arrange(new ReservationSet(others), Aim.ASSURED, Arranger.Care.LIKELY).stream()
                            .noneMatch(score -> score.grade(Aim.ASSURED) >= Quantiles.LIKELY);
            return needed ? super.cost(set) : Double.POSITIVE_INFINITY;
        }

        @Override
        public boolean growsFurther() {
            return needed;
        }
    }
}
